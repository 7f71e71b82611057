package dev.aviary.worker.key;

import dev.aviary.shared.column.BytesColumn;
import dev.aviary.shared.column.Dictionary;
import dev.aviary.shared.column.TextColumn;
import java.util.Arrays;

/**
 * Finds a dictionary's codes by their text, and adds what is missing.
 *
 * <p>An open-addressed table whose slots are {@code hash << 32 | code + 1}. A large one misses the cache three times for
 * each string: slot, offset and bytes. So a batch is looked up in passes, each a loop of independent loads that the
 * processor overlaps, and only then probed row by row.
 */
final class TextIndex {
    static final int MISSING = -1;

    /** Below this size the table and its text stay in cache. */
    private static final int CACHED_ENTRIES = 1 << 14;

    private static final int ROWS_PER_PASS = 256;

    private final Dictionary dictionary;
    private long[] slots = new long[64];

    @SuppressWarnings("unused") // Written so that the compiler keeps the loads that warm the cache.
    private long touched;

    TextIndex(Dictionary dictionary) {
        this.dictionary = dictionary;
    }

    int size() {
        return dictionary.pendingEntries().size();
    }

    long retainedBytes() {
        return 8L * slots.length + dictionary.pendingEntries().retainedBytes();
    }

    static void hash(TextColumn text, int[] hashes) {
        byte[] bytes = text.bytes();
        for (int row = 0; row < text.size(); row++) {
            hashes[row] = Hashes.ofText(bytes, text.start(row), text.end(row));
        }
    }

    /** Looks up each row, giving code 0 to a NULL, and returns how many are {@link #MISSING}. Changes nothing. */
    int find(TextColumn text, int[] hashes, int[] codes) {
        int missing = 0;
        for (int from = 0; from < text.size(); from += ROWS_PER_PASS) {
            int to = Math.min(text.size(), from + ROWS_PER_PASS);
            if (size() > CACHED_ENTRIES) {
                warm(hashes, codes, from, to);
            }
            for (int row = from; row < to; row++) {
                codes[row] = text.isNull(row) ? 0 : (int) slots[probe(text, row, hashes[row])] - 1;
                missing += codes[row] >>> 31;
            }
        }
        return missing;
    }

    /** The row's code, new if need be. The caller publishes the dictionary. */
    int add(TextColumn text, int row, int hash) {
        int slot = probe(text, row, hash);
        if (slots[slot] != 0) {
            return (int) slots[slot] - 1;
        }
        int code = dictionary.add(text.bytes(), text.start(row), text.end(row));
        slots[slot] = (long) hash << 32 | (code + 1);
        if (code >= slots.length / 8 * 5) {
            slots = HashSlots.doubled(slots);
        }
        return code;
    }

    private void warm(int[] hashes, int[] scratch, int from, int to) {
        long[] table = slots;
        int[] offsets = dictionary.pendingEntries().offsets();
        byte[] bytes = dictionary.pendingEntries().bytes();
        for (int row = from; row < to; row++) {
            scratch[row] = (int) table[hashes[row] & (table.length - 1)];
        }
        for (int row = from; row < to; row++) {
            scratch[row] = offsets[scratch[row]];
        }
        long sum = 0;
        for (int row = from; row < to; row++) {
            sum += bytes[Math.max(0, scratch[row] - 1)];
        }
        if (sum == Long.MIN_VALUE) {
            touched = sum;
        }
    }

    /** The slot that holds the row's text, or the empty one where it belongs. */
    private int probe(TextColumn text, int row, int hash) {
        BytesColumn entries = dictionary.pendingEntries();
        int mask = slots.length - 1;
        for (int slot = hash & mask; ; slot = (slot + 1) & mask) {
            long entry = slots[slot];
            if (entry == 0 || ((int) (entry >> 32) == hash && same(text, row, entries, (int) entry - 1))) {
                return slot;
            }
        }
    }

    private static boolean same(TextColumn text, int row, BytesColumn entries, int code) {
        return Arrays.equals(
                text.bytes(), text.start(row), text.end(row), entries.bytes(), entries.start(code), entries.end(code));
    }
}
