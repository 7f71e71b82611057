package dev.aviary.worker.scan;

import dev.aviary.shared.column.Batch;
import dev.aviary.shared.column.Bits;
import dev.aviary.worker.filter.Selection;

/** The next selected rows of a row group, up to a batch of them: a range if all of it is selected, else a list. */
final class Window {
    private static final int WORDS_PER_BATCH = Batch.MAX_ROWS / 64;

    final int[] positions = new int[Batch.MAX_ROWS];
    int count;

    /** The first row of the range, a multiple of 64; negative if the rows are in {@link #positions}. */
    int start;

    private int nextWord;

    void rewind() {
        nextWord = 0;
    }

    boolean isRange() {
        return start >= 0;
    }

    int row(int i) {
        return isRange() ? start + i : positions[i];
    }

    /** Returns false when no selected row is left. */
    boolean advance(Selection selection) {
        long[] mask = selection.mask();
        int words = Bits.words(selection.rows());
        int end = Math.min(words, nextWord + WORDS_PER_BATCH);
        int whole = nextWord;
        while (whole < end && mask[whole] == Bits.within(selection.rows(), whole)) {
            whole++;
        }
        if (whole == end && nextWord < end) {
            start = nextWord << 6;
            count = Math.min(selection.rows(), end << 6) - start;
            nextWord = end;
            return true;
        }
        start = -1;
        int found = 0;
        int w = nextWord;
        for (; w < words && found <= positions.length - 64; w++) {
            found = Bits.positions(mask[w], w << 6, positions, found);
        }
        nextWord = w;
        count = found;
        return count > 0;
    }
}
