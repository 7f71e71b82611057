package dev.aviary.shared.function.number;

import dev.aviary.shared.column.Column;
import dev.aviary.shared.column.DoubleColumn;
import dev.aviary.shared.function.kernel.Doubles;
import dev.aviary.shared.function.kernel.Failure;
import dev.aviary.shared.function.kernel.Frame;
import dev.aviary.shared.function.kernel.Row;
import java.math.BigDecimal;

/** Arithmetic by IEEE 754. Rounding a double's result to a float gives the float's own result, so floats share it. */
final class DoubleArithmetic {
    private DoubleArithmetic() {}

    static Column apply(Arithmetic operator, Frame frame) {
        DoubleColumn result = frame.doubleResult();
        double[] a = frame.doubles(0);
        double[] b = frame.doubles(1);
        double[] out = result.values();
        int rows = frame.rows();
        switch (operator) {
            case ADD -> add(a, b, out, rows);
            case SUBTRACT -> subtract(a, b, out, rows);
            case MULTIPLY -> multiply(a, b, out, rows);
            case DIVIDE, QUOTIENT -> divide(a, b, out, rows);
            case REMAINDER -> remainder(a, b, out, rows);
        }
        for (int row = 0; operator == Arithmetic.QUOTIENT && row < rows; row++) {
            if (b[row] == 0) {
                frame.fail(row, Failure.DIVISION_BY_ZERO);
            }
        }
        return Doubles.roundTo(frame.type(), result);
    }

    /** For decimals that no one decimal type holds. Unlike that of doubles, it fails for a zero divisor. */
    static double remainderOfDecimals(Row row) {
        double divisor = ((BigDecimal) row.value(1)).doubleValue();
        if (divisor == 0) {
            row.fail(Failure.DIVISION_BY_ZERO);
        }
        return ((BigDecimal) row.value(0)).doubleValue() % divisor;
    }

    private static void add(double[] a, double[] b, double[] out, int rows) {
        for (int row = 0; row < rows; row++) {
            out[row] = a[row] + b[row];
        }
    }

    private static void subtract(double[] a, double[] b, double[] out, int rows) {
        for (int row = 0; row < rows; row++) {
            out[row] = a[row] - b[row];
        }
    }

    private static void multiply(double[] a, double[] b, double[] out, int rows) {
        for (int row = 0; row < rows; row++) {
            out[row] = a[row] * b[row];
        }
    }

    private static void divide(double[] a, double[] b, double[] out, int rows) {
        for (int row = 0; row < rows; row++) {
            out[row] = a[row] / b[row];
        }
    }

    private static void remainder(double[] a, double[] b, double[] out, int rows) {
        for (int row = 0; row < rows; row++) {
            out[row] = a[row] % b[row];
        }
    }
}
