package dev.aviary.shared.function.number;

import dev.aviary.shared.column.Column;
import dev.aviary.shared.column.LongColumn;
import dev.aviary.shared.function.kernel.Failure;
import dev.aviary.shared.function.kernel.Frame;
import dev.aviary.shared.function.kernel.Kernel;
import dev.aviary.shared.function.kernel.LongStep;
import dev.aviary.shared.function.kernel.Range;
import dev.aviary.shared.function.kernel.RowKernel;
import dev.aviary.shared.function.kernel.Steps;
import dev.aviary.shared.type.DataType;
import dev.aviary.shared.type.Integers;
import org.jspecify.annotations.Nullable;

/** Arithmetic in the long lane. Where the operands' ranges show that no row can overflow, none is checked. */
final class LongArithmetic implements Kernel {
    private final Arithmetic operator;
    private final Range allowed;
    private final Kernel checked;

    private LongArithmetic(Arithmetic operator, DataType type) {
        this.operator = operator;
        this.allowed = Range.of(type);
        this.checked = RowKernel.longs(row -> exact(row.integer(0), row.integer(1)));
    }

    static Kernel kernel(Arithmetic operator, DataType type) {
        return switch (operator) {
            case ADD, SUBTRACT, MULTIPLY -> new LongArithmetic(operator, type);
            case DIVIDE, QUOTIENT, REMAINDER -> frame -> divide(frame, operator == Arithmetic.REMAINDER);
        };
    }

    @Override
    public Column apply(Frame frame) {
        LongColumn left = frame.longs(0);
        LongColumn right = frame.longs(1);
        Range range = results(Range.known(left), Range.known(right));
        if (range == null) {
            range = results(Range.measure(left), Range.measure(right));
        }
        if (range == null) {
            return checked.apply(frame);
        }
        LongColumn result = frame.longResult();
        if (range.single()) {
            return Range.fill(result, range.min());
        }
        unchecked(left.values(), right.values(), result.values(), frame.rows());
        return range.bound(result);
    }

    private void unchecked(long[] a, long[] b, long[] out, int rows) {
        switch (operator) {
            case ADD -> {
                for (int row = 0; row < rows; row++) {
                    out[row] = a[row] + b[row];
                }
            }
            case SUBTRACT -> {
                for (int row = 0; row < rows; row++) {
                    out[row] = a[row] - b[row];
                }
            }
            default -> {
                for (int row = 0; row < rows; row++) {
                    out[row] = a[row] * b[row];
                }
            }
        }
    }

    /** The range of the results, whose ends are at the corners, or null if some might overflow. */
    private @Nullable Range results(Range a, Range b) {
        long min = Long.MAX_VALUE;
        long max = Long.MIN_VALUE;
        for (int corner = 0; corner < 4; corner++) {
            long x = corner < 2 ? a.min() : a.max();
            long y = corner % 2 == 0 ? b.min() : b.max();
            if (overflows(x, y)) {
                return null;
            }
            min = Math.min(min, exact(x, y));
            max = Math.max(max, exact(x, y));
        }
        return allowed.contains(min) && allowed.contains(max) ? new Range(min, max) : null;
    }

    /** Asked apart from {@link #exact}, because operands without bounds would throw for every batch. */
    private boolean overflows(long x, long y) {
        return switch (operator) {
            case ADD -> ((x ^ (x + y)) & (y ^ (x + y))) < 0;
            case SUBTRACT -> ((x ^ y) & (x ^ (x - y))) < 0;
            default -> Math.multiplyHigh(x, y) != (x * y) >> 63;
        };
    }

    private long exact(long x, long y) {
        return switch (operator) {
            case ADD -> Math.addExact(x, y);
            case SUBTRACT -> Math.subtractExact(x, y);
            default -> Math.multiplyExact(x, y);
        };
    }

    private static Column divide(Frame frame, boolean remainder) {
        LongColumn result = frame.longResult();
        LongColumn left = frame.longs(0);
        LongColumn right = frame.longs(1);
        if (right.constant() && right.min() > 0) {
            Range dividends = Range.within(left, new Range(0, Long.MAX_VALUE));
            if (dividends.min() >= 0) {
                LongStep step = remainder ? Steps.floorMod(right.min()) : Steps.floorDivide(right.min());
                return step.fill(left.values(), dividends, result);
            }
        }
        long least = frame.type().integral() ? Integers.min(frame.type()) : Long.MIN_VALUE;
        long[] a = left.values();
        long[] b = right.values();
        long[] out = result.values();
        for (int row = 0, rows = frame.rows(); row < rows; row++) {
            if (b[row] == 0 || (b[row] == -1 && a[row] == least)) {
                frame.fail(row, b[row] == 0 ? Failure.DIVISION_BY_ZERO : Failure.OVERFLOW);
            } else {
                out[row] = remainder ? a[row] % b[row] : a[row] / b[row];
            }
        }
        return Range.measure(result).bound(result);
    }
}
