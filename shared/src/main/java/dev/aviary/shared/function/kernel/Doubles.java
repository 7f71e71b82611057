package dev.aviary.shared.function.kernel;

import dev.aviary.shared.column.DoubleColumn;
import dev.aviary.shared.type.DataType;
import java.math.BigDecimal;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;

/** Loops in the double lane that several functions share. */
public final class Doubles {
    private static final double[] POWERS_OF_TEN = IntStream.rangeClosed(0, DataType.MAX_DECIMAL_DIGITS)
            .mapToDouble(exponent -> BigDecimal.TEN.pow(exponent).doubleValue())
            .toArray();

    private Doubles() {}

    /** A kernel for a function of one number that cannot fail. */
    public static Kernel map(DoubleUnaryOperator function) {
        return frame -> {
            DoubleColumn result = frame.doubleResult();
            double[] in = frame.doubles(0);
            double[] out = result.values();
            for (int row = 0, rows = frame.rows(); row < rows; row++) {
                out[row] = function.applyAsDouble(in[row]);
            }
            return roundTo(frame.type(), result);
        };
    }

    /** Rounds results to a float's precision if that is their type. */
    public static DoubleColumn roundTo(DataType type, DoubleColumn column) {
        if (type.kind() == DataType.Kind.FLOAT) {
            double[] values = column.values();
            for (int row = 0, rows = column.size(); row < rows; row++) {
                values[row] = (float) values[row];
            }
        }
        return column;
    }

    public static double powerOfTen(long exponent) {
        return exponent < POWERS_OF_TEN.length ? POWERS_OF_TEN[(int) exponent] : Math.pow(10, (double) exponent);
    }

    /** Rounds to a whole number, and halves away from zero. */
    public static double round(double value) {
        double nearest = Math.rint(value);
        return Math.abs(value - nearest) == 0.5 ? value + Math.copySign(0.5, value) : nearest;
    }
}
