package dev.aviary.shared.function.kernel;

import java.math.RoundingMode;

/** Arithmetic with a constant, as steps. Callers see to it that no result in the range overflows. */
public final class Steps {
    /** Up to here, a quotient taken through a double's reciprocal is exact. */
    private static final long RECIPROCAL_LIMIT = 1L << 50;

    /** Adding this to a small double rounds it to a whole number, and leaves that number in the low bits. */
    private static final double ROUNDER = 0x1.8p52;

    private static final long ROUNDER_BITS = Double.doubleToRawLongBits(ROUNDER);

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
     * The distance is first lowered by just under half a divisor, which turns rounding to nearest into rounding down,
     * with a margin that the reciprocal's error cannot cross.
     */
    private static void divide(long[] in, Range range, long divisor, long keep, long factor, long[] out, int rows) {
        if (!range.spansLessThan(RECIPROCAL_LIMIT / 2) || divisor >= RECIPROCAL_LIMIT / 2) {
            for (int row = 0; row < rows; row++) {
                out[row] = (in[row] & keep) + Math.floorDiv(in[row], divisor) * factor;
            }
            return;
        }
        long first = Math.floorDiv(range.min(), divisor);
        long toBits = ROUNDER_BITS - first * divisor;
        long fromBits = first - ROUNDER_BITS;
        double half = (divisor - 1) / 2.0;
        double reciprocal = 1.0 / divisor;
        for (int row = 0; row < rows; row++) {
            double distance = Double.longBitsToDouble(in[row] + toBits) - ROUNDER;
            long quotient = Double.doubleToRawLongBits((distance - half) * reciprocal + ROUNDER) + fromBits;
            out[row] = (in[row] & keep) + quotient * factor;
        }
    }
}
