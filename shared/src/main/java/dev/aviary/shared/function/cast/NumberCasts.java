package dev.aviary.shared.function.cast;

import dev.aviary.shared.column.DoubleColumn;
import dev.aviary.shared.column.LongColumn;
import dev.aviary.shared.function.kernel.Doubles;
import dev.aviary.shared.function.kernel.Failure;
import dev.aviary.shared.function.kernel.Kernel;
import dev.aviary.shared.function.kernel.Range;
import dev.aviary.shared.function.kernel.Row;
import dev.aviary.shared.function.kernel.RowKernel;
import dev.aviary.shared.type.DataType;
import dev.aviary.shared.type.Lane;
import java.math.BigDecimal;

/** Casts between floating and exact numbers, and of numbers to booleans. */
final class NumberCasts {
    /** A double holds every integer in this range. */
    private static final Range EXACT_IN_DOUBLE = Range.symmetric(1L << 53);

    private NumberCasts() {}

    static Kernel toBoolean(DataType source) {
        return RowKernel.booleans(
                switch (source.lane()) {
                    case DOUBLE -> row -> row.real(0) != 0;
                    case WIDE -> row -> ((BigDecimal) row.value(0)).signum() != 0;
                    case LONG, BYTES -> row -> row.integer(0) != 0;
                });
    }

    static Kernel toFloating(DataType source, DataType target) {
        if (source.floating()) {
            return target.kind() == DataType.Kind.DOUBLE
                    ? frame -> frame.column(0)
                    : RowKernel.doubles(NumberCasts::toFloat);
        }
        LongColumn scratch = new LongColumn();
        Kernel beyondLongs = RowKernel.doubles(row -> {
            BigDecimal value = (BigDecimal) row.value(0);
            // A value converts the same way whichever others share its batch.
            return value.unscaledValue().bitLength() < Long.SIZE
                    ? unscale(value.unscaledValue().longValue(), source.scale())
                    : value.doubleValue();
        });
        return frame -> {
            LongColumn input = Rescale.narrow(frame, scratch);
            return input == null
                    ? beyondLongs.apply(frame)
                    : Doubles.roundTo(target, unscale(input, source.scale(), frame.doubleResult()));
        };
    }

    /** To an integer a half rounds to even, and to a decimal away from zero. */
    static Kernel fromFloating(DataType target) {
        double factor = Doubles.powerOfTen(target.scale());
        if (target.lane() == Lane.WIDE) {
            return RowKernel.values(Failure.OVERFLOW, row -> {
                double scaled = Doubles.round(row.real(0) * factor);
                return Double.isFinite(scaled)
                        ? Rescale.fit(new BigDecimal(scaled).movePointLeft(target.scale()), target)
                        : null;
            });
        }
        boolean toEven = target.integral();
        return frame -> {
            LongColumn result = frame.longResult();
            double[] in = frame.doubles(0);
            long[] out = result.values();
            for (int row = 0, rows = frame.rows(); row < rows; row++) {
                double scaled = toEven ? Math.rint(in[row]) : Doubles.round(in[row] * factor);
                out[row] = (long) scaled;
                if (Double.isNaN(scaled) || scaled < -0x1p63 || scaled >= 0x1p63) {
                    frame.fail(row, Failure.OVERFLOW);
                }
            }
            return frame.require(result, Range.of(target)).bound(result);
        };
    }

    private static double toFloat(Row row) {
        if (Double.isFinite(row.real(0)) && Float.isInfinite((float) row.real(0))) {
            row.fail(Failure.OVERFLOW);
        }
        return row.real(0);
    }

    private static DoubleColumn unscale(LongColumn input, int scale, DoubleColumn result) {
        long[] in = input.values();
        double[] out = result.values();
        int rows = result.size();
        if (scale == 0) {
            for (int row = 0; row < rows; row++) {
                out[row] = (double) in[row];
            }
            return result;
        }
        if (EXACT_IN_DOUBLE.contains(Range.within(input, EXACT_IN_DOUBLE))) {
            double divisor = Doubles.powerOfTen(scale);
            for (int row = 0; row < rows; row++) {
                out[row] = (double) in[row] / divisor;
            }
        } else {
            for (int row = 0; row < rows; row++) {
                out[row] = unscale(in[row], scale);
            }
        }
        return result;
    }

    /** Splits a value that a double cannot hold, since rounding it before the division would disturb its whole part. */
    private static double unscale(long value, int scale) {
        double divisor = Doubles.powerOfTen(scale);
        if (EXACT_IN_DOUBLE.contains(value) || scale > DataType.MAX_LONG_DECIMAL_DIGITS) {
            return (double) value / divisor;
        }
        long whole = value / (long) divisor;
        return (double) whole + (double) (value % (long) divisor) / divisor;
    }
}
