package dev.aviary.shared.column;

import dev.aviary.shared.error.AviaryException;
import dev.aviary.shared.error.ErrorCode;
import dev.aviary.shared.type.DataType;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A growable buffer of values in one lane, with a bit for each NULL. What lies under a NULL is unspecified.
 *
 * <p>Whoever makes a column fills it again for the next batch, so that a query's working set stays in the processor's
 * cache. A reader never writes to it, and keeps a {@link #copy()} if it needs the values for longer.
 */
public abstract sealed class Column permits LongColumn, DoubleColumn, WideColumn, TextColumn {
    private static final long[] NO_BITS = {};

    int size;

    /** Grown on demand. Bits from {@code size} on are always clear. */
    private long[] nullBits = NO_BITS;

    private boolean hasNulls;

    /** An empty column to append to. */
    public static Column of(DataType type) {
        return switch (type.lane()) {
            case LONG -> new LongColumn();
            case DOUBLE -> new DoubleColumn();
            case WIDE -> new WideColumn();
            case BYTES -> new BytesColumn();
        };
    }

    public final int size() {
        return size;
    }

    /** False promises that no row is NULL. */
    public final boolean hasNulls() {
        return hasNulls;
    }

    public final boolean allNull() {
        for (int w = 0; w < Bits.words(size); w++) {
            if (!hasNulls || w >= nullBits.length || nullBits[w] != Bits.within(size, w)) {
                return false;
            }
        }
        return true;
    }

    public final boolean isNull(int row) {
        return hasNulls && row >>> 6 < nullBits.length && Bits.get(nullBits, row);
    }

    /** One bit for each row, set where it is NULL. Read it only if {@link #hasNulls()}. */
    public final long[] nullBits() {
        reserveNullBits(size);
        return nullBits;
    }

    /** The NULL bits, for the column's maker to set a word at a time. */
    public final long[] writableNullBits() {
        hasNulls = true;
        return nullBits();
    }

    public final void setNull(int row) {
        Bits.set(writableNullBits(), row);
    }

    /** Makes NULL every row that is NULL in another column of the same size. */
    public final void addNulls(Column other) {
        if (other.hasNulls) {
            long[] mine = writableNullBits();
            long[] theirs = other.nullBits();
            for (int w = 0, end = Bits.words(size); w < end; w++) {
                mine[w] |= theirs[w];
            }
        }
    }

    /** Empties the column and keeps its arrays. */
    public void clear() {
        if (hasNulls) {
            Arrays.fill(nullBits, 0, Math.min(nullBits.length, Bits.words(size)), 0);
            hasNulls = false;
        }
        size = 0;
    }

    public final void appendNull() {
        appendPlaceholder();
        setNull(size - 1);
    }

    /** Appends the listed rows of a column in the same lane. */
    public final void append(Column source, int[] rows, int count) {
        int at = size;
        appendValues(source, rows, count);
        if (source.hasNulls) {
            long[] theirs = source.nullBits();
            long[] mine = writableNullBits();
            for (int i = 0; i < count; i++) {
                mine[(at + i) >>> 6] |= (theirs[rows[i] >>> 6] >>> rows[i] & 1) << (at + i);
            }
        }
    }

    /** Appends {@code count} rows of a column in the same lane, starting at {@code from}. */
    public final void appendRange(Column source, int from, int count) {
        int at = size;
        appendValues(source, from, count);
        if (source.hasNulls && count > 0) {
            long[] theirs = source.nullBits();
            for (int done = 0; done < count; done += 64) {
                setNulls(at + done, Bits.slice(theirs, from + done, Math.min(64, count - done)));
            }
        }
    }

    /** Makes NULL the rows from {@code firstRow} on whose bit is set. */
    public final void setNulls(int firstRow, long bits) {
        if (bits != 0) {
            long[] mine = writableNullBits();
            mine[firstRow >>> 6] |= bits << firstRow;
            // Two shifts, because one by 64 would shift by nothing.
            long carried = bits >>> 1 >>> (63 - (firstRow & 63));
            if (carried != 0) {
                mine[(firstRow >>> 6) + 1] |= carried;
            }
        }
    }

    public final Column copy() {
        Column copy = emptyLike();
        copy.appendRange(this, 0, size);
        return copy;
    }

    /** An empty column that can take this one's rows, and those of any other column in its lane. */
    public abstract Column emptyLike();

    /** The heap that this column holds, apart from a dictionary that it shares. */
    public final long retainedBytes() {
        return 64 + 8L * nullBits.length + valueBytes();
    }

    abstract long valueBytes();

    abstract void appendPlaceholder();

    abstract void appendValues(Column source, int[] rows, int count);

    abstract void appendValues(Column source, int from, int count);

    final void adoptNullBits(long @Nullable [] bits) {
        hasNulls = bits != null;
        nullBits = bits == null ? NO_BITS : bits;
    }

    /** A capacity for {@code needed} elements that keeps repeated appends linear. */
    static int grown(int capacity, long needed) {
        int largestArray = Integer.MAX_VALUE - 16;
        if (needed > largestArray) {
            throw new AviaryException(ErrorCode.LIMIT_EXCEEDED, "One column holds over 2 GiB of values at once");
        }
        return (int) Math.min(largestArray, Math.max(needed, capacity + (long) (capacity >> 1)));
    }

    private void reserveNullBits(int rows) {
        if (nullBits.length < Bits.words(rows)) {
            nullBits = Arrays.copyOf(nullBits, grown(nullBits.length, Bits.words(rows)));
        }
    }
}
