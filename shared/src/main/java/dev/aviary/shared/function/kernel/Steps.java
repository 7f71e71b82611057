package dev.aviary.shared.function.kernel;

import java.math.RoundingMode;

/** Arithmetic with a constant, as steps. Callers see to it that no result in the range overflows. */
public final class Steps {
    /** Over a span and a divisor below this, a quotient taken through a double's reciprocal is exact. */
    private static final long RECIPROCAL_LIMIT = 1L << 48;

    private Steps() {}

    public static LongStep add(long addend) {
        return (in, range, out, rows) -> {
            for (int row = 0; row < rows; row++) {
                out[row] = in[row] + addend;
            }
            return new Range(range.min() + addend, range.max() + addend);
        };
    }

    /** Multiplies by a positive factor. */
    public static LongStep multiply(long factor) {
        return (in, range, out, rows) -> {
            for (int row = 0; row < rows; row++) {
                out[row] = in[row] * factor;
            }
            return new Range(range.min() * factor, range.max() * factor);
        };
    }

    /** Divides by a positive divisor, rounding down. */
    public static LongStep floorDivide(long divisor) {
        return (in, range, out, rows) -> {
            Range quotients = quotients(range, divisor);
            if (!quotients.single()) {
                divide(in, range, divisor, 0, 1, out, rows);
            }
            return quotients;
        };
    }

    /** Rounds down to a multiple of a positive unit. */
    public static LongStep floorTo(long unit) {
        return (in, range, out, rows) -> {
            Range quotients = quotients(range, unit);
            if (!quotients.single()) {
                divide(in, range, unit, 0, unit, out, rows);
            }
            return new Range(quotients.min() * unit, quotients.max() * unit);
        };
    }

    /** What is left over a multiple of a positive divisor, which is never negative. */
    public static LongStep floorMod(long divisor) {
        return (in, range, out, rows) -> {
            divide(in, range, divisor, -1, -divisor, out, rows);
            return quotients(range, divisor).single()
                    ? new Range(Math.floorMod(range.min(), divisor), Math.floorMod(range.max(), divisor))
                    : new Range(0, divisor - 1);
        };
    }

    /** Divides by a power of ten, by moving each value so that rounding down gives the mode's answer. */
    public static LongStep divide(long divisor, RoundingMode mode) {
        LongStep floor = floorDivide(divisor);
        return switch (mode) {
            case FLOOR -> floor;
            case CEILING -> add(divisor - 1).andThen(floor);
            case DOWN -> addBySign(0, divisor - 1).andThen(floor);
            case HALF_UP -> addBySign(divisor / 2, (divisor - 1) / 2).andThen(floor);
            default -> throw new IllegalArgumentException("No function rounds " + mode);
        };
    }

    private static LongStep addBySign(long positive, long negative) {
        return (in, range, out, rows) -> {
            for (int row = 0; row < rows; row++) {
                out[row] = in[row] + positive + (in[row] >> 63 & (negative - positive));
            }
            return new Range(
                    range.min() + (range.min() < 0 ? negative : Math.min(positive, negative)),
                    range.max() + Math.max(positive, negative));
        };
    }

    private static Range quotients(Range range, long divisor) {
        return new Range(Math.floorDiv(range.min(), divisor), Math.floorDiv(range.max(), divisor));
    }

    /**
     * Writes {@code (value & keep) + floorDiv(value, divisor) * factor}. Processors have no vector division of longs, so
     * within a narrow range this multiplies each value's distance from the range's first multiple by the reciprocal.
     * Adding a half to the distance keeps the product further from a whole number than its error can carry it.
     */
    private static void divide(long[] in, Range range, long divisor, long keep, long factor, long[] out, int rows) {
        if (!range.spansLessThan(RECIPROCAL_LIMIT) || divisor >= RECIPROCAL_LIMIT) {
            for (int row = 0; row < rows; row++) {
                out[row] = (in[row] & keep) + Math.floorDiv(in[row], divisor) * factor;
            }
            return;
        }
        long first = Math.floorDiv(range.min(), divisor);
        long origin = first * divisor;
        double reciprocal = 1.0 / divisor;
        for (int row = 0; row < rows; row++) {
            long quotient = first + (long) (((double) (in[row] - origin) + 0.5) * reciprocal);
            out[row] = (in[row] & keep) + quotient * factor;
        }
    }
}
