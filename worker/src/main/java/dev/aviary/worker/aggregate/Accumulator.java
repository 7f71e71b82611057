package dev.aviary.worker.aggregate;

import dev.aviary.shared.column.Column;
import dev.aviary.shared.plan.StateKind;
import dev.aviary.shared.plan.StateLayout;
import dev.aviary.shared.type.DataType;
import dev.aviary.shared.type.Lane;

/** One state of every group, in arrays by group id. */
interface Accumulator {
    static Accumulator of(StateLayout.Slot slot, Sizing sizing) {
        DataType type = slot.argumentType();
        return switch (slot.kind()) {
            case ROWS -> new CountAccumulator(false);
            case NULLS -> new CountAccumulator(true);
            case SUM -> sumOf(type);
            case MIN, MAX -> {
                boolean max = slot.kind() == StateKind.MAX;
                yield type.lane() == Lane.LONG || type.lane() == Lane.DOUBLE
                        ? new WordExtremeAccumulator(type, max)
                        : new ValueExtremeAccumulator(type, max);
            }
            case COUNT_DISTINCT, SUM_DISTINCT -> new DistinctAccumulator(slot, sizing);
        };
    }

    static Accumulator sumOf(DataType type) {
        return switch (type.lane()) {
            case LONG -> new LongSumAccumulator();
            case DOUBLE -> new DoubleSumAccumulator();
            case WIDE, BYTES -> new WideSumAccumulator(type);
        };
    }

    /** A length for an array by group that keeps growth linear. */
    static int capacityFor(int groups) {
        return groups + (groups >> 1) + 8;
    }

    /** Makes room for this many groups. */
    void ensure(int groups);

    /** Adds rows' values. */
    void update(Column values, Groups groups);

    /** Adds states, skipping NULLs. */
    default void merge(Column states, Groups groups) {
        update(states, groups);
    }

    /** The states of some groups, valid until the next call. */
    Column states(int firstGroup, int count);

    /** The results of some groups, valid until the next call. */
    default Column finish(int firstGroup, int count) {
        return states(firstGroup, count);
    }

    long retainedBytes();
}
