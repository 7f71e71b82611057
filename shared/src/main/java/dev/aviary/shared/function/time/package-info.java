/** The calendar, time zones, and arithmetic on dates, timestamps and intervals. */
package dev.aviary.shared.function.time;
