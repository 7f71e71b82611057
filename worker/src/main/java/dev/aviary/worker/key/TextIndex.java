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
 *
 * <p>Any threads may {@link #find} while one adds. They follow only slots whose entries were published before they began.
 */
final class TextIndex {
    static final int MISSING = -1;

    /** Below this size the table and its text stay in cache. */
    private static final int CACHED_ENTRIES = 1 << 14;

    private static final int ROWS_PER_PASS = 256;

    private final Dictionary dictionary;
    private volatile long[] slots = new long[64];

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

    /** Looks up rows among the published entries, giving code 0 to a NULL, and returns how many are {@link #MISSING}. */
    int find(TextColumn text, int[] hashes, int[] codes) {
        BytesColumn entries = dictionary.entries();
        long[] table = slots;
        int missing = 0;
        for (int from = 0; from < text.size(); from += ROWS_PER_PASS) {
            int to = Math.min(text.size(), from + ROWS_PER_PASS);
            if (entries.size() > CACHED_ENTRIES) {
                warm(table, entries, hashes, codes, from, to);
            }
            for (int row = from; row < to; row++) {
                codes[row] = text.isNull(row) ? 0 : Math.max(MISSING, probe(table, entries, text, row, hashes[row]));
                missing += codes[row] >>> 31;
            }
        }
        return missing;
    }

    /** The row's code, new if need be. The caller publishes the dictionary. */
    int add(TextColumn text, int row, int hash) {
        long[] table = slots;
        int found = probe(table, dictionary.pendingEntries(), text, row, hash);
        if (found >= 0) {
            return found;
        }
        int code = dictionary.add(text.bytes(), text.start(row), text.end(row));
        table[~found] = (long) hash << 32 | (code + 1);
        if (code >= table.length / 8 * 5) {
            slots = HashSlots.doubled(table);
        }
        return code;
    }

    private void warm(long[] table, BytesColumn entries, int[] hashes, int[] scratch, int from, int to) {
        int mask = table.length - 1;
        int[] offsets = entries.offsets();
        byte[] bytes = entries.bytes();
        for (int row = from; row < to; row++) {
            scratch[row] = (int) table[hashes[row] & mask];
        }
        for (int row = from; row < to; row++) {
            scratch[row] = Math.clamp(firstCandidate(table, hashes[row]) - 1, 0, entries.size() - 1);
        }
        // Both ends each time, since a pair of offsets or a string may cross into the next cache line.
        long sum = 0;
        for (int row = from; row < to; row++) {
            sum += offsets[scratch[row]] + offsets[scratch[row] + 1];
        }
        int lastByte = offsets[entries.size()] - 1;
        for (int row = from; row < to; row++) {
            sum += bytes[Math.min(lastByte, offsets[scratch[row]])]
                    + bytes[Math.min(lastByte, offsets[scratch[row] + 1])];
        }
        if (sum == Long.MIN_VALUE) {
            touched = sum;
        }
    }

    /** One more than the first code that has this hash; 0 if none has. */
    private static int firstCandidate(long[] table, int hash) {
        for (int slot = hash; ; slot++) {
            long entry = table[slot & (table.length - 1)];
            if (entry == 0 || (int) (entry >> 32) == hash) {
                return (int) entry;
            }
        }
    }

    /** The row's code, or the complement of the empty slot where it belongs. */
    private static int probe(long[] table, BytesColumn entries, TextColumn text, int row, int hash) {
        int mask = table.length - 1;
        for (int slot = hash & mask; ; slot = (slot + 1) & mask) {
            long entry = table[slot];
            int code = (int) entry - 1;
            if (entry == 0) {
                return ~slot;
            }
            if ((int) (entry >> 32) == hash && code < entries.size() && same(text, row, entries, code)) {
                return code;
            }
        }
    }

    private static boolean same(TextColumn text, int row, BytesColumn entries, int code) {
        int start = text.start(row);
        int length = text.end(row) - start;
        int other = entries.start(code);
        if (length != entries.end(code) - other) {
            return false;
        }
        // Most keys are short, and two words compare far quicker than a call does.
        if (length > 2 * Long.BYTES) {
            return Arrays.equals(text.bytes(), start, start + length, entries.bytes(), other, other + length);
        }
        int word = Math.min(Long.BYTES, length);
        int tail = length - word;
        return Hashes.word(text.bytes(), start, word) == Hashes.word(entries.bytes(), other, word)
                && Hashes.word(text.bytes(), start + tail, word) == Hashes.word(entries.bytes(), other + tail, word);
    }
}
