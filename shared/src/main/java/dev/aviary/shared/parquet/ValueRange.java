package dev.aviary.shared.parquet;

/**
 * Inclusive bounds on the values of a chunk that are not NULL, held as {@link DataType} describes. They are safe, not
 * tight, in SQL's order: text by code point, and NaN above everything. So the upper bound of doubles is NaN unless the
 * file says that it holds none.
 */
public record ValueRange(Object min, Object max) {}
