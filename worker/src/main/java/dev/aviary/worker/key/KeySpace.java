package dev.aviary.worker.key;

import dev.aviary.shared.column.Bits;
import dev.aviary.shared.column.LongColumn;
import java.util.Arrays;
import java.util.List;

/**
 * Packs a row's words into one number, while the ranges seen so far allow it.
 *
 * <p>Each word is a digit: 0 for NULL, and from 1 up for the values in its range. With months 1 to 12 and codes 0 to 5,
 * month 3 and code 4 pack to {@code 3 + 5 * 13}, in a space of {@code 13 * 7}. A range that has to grow is doubled, so
 * the groups are packed again only a few times.
 */
final class KeySpace {
    /** The {@link #size()} of a space whose keys do not fit a long. */
    static final long UNPACKABLE = Long.MAX_VALUE;

    private static final long WIDEST_RANGE = 1L << 61;

    private long[] lows = {};
    private long[] highs = {};
    private long size = 1;

    long size() {
        return size;
    }

    /** Makes room for the first rows of these words. Returns true if keys now pack differently. */
    boolean admit(List<LongColumn> words, int rows) {
        if (size == UNPACKABLE) {
            return false;
        }
        boolean first = lows.length == 0;
        if (first) {
            lows = new long[words.size()];
            highs = new long[words.size()];
        }
        boolean changed = first;
        for (int w = 0; w < lows.length; w++) {
            LongColumn word = words.get(w);
            if (first || word.min() < lows[w] || word.max() > highs[w]) {
                changed |= widen(w, word, rows, first);
            }
        }
        if (changed && size != UNPACKABLE) {
            size = 1;
            for (int w = 0; w < lows.length; w++) {
                size = size > (UNPACKABLE - 1) / digits(w) ? UNPACKABLE : size * digits(w);
            }
        }
        return changed;
    }

    /** Packs words that have been admitted. */
    void pack(List<LongColumn> words, int rows, long[] packed) {
        long constantPart = 0;
        long stride = 1;
        for (int w = 0; w < lows.length; stride *= digits(w++)) {
            // Wraps harmlessly: the sum of all the parts is in range.
            constantPart += (words.get(w).constant() ? words.get(w).min() - lows[w] + 1 : 1 - lows[w]) * stride;
        }
        boolean started = false;
        stride = 1;
        for (int w = 0; w < lows.length; stride *= digits(w++)) {
            LongColumn word = words.get(w);
            if (!word.constant()) {
                if (started) {
                    addDigit(word.values(), stride, rows, packed);
                } else {
                    setDigit(word.values(), stride, constantPart, rows, packed);
                }
                started = true;
                if (word.hasNulls()) {
                    zeroNullDigits(word, lows[w], stride, packed);
                }
            }
        }
        if (!started) {
            Arrays.fill(packed, 0, rows, constantPart);
        }
    }

    private long digits(int w) {
        return highs[w] - lows[w] + 2;
    }

    private boolean widen(int w, LongColumn word, int rows, boolean first) {
        long min = word.min();
        long max = word.max();
        if (!word.bounded() || Long.compareUnsigned(max - min, Integer.MAX_VALUE) > 0) {
            min = first ? Long.MAX_VALUE : lows[w];
            max = first ? Long.MIN_VALUE : highs[w];
            for (int row = 0; row < rows; row++) {
                if (!word.isNull(row)) {
                    min = Math.min(min, word.get(row));
                    max = Math.max(max, word.get(row));
                }
            }
        }
        if (min > max) {
            return false;
        }
        if (min < -WIDEST_RANGE || max > WIDEST_RANGE) {
            size = UNPACKABLE;
            return true;
        }
        if (first) {
            lows[w] = min;
            highs[w] = max;
            return true;
        }
        long slack = highs[w] - lows[w];
        boolean changed = min < lows[w] || max > highs[w];
        if (min < lows[w]) {
            lows[w] = Math.max(-WIDEST_RANGE, Math.min(min, lows[w] - slack));
        }
        if (max > highs[w]) {
            highs[w] = Math.min(WIDEST_RANGE, Math.max(max, highs[w] + slack));
        }
        return changed;
    }

    private static void setDigit(long[] values, long stride, long constantPart, int rows, long[] packed) {
        for (int row = 0; row < rows; row++) {
            packed[row] = values[row] * stride + constantPart;
        }
    }

    private static void addDigit(long[] values, long stride, int rows, long[] packed) {
        for (int row = 0; row < rows; row++) {
            packed[row] += values[row] * stride;
        }
    }

    /** Takes back whatever the values under NULLs added, so that the main loops need no branch. */
    private static void zeroNullDigits(LongColumn word, long low, long stride, long[] packed) {
        long[] nulls = word.nullBits();
        long[] values = word.values();
        for (int w = 0, end = Bits.words(word.size()); w < end; w++) {
            for (long bits = nulls[w]; bits != 0; bits &= bits - 1) {
                int row = w << 6 | Long.numberOfTrailingZeros(bits);
                packed[row] -= (values[row] - low + 1) * stride;
            }
        }
    }
}
