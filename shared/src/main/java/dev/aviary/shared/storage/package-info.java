/** Where files live: the user's folders, which Aviary only reads, and its own warehouse. Touches only errors. */
package dev.aviary.shared.storage;
