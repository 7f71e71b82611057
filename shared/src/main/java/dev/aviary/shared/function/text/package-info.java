/** Functions on UTF-8 text. They count code points, and work on the bytes without making strings. */
package dev.aviary.shared.function.text;
