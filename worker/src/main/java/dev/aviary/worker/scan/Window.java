package dev.aviary.worker.scan;

import dev.aviary.shared.column.Batch;
import dev.aviary.shared.column.Bits;
import dev.aviary.shared.column.Vectors;
import dev.aviary.worker.filter.Selection;

/** The next selected rows of a row group, up to a batch of them, in the form that is quickest to unpack. */
final class Window {
    private static final int WORDS_PER_BATCH = Batch.MAX_ROWS / 64;

    /** Squeezing costs the same for every row, and a list about this many times more for each row that is selected. */
    private static final int LIST_COST = 8;

    enum Form {
        /** All the rows from {@code start} on. */
        RANGE,
        /** The rows of a range whose bit is set in the mask. */
        MASKED,
        /** The listed rows. */
        LIST
    }

    Form form = Form.LIST;
    int count;

    /** The range's first row, a multiple of 64, and its length. */
    int start;

    int span;
    long[] mask = {};

    private final int[] positions = new int[Batch.MAX_ROWS];
    private boolean listed;
    private int nextWord;

    void rewind() {
        nextWord = 0;
    }

    /** The rows as a list, whatever the form. */
    int[] positions() {
        if (!listed) {
            int found = 0;
            for (int w = start >>> 6; w < nextWord; w++) {
                found = Bits.positions(mask[w], w << 6, positions, found);
            }
            listed = true;
        }
        return positions;
    }

    /** Returns false when no selected row is left. */
    boolean advance(Selection selection) {
        mask = selection.mask();
        int words = Bits.words(selection.rows());
        int end = Math.min(words, nextWord + WORDS_PER_BATCH);
        start = nextWord << 6;
        span = Math.min(selection.rows(), end << 6) - start;
        count = 0;
        for (int w = nextWord; w < end; w++) {
            count += Long.bitCount(mask[w]);
        }
        if (count > 0 && (count == span || (Vectors.COMPRESS && count * LIST_COST >= span))) {
            form = count == span ? Form.RANGE : Form.MASKED;
            listed = false;
            nextWord = end;
            return true;
        }
        int found = 0;
        int w = nextWord;
        for (; w < words && found <= positions.length - 64; w++) {
            found = Bits.positions(mask[w], w << 6, positions, found);
        }
        form = Form.LIST;
        listed = true;
        nextWord = w;
        count = found;
        return count > 0;
    }
}
