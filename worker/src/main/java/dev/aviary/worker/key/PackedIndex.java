package dev.aviary.worker.key;

import dev.aviary.shared.column.Batch;
import dev.aviary.shared.column.LongColumn;
import java.util.List;

/** For keys that pack into a long: an open-addressed table of pairs, {@code [key + 1, group id]}, with 0 for empty. */
final class PackedIndex extends GroupIndex {
    private final KeySpace space;
    private final long[] packed = new long[Batch.MAX_ROWS];
    private final int[] missed = new int[Batch.MAX_ROWS];
    private long[] table = new long[2 * 64];

    PackedIndex(KeySpace space) {
        this.space = space;
    }

    @Override
    void lookUp(List<LongColumn> words, int rows, int[] ids) {
        space.pack(words, rows, packed);
        int misses = tryFirstSlots(rows, ids);
        for (int i = 0; i < misses; i++) {
            int row = missed[i];
            long key = packed[row] + 1;
            int slot = probe(table, key);
            if (table[slot] != 0) {
                ids[row] = (int) table[slot + 1];
                continue;
            }
            ids[row] = startGroup(row);
            table[slot] = key;
            table[slot + 1] = ids[row];
            if (4L * groups > table.length) {
                grow();
            }
        }
    }

    /** Settles the rows whose key is in its first slot, without a branch, and lists the others. */
    private int tryFirstSlots(int rows, int[] ids) {
        long[] pairs = table;
        int misses = 0;
        for (int row = 0; row < rows; row++) {
            long key = packed[row] + 1;
            int slot = firstSlot(pairs, key);
            ids[row] = (int) pairs[slot + 1];
            missed[misses] = row;
            // Keys are positive, so the negated difference in bits has its sign set exactly when they differ.
            misses += (int) (-(pairs[slot] ^ key) >>> 63);
        }
        return misses;
    }

    private static int firstSlot(long[] pairs, long key) {
        return (int) Hashes.combine(0, key) & (pairs.length - 2);
    }

    private static int probe(long[] pairs, long key) {
        int slot = firstSlot(pairs, key);
        while (pairs[slot] != 0 && pairs[slot] != key) {
            slot = (slot + 2) & (pairs.length - 2);
        }
        return slot;
    }

    private void grow() {
        long[] old = table;
        table = new long[Math.multiplyExact(old.length, 2)];
        for (int from = 0; from < old.length; from += 2) {
            if (old[from] != 0) {
                int slot = probe(table, old[from]);
                table[slot] = old[from];
                table[slot + 1] = old[from + 1];
            }
        }
    }

    @Override
    long retainedBytes() {
        return 8L * table.length;
    }
}
