package dev.aviary.shared.type;

/** How a type's values lie in a column. Kernels are written for each lane, not for each type. */
public enum Lane {
    /** Booleans (0 or 1), integers, decimals to 18 digits (unscaled), dates (days) and times (microseconds). */
    LONG,
    /** Doubles, and floats widened to them. */
    DOUBLE,
    /** 128 bits: longer decimals (unscaled), and intervals (months and days above, microseconds below). */
    WIDE,
    /** UTF-8 text and blobs. */
    BYTES
}
