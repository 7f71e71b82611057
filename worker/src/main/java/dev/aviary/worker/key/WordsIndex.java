package dev.aviary.worker.key;

import dev.aviary.shared.column.Batch;
import dev.aviary.shared.column.Bits;
import dev.aviary.shared.column.LongColumn;
import java.util.Arrays;
import java.util.List;

/**
 * For any keys. A key is its words, with 0 for a NULL, and then a bit for each that is NULL. Keys lie end to end by group
 * id, and the table's slots are {@code hash << 32 | group id + 1}.
 */
final class WordsIndex extends GroupIndex {
    private final int width;
    private final long[] batchKeys;
    private final int[] hashes = new int[Batch.MAX_ROWS];
    private long[] keys;
    private long[] slots = new long[64];

    WordsIndex(int words) {
        width = words + Bits.words(words);
        batchKeys = new long[width * Batch.MAX_ROWS];
        keys = new long[width * 64];
    }

    @Override
    void lookUp(List<LongColumn> words, int rows, int[] ids) {
        layOut(words, rows);
        for (int row = 0; row < rows; row++) {
            long hash = 0;
            for (int at = row * width; at < (row + 1) * width; at++) {
                hash = Hashes.combine(hash, batchKeys[at]);
            }
            hashes[row] = (int) hash;
        }
        for (int row = 0; row < rows; row++) {
            ids[row] = findOrAdd(row, hashes[row]);
        }
    }

    private void layOut(List<LongColumn> words, int rows) {
        Arrays.fill(batchKeys, 0, rows * width, 0);
        for (int w = 0; w < words.size(); w++) {
            LongColumn word = words.get(w);
            for (int row = 0; row < rows; row++) {
                if (word.isNull(row)) {
                    batchKeys[row * width + words.size() + (w >>> 6)] |= 1L << w;
                } else {
                    batchKeys[row * width + w] = word.get(row);
                }
            }
        }
    }

    private int findOrAdd(int row, int hash) {
        int mask = slots.length - 1;
        int slot = hash & mask;
        for (; slots[slot] != 0; slot = (slot + 1) & mask) {
            int id = (int) slots[slot] - 1;
            if ((int) (slots[slot] >> 32) == hash
                    && Arrays.equals(keys, id * width, (id + 1) * width, batchKeys, row * width, (row + 1) * width)) {
                return id;
            }
        }
        int id = startGroup(row);
        if (id * width == keys.length) {
            keys = Arrays.copyOf(keys, Math.multiplyExact(keys.length, 2));
        }
        System.arraycopy(batchKeys, row * width, keys, id * width, width);
        slots[slot] = (long) hash << 32 | (id + 1);
        if (2 * groups > slots.length) {
            slots = HashSlots.doubled(slots);
        }
        return id;
    }

    @Override
    long retainedBytes() {
        return 8L * (slots.length + keys.length + batchKeys.length);
    }
}
