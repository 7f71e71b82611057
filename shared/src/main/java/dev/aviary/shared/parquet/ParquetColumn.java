package dev.aviary.shared.parquet;

import dev.aviary.shared.type.DataType;

/**
 * A top-level column of one file.
 *
 * @param fieldId -1 if the file gives none
 * @param type {@link DataType#NESTED} for a list, struct or map
 * @param index its place in {@link ParquetFooter#columns()}
 */
public record ParquetColumn(String name, int fieldId, DataType type, int index, Storage storage) {
    /**
     * How the values lie in pages.
     *
     * @param valueBytes the size of a plain value, or {@link #VARIABLE} if its length comes before it
     * @param scale the digits after a decimal's point
     */
    public record Storage(Layout layout, int valueBytes, int scale, boolean optional) {
        static final int VARIABLE = -1;
    }

    /** What the bytes of a plain value mean. */
    public enum Layout {
        BOOLEAN,
        SIGNED,
        UNSIGNED,
        MILLISECONDS,
        NANOSECONDS,
        /** INT96: nanoseconds of the day, then the Julian day. */
        JULIAN_TIMESTAMP,
        /** IEEE 754, in two, four or eight bytes. */
        FLOATING,
        /** Two's complement, highest byte first. */
        BIG_ENDIAN_DECIMAL,
        BYTES,
        UUID,
        /** Months, days, then milliseconds in four bytes or, in Aviary's own files, microseconds in eight. */
        INTERVAL,
        NESTED
    }
}
