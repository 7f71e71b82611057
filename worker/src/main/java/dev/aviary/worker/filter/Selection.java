package dev.aviary.worker.filter;

import dev.aviary.shared.column.Bits;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The rows of one row group that have passed the filters so far. Reused from one row group to the next. */
public final class Selection {
    private long[] mask = {};
    private long[] marks = {};
    private int rows;
    private int count;

    public void selectAll(int rowCount) {
        rows = rowCount;
        count = rowCount;
        if (mask.length < Bits.words(rows)) {
            mask = new long[Bits.words(rows)];
            marks = new long[mask.length];
        }
        Bits.setFirst(mask, rows);
    }

    public int rows() {
        return rows;
    }

    public int count() {
        return count;
    }

    public long[] mask() {
        return mask;
    }

    /** Drops the rows of one word whose bit is clear. */
    public void keepInWord(int w, long bits) {
        count -= Long.bitCount(mask[w] & ~bits);
        mask[w] &= bits;
    }

    /** Cleared bits for a filter to mark rows in, before it calls {@link #keepMarked}. */
    long[] marks() {
        Arrays.fill(marks, 0, Bits.words(rows), 0);
        return marks;
    }

    /** Keeps the marked rows, except that a NULL is kept or not as {@code keepNulls} says. */
    void keepMarked(long @Nullable [] nullBits, boolean keepNulls) {
        int words = Bits.words(rows);
        if (nullBits != null) {
            long nullVerdict = keepNulls ? -1 : 0;
            for (int w = 0; w < words; w++) {
                marks[w] = (marks[w] & ~nullBits[w]) | (nullVerdict & nullBits[w]);
            }
        }
        for (int w = 0; w < words; w++) {
            mask[w] &= marks[w];
        }
        count = Bits.count(mask, rows);
    }
}
