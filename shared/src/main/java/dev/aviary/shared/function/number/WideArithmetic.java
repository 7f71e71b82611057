package dev.aviary.shared.function.number;

import dev.aviary.shared.column.Column;
import dev.aviary.shared.column.WideColumn;
import dev.aviary.shared.function.kernel.Failure;
import dev.aviary.shared.function.kernel.Frame;
import dev.aviary.shared.function.kernel.Kernel;
import dev.aviary.shared.type.DataType;
import java.math.BigInteger;

/** Arithmetic on decimals of over 18 digits. Only products and remainders of values beyond a long take BigInteger. */
final class WideArithmetic {
    private final Arithmetic operator;
    private final BigInteger limit;
    private final long limitHigh;
    private final long limitLow;

    private WideArithmetic(Arithmetic operator, DataType type) {
        this.operator = operator;
        this.limit = BigInteger.TEN.pow(type.precision());
        this.limitHigh = limit.shiftRight(Long.SIZE).longValue();
        this.limitLow = limit.longValue();
    }

    static Kernel kernel(Arithmetic operator, DataType type) {
        WideArithmetic arithmetic = new WideArithmetic(operator, type);
        return operator == Arithmetic.ADD || operator == Arithmetic.SUBTRACT
                ? arithmetic::add
                : arithmetic::multiplyOrDivide;
    }

    /** Negates every row, or only the negative ones. A decimal's range is symmetric, so neither can overflow. */
    static Column negate(Frame frame, boolean onlyNegative) {
        WideColumn result = frame.wideResult();
        WideColumn input = frame.wide(0);
        for (int row = 0, rows = frame.rows(); row < rows; row++) {
            long flip = onlyNegative ? input.high(row) >> 63 : -1;
            long low = (input.low(row) ^ flip) - flip;
            result.set(row, (input.high(row) ^ flip) - (low == 0 ? flip : 0), low);
        }
        return result;
    }

    private Column add(Frame frame) {
        WideColumn result = frame.wideResult();
        WideColumn left = frame.wide(0);
        WideColumn right = frame.wide(1);
        // Subtraction adds the complement, with a carry coming in.
        long flip = operator == Arithmetic.SUBTRACT ? -1 : 0;
        for (int row = 0, rows = frame.rows(); row < rows; row++) {
            long a = left.low(row);
            long b = right.low(row) ^ flip;
            long low = a + b - flip;
            long carry = ((a & b) | ((a | b) & ~low)) >>> 63;
            long high = left.high(row) + (right.high(row) ^ flip) + carry;
            result.set(row, high, low);
            // A sum that wraps around 128 bits still lands beyond 38 digits.
            if (!fits(high, low)) {
                frame.fail(row, Failure.OVERFLOW);
            }
        }
        return result;
    }

    private Column multiplyOrDivide(Frame frame) {
        WideColumn result = frame.wideResult();
        WideColumn left = frame.wide(0);
        WideColumn right = frame.wide(1);
        for (int row = 0, rows = frame.rows(); row < rows; row++) {
            long a = left.low(row);
            long b = right.low(row);
            if (operator == Arithmetic.REMAINDER && (b | right.high(row)) == 0) {
                frame.fail(row, Failure.DIVISION_BY_ZERO);
            } else if (left.high(row) != a >> 63 || right.high(row) != b >> 63) {
                beyondLongs(frame, row, result);
            } else if (operator == Arithmetic.REMAINDER) {
                result.set(row, a % b >> 63, a % b);
            } else {
                // At most 2^126, which has 38 digits. A narrower type has as many digits as its factors together.
                result.set(row, Math.multiplyHigh(a, b), a * b);
            }
        }
        return result;
    }

    private void beyondLongs(Frame frame, int row, WideColumn result) {
        if (frame.needs(row)) {
            BigInteger a = frame.wide(0).get(row);
            BigInteger b = frame.wide(1).get(row);
            BigInteger value = operator == Arithmetic.REMAINDER ? a.remainder(b) : a.multiply(b);
            if (value.abs().compareTo(limit) >= 0) {
                frame.fail(row, Failure.OVERFLOW);
            }
            result.set(row, value);
        }
    }

    private boolean fits(long high, long low) {
        return high == low >> 63
                || (WideColumn.compare(high, low, limitHigh, limitLow) < 0
                        && WideColumn.compare(high, low, ~limitHigh, -limitLow) > 0);
    }
}
