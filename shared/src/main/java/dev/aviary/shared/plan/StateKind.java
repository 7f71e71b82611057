package dev.aviary.shared.plan;

import dev.aviary.shared.type.DataType;
import dev.aviary.shared.type.Lane;
import java.util.Locale;

/**
 * The mergeable parts from which every aggregate is put together. A state is one column, and merging skips a NULL in
 * it.
 */
public enum StateKind {
    /** The number of rows. */
    ROWS,
    /** The number of NULLs, which costs nothing to keep where there are none. {@code count(x)} is rows less NULLs. */
    NULLS,
    /** The sum, and 0 for no values. */
    SUM,
    MIN,
    MAX,
    /**
     * The set of values, finished as its size. A set is spelled out, with a row for each member: the group's keys, the
     * member, and NULL in every other state. So it is stored, filtered and merged like any other row of states.
     */
    COUNT_DISTINCT,
    /** The same set, finished as its sum. */
    SUM_DISTINCT;

    public boolean holdsSet() {
        return this == COUNT_DISTINCT || this == SUM_DISTINCT;
    }

    public DataType storedType(DataType argument) {
        return switch (this) {
            case ROWS, NULLS -> DataType.BIGINT;
            case MIN, MAX, COUNT_DISTINCT, SUM_DISTINCT -> argument;
            // A sum of 128-bit values needs more bits than any SQL type has.
            case SUM -> argument.lane() == Lane.WIDE ? DataType.BLOB : resultType(argument);
        };
    }

    public DataType resultType(DataType argument) {
        return switch (this) {
            case ROWS, NULLS, COUNT_DISTINCT -> DataType.BIGINT;
            case MIN, MAX -> argument;
            case SUM, SUM_DISTINCT ->
                argument.floating() ? DataType.DOUBLE : DataType.decimal(DataType.MAX_DECIMAL_DIGITS, argument.scale());
        };
    }

    /** The state's name in a plan. */
    public String spell(String argument) {
        return this == ROWS ? "rows()" : name().toLowerCase(Locale.ROOT) + "(" + argument + ")";
    }
}
