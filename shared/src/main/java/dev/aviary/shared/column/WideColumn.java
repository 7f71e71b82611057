package dev.aviary.shared.column;

import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The 128-bit lane, in two's complement. Row {@code i} has its lower word at {@code 2i} and its upper at {@code 2i + 1}. */
public final class WideColumn extends Column {
    private long[] words = {};

    /** Takes over arrays that their maker will not touch again. */
    public static WideColumn wrap(long[] words, int rows, long @Nullable [] nullBits) {
        WideColumn column = new WideColumn();
        column.words = words;
        column.size = rows;
        column.adoptNullBits(nullBits);
        return column;
    }

    public static int compare(long leftHigh, long leftLow, long rightHigh, long rightLow) {
        return leftHigh != rightHigh ? Long.compare(leftHigh, rightHigh) : Long.compareUnsigned(leftLow, rightLow);
    }

    /** The backing array, which may be longer than the column. */
    public long[] words() {
        return words;
    }

    public long low(int row) {
        return words[2 * row];
    }

    public long high(int row) {
        return words[2 * row + 1];
    }

    public BigInteger get(int row) {
        return high(row) == low(row) >> 63
                ? BigInteger.valueOf(low(row))
                : new BigInteger(ByteBuffer.allocate(16)
                        .putLong(high(row))
                        .putLong(low(row))
                        .array());
    }

    /** Makes this a column of {@code rows} rows with no NULLs, and returns the array to fill. */
    public long[] reset(int rows) {
        clear();
        extend(rows);
        return words;
    }

    public void set(int row, long high, long low) {
        words[2 * row] = low;
        words[2 * row + 1] = high;
    }

    public void set(int row, BigInteger value) {
        set(row, value.shiftRight(64).longValue(), value.longValue());
    }

    public void append(long high, long low) {
        set(extend(1), high, low);
    }

    public void append(BigInteger value) {
        set(extend(1), value);
    }

    @Override
    public WideColumn emptyLike() {
        return new WideColumn();
    }

    @Override
    long valueBytes() {
        return 8L * words.length;
    }

    @Override
    void appendPlaceholder() {
        append(0, 0);
    }

    @Override
    void appendValues(Column source, int[] rows, int count) {
        int at = extend(count);
        WideColumn from = (WideColumn) source;
        for (int i = 0; i < count; i++) {
            set(at + i, from.high(rows[i]), from.low(rows[i]));
        }
    }

    @Override
    void appendValues(Column source, int from, int count) {
        int at = extend(count);
        System.arraycopy(((WideColumn) source).words, 2 * from, words, 2 * at, 2 * count);
    }

    private int extend(int count) {
        if (words.length / 2 - size < count) {
            words = Arrays.copyOf(words, grown(words.length, 2 * ((long) size + count)));
        }
        size += count;
        return size - count;
    }
}
