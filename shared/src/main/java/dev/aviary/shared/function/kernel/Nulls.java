package dev.aviary.shared.function.kernel;

import dev.aviary.shared.column.Bits;
import dev.aviary.shared.column.Column;

/** Loops over the NULL rows of a column. */
public final class Nulls {
    private Nulls() {}

    /** Writes a value at each row where the column is NULL. */
    public static void fill(Column column, long[] target, long value) {
        if (column.hasNulls()) {
            long[] bits = column.nullBits();
            for (int word = 0; word < Bits.words(column.size()); word++) {
                for (long rest = bits[word]; rest != 0; rest &= rest - 1) {
                    target[word << 6 | Long.numberOfTrailingZeros(rest)] = value;
                }
            }
        }
    }

    public static boolean everywhere(Column column) {
        return column.hasNulls() && Bits.count(column.nullBits(), column.size()) == column.size();
    }
}
