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
import java.util.function.ObjIntConsumer;

/** Builds a column whose rows come from several others, each under a mask. The masks do not overlap. */
abstract sealed class Blend<C extends Column> {
    /** Gathers the values and the NULLs. */
    final C result;

    private final ObjIntConsumer<C> reset;
    private int rows;
    private boolean first;

    private Blend(C result, ObjIntConsumer<C> reset) {
        this.result = result;
        this.reset = reset;
    }

    static Blend<?> of(DataType type) {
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
        reset.accept(result, count);
    }

    /** The source must stay as it is until the blend is finished. */
    final void take(Column source, Mask mask) {
        if (!Nulls.everywhere(source)) {
            takeValues(source, mask.flags(), rows, first);
            first = false;
        }
        if (source.hasNulls()) {
            mask.copyNulls(source.nullBits(), result);
        }
    }

    Column finish() {
        return result;
    }

    final boolean hasValues() {
        return !first;
    }

    /** The first source may fill every row, since the later ones overwrite theirs. */
    abstract void takeValues(Column source, long[] flags, int count, boolean isFirst);

    private static final class Longs extends Blend<LongColumn> {
        Longs() {
            super(new LongColumn(), LongColumn::reset);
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

    private static final class Reals extends Blend<DoubleColumn> {
        Reals() {
            super(new DoubleColumn(), DoubleColumn::reset);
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

    private static final class Wides extends Blend<WideColumn> {
        Wides() {
            super(new WideColumn(), WideColumn::reset);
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
    private static final class Texts extends Blend<LongColumn> {
        private final List<TextColumn> sources = new ArrayList<>();
        private final BytesColumn text = new BytesColumn();

        Texts() {
            super(new LongColumn(), (choices, count) -> Arrays.fill(choices.reset(count), 0, count, 0));
        }

        @Override
        void takeValues(Column source, long[] flags, int count, boolean isFirst) {
            if (isFirst) {
                sources.clear();
            }
            long[] out = result.values();
            long choice = sources.size();
            for (int row = 0; row < count; row++) {
                out[row] |= choice & -flags[row];
            }
            sources.add((TextColumn) source);
        }

        @Override
        Column finish() {
            text.clear();
            for (int row = 0; row < result.size(); row++) {
                if (!hasValues() || result.isNull(row)) {
                    text.appendNull();
                } else {
                    TextColumn source = sources.get((int) result.get(row));
                    text.append(source.bytes(), source.start(row), source.end(row));
                }
            }
            return text;
        }
    }
}
