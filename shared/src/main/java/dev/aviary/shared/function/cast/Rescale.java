package dev.aviary.shared.function.cast;

import dev.aviary.shared.column.Cells;
import dev.aviary.shared.column.Column;
import dev.aviary.shared.column.LongColumn;
import dev.aviary.shared.column.WideColumn;
import dev.aviary.shared.function.kernel.Failure;
import dev.aviary.shared.function.kernel.Frame;
import dev.aviary.shared.function.kernel.Kernel;
import dev.aviary.shared.function.kernel.LongStep;
import dev.aviary.shared.function.kernel.Range;
import dev.aviary.shared.function.kernel.RowKernel;
import dev.aviary.shared.function.kernel.Steps;
import dev.aviary.shared.type.DataType;
import dev.aviary.shared.type.Integers;
import dev.aviary.shared.type.Lane;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import org.jspecify.annotations.Nullable;

/**
 * Rounds an exact number to some scale, and gives it in an exact type: the kernel of casts among integers and decimals,
 * and of rounding. A batch whose values fit longs and cannot overflow takes vector loops, or is passed on untouched.
 * Any other takes BigDecimal.
 */
public final class Rescale implements Kernel {
    /** Leaves room for the amount that rounding adds before it divides. */
    private static final Range ROUNDABLE = Range.symmetric(1L << 62);

    private final DataType target;
    private final LongColumn narrowed = new LongColumn();
    private final LongColumn rounded = new LongColumn();
    private final Kernel beyondLongs;

    /** False if a power of ten that the loops need is itself beyond a long. */
    private final boolean longsSuffice;

    private final @Nullable LongStep rounding;
    private final long factor;

    /** The inputs that surely fit the target. */
    private final Range safe;

    /** The scale to round to may be negative, and is at most the source's and the target's. */
    public Rescale(DataType source, int scale, RoundingMode mode, DataType target) {
        int dropped = source.scale() - scale;
        int added = target.scale() - scale;
        this.target = target;
        this.longsSuffice = Math.max(dropped, added) <= DataType.MAX_LONG_DECIMAL_DIGITS;
        this.rounding = longsSuffice && dropped > 0 ? Steps.divide(Math.powExact(10L, dropped), mode) : null;
        this.factor = longsSuffice ? Math.powExact(10L, added) : 1;
        Range fitting = target.integral()
                ? new Range(Integers.min(target) / factor, Integers.max(target) / factor)
                : Range.ofDigits(target.precision() - added);
        this.safe = rounding == null ? fitting : beforeRounding(fitting, Math.powExact(10L, dropped));
        this.beyondLongs = RowKernel.values(
                Failure.OVERFLOW, row -> fit(exact(row.value(0)).setScale(scale, mode), target));
    }

    static Rescale cast(DataType source, DataType target) {
        return new Rescale(source, Math.min(source.scale(), target.scale()), RoundingMode.HALF_UP, target);
    }

    @Override
    public Column apply(Frame frame) {
        boolean sameDigits = rounding == null && factor == 1;
        if (longsSuffice
                && sameDigits
                && frame.column(0) instanceof WideColumn same
                && target.precision() >= frame.type(0).precision()) {
            return same;
        }
        LongColumn input = longsSuffice ? narrow(frame, narrowed) : null;
        if (input == null) {
            return beyondLongs.apply(frame);
        }
        Range range = Range.within(input, safe);
        if (!safe.contains(range)) {
            return beyondLongs.apply(frame);
        }
        if (rounding != null) {
            rounded.reset(frame.rows());
            rounded.addNulls(input);
            input = rounding.fill(input.values(), range, rounded);
            range = Range.known(input);
        }
        if (target.lane() == Lane.WIDE) {
            return widen(input.values(), frame.wideResult());
        }
        if (factor == 1 && range.equals(Range.known(input))) {
            return input;
        }
        return Steps.multiply(factor).fill(input.values(), range, frame.longResult());
    }

    /** The first argument in the long lane, or null if a row that is needed does not fit there. */
    static @Nullable LongColumn narrow(Frame frame, LongColumn scratch) {
        if (frame.column(0) instanceof LongColumn longs) {
            return longs;
        }
        int rows = frame.rows();
        long[] words = frame.wide(0).words();
        long[] out = scratch.reset(rows);
        long misfits = 0;
        for (int row = 0; row < rows; row++) {
            out[row] = words[2 * row];
            misfits |= words[2 * row + 1] ^ (words[2 * row] >> 63);
        }
        for (int row = 0; misfits != 0 && row < rows; row++) {
            if (words[2 * row + 1] != words[2 * row] >> 63 && frame.needs(row)) {
                return null;
            }
        }
        scratch.addNulls(frame.column(0));
        return Range.measure(scratch).bound(scratch);
    }

    /** A number that needs no more rounding as a value of an exact type, or null if it is too large. */
    static @Nullable Object fit(BigDecimal number, DataType type) {
        BigDecimal scaled = number.setScale(type.scale(), RoundingMode.UNNECESSARY);
        if (!type.integral()) {
            return scaled.precision() <= type.precision() ? scaled : null;
        }
        BigInteger whole = scaled.unscaledValue();
        return whole.bitLength() < Long.SIZE && Integers.fits(whole.longValue(), type) ? whole.longValue() : null;
    }

    private static BigDecimal exact(Object value) {
        return value instanceof BigDecimal decimal ? decimal : BigDecimal.valueOf(Cells.toLong(value));
    }

    private static Range beforeRounding(Range results, long divisor) {
        Range quotients = results.intersect(Range.symmetric(ROUNDABLE.max() / divisor));
        return new Range(quotients.min() * divisor, quotients.max() * divisor);
    }

    private WideColumn widen(long[] in, WideColumn result) {
        for (int row = 0, rows = result.size(); row < rows; row++) {
            result.set(row, Math.multiplyHigh(in[row], factor), in[row] * factor);
        }
        return result;
    }
}
