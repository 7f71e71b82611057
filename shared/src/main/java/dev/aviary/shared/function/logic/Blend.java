package dev.aviary.shared.function.logic;

import dev.aviary.shared.column.BytesColumn;
import dev.aviary.shared.column.Column;
import dev.aviary.shared.column.DoubleColumn;
import dev.aviary.shared.column.LongColumn;
import dev.aviary.shared.column.TextColumn;
import dev.aviary.shared.column.WideColumn;
import dev.aviary.shared.function.kernel.Mask;
import dev.aviary.shared.function.kernel.Nulls;
import dev.aviary.shared.function.kernel.Range;
import dev.aviary.shared.type.DataType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Builds a column whose rows come from several others, each under a mask. The masks do not overlap. */
abstract sealed class Blend {
    private int rows;
    private boolean first;

    static Blend of(DataType type) {
        return switch (type.lane()) {
            case LONG -> new Longs();
            case DOUBLE -> new Reals();
            case WIDE -> new Wides();
            case BYTES -> new Texts();
        };
    }

    final void start(int count) {
        rows = count;
        first = true;
        reset(count);
    }

    /** The source must stay as it is until the blend is finished. */
    final void take(Column source, Mask mask) {
        if (!Nulls.everywhere(source)) {
            takeValues(source, mask.flags(), rows, first);
            first = false;
        }
        if (source.hasNulls()) {
            mask.copyNulls(source.nullBits(), target());
        }
    }

    Column finish() {
        return target();
    }

    abstract void reset(int count);

    /** The column that gathers the NULLs. */
    abstract Column target();

    /** The first source may fill every row, since the later ones overwrite theirs. */
    abstract void takeValues(Column source, long[] flags, int count, boolean isFirst);

    private static final class Longs extends Blend {
        private final LongColumn result = new LongColumn();

        @Override
        void reset(int count) {
            result.reset(count);
        }

        @Override
        Column target() {
            return result;
        }

        @Override
        void takeValues(Column source, long[] flags, int count, boolean isFirst) {
            LongColumn longs = (LongColumn) source;
            long[] in = longs.values();
            long[] out = result.values();
            if (isFirst) {
                System.arraycopy(in, 0, out, 0, count);
                Range.known(longs).bound(result);
                return;
            }
            for (int row = 0; row < count; row++) {
                out[row] ^= (out[row] ^ in[row]) & -flags[row];
            }
            Range.known(longs).union(Range.known(result)).bound(result);
        }
    }

    private static final class Reals extends Blend {
        private final DoubleColumn result = new DoubleColumn();

        @Override
        void reset(int count) {
            result.reset(count);
        }

        @Override
        Column target() {
            return result;
        }

        @Override
        void takeValues(Column source, long[] flags, int count, boolean isFirst) {
            double[] in = ((DoubleColumn) source).values();
            double[] out = result.values();
            for (int row = 0; row < count; row++) {
                long kept = Double.doubleToRawLongBits(out[row]);
                out[row] = Double.longBitsToDouble(kept ^ ((kept ^ Double.doubleToRawLongBits(in[row])) & -flags[row]));
            }
        }
    }

    private static final class Wides extends Blend {
        private final WideColumn result = new WideColumn();

        @Override
        void reset(int count) {
            result.reset(count);
        }

        @Override
        Column target() {
            return result;
        }

        @Override
        void takeValues(Column source, long[] flags, int count, boolean isFirst) {
            long[] in = ((WideColumn) source).words();
            long[] out = result.words();
            for (int word = 0; word < 2 * count; word++) {
                out[word] ^= (out[word] ^ in[word]) & -flags[word >>> 1];
            }
        }
    }

    /** Text is laid end to end, so this first notes which source each row takes, and copies at the finish. */
    private static final class Texts extends Blend {
        private final List<TextColumn> sources = new ArrayList<>();
        private final LongColumn choices = new LongColumn();
        private final BytesColumn result = new BytesColumn();

        @Override
        void reset(int count) {
            sources.clear();
            Arrays.fill(choices.reset(count), 0, count, 0);
        }

        @Override
        Column target() {
            return choices;
        }

        @Override
        void takeValues(Column source, long[] flags, int count, boolean isFirst) {
            long[] out = choices.values();
            long choice = sources.size();
            for (int row = 0; row < count; row++) {
                out[row] |= choice & -flags[row];
            }
            sources.add((TextColumn) source);
        }

        @Override
        Column finish() {
            result.clear();
            for (int row = 0; row < choices.size(); row++) {
                if (sources.isEmpty() || choices.isNull(row)) {
                    result.appendNull();
                } else {
                    TextColumn source = sources.get((int) choices.get(row));
                    result.append(source.bytes(), source.start(row), source.end(row));
                }
            }
            return result;
        }
    }
}
