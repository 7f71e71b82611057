package dev.aviary.worker.sort;

import dev.aviary.shared.column.Batch;
import dev.aviary.shared.column.Column;
import dev.aviary.shared.column.LongColumn;
import dev.aviary.shared.column.TextColumn;
import dev.aviary.shared.plan.SortKey;
import dev.aviary.shared.type.DataType;
import dev.aviary.worker.key.FixedCoder;
import dev.aviary.worker.key.Hashes;

/**
 * A sort key's values as sequences of words that compare, as signed numbers, in the wanted order.
 *
 * <p>Text gives seven bytes to a word, big-endian, and in the eighth byte how many bytes are left, up to 8. So a string
 * sorts before its extensions, and equal words that end below 8 are equal strings.
 */
final class SortWords {
    private static final int TEXT_BYTES = 7;

    private final SortKey key;
    private final FixedCoder coder;
    private final long flip;
    private final int bytesPerRow;
    private Column column = new LongColumn();
    private LongColumn[] fixed = {};

    SortWords(SortKey key, DataType type) {
        this.key = key;
        coder = FixedCoder.of(type);
        bytesPerRow = switch (type.lane()) {
            case LONG, BYTES -> 0;
            case DOUBLE -> Long.BYTES;
            case WIDE -> 2 * Long.BYTES;
        };
        flip = key.descending() ? -1 : 0;
    }

    /** What {@link #load} holds. */
    int bytesPerRow() {
        return bytesPerRow;
    }

    void load(Batch batch) {
        column = batch.column(key.column());
        if (!(column instanceof TextColumn)) {
            fixed = coder.encode(column);
        }
    }

    boolean isNull(int row) {
        return column.isNull(row);
    }

    boolean hasNulls() {
        return column.hasNulls();
    }

    boolean nullsFirst() {
        return key.nullsFirst();
    }

    long word(int row, int depth) {
        if (column instanceof TextColumn text) {
            int start = text.start(row) + TEXT_BYTES * depth;
            int left = text.end(row) - start;
            long bytes = Long.reverseBytes(Hashes.word(text.bytes(), start, Math.min(TEXT_BYTES, left)));
            return (bytes | Math.min(TEXT_BYTES + 1, left)) ^ Long.MIN_VALUE ^ flip;
        }
        return fixed[depth].get(row) ^ flip;
    }

    /** Whether values that agree up to and including this word may still differ. */
    boolean continues(long word, int depth) {
        return column instanceof TextColumn ? ((word ^ flip) & 0xFF) > TEXT_BYTES : depth + 1 < fixed.length;
    }

    /** One word that never contradicts the order, NULLs included, though it may tie where the order does not. */
    long rank(int row) {
        if (column.isNull(row)) {
            return key.nullsFirst() ? Long.MIN_VALUE : Long.MAX_VALUE;
        }
        if (fixed.length == 2) {
            long high = fixed[0].get(row);
            return (high == 0 ? fixed[1].get(row) : high < 0 ? Long.MIN_VALUE : Long.MAX_VALUE) ^ flip;
        }
        return word(row, 0);
    }
}
