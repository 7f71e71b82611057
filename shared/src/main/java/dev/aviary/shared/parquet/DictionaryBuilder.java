package dev.aviary.shared.parquet;

import dev.aviary.shared.parquet.encoding.ByteSink;
import dev.aviary.shared.parquet.encoding.LittleEndian;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Finds the distinct values of one chunk by their plain bytes, which makes it the same for every type. */
final class DictionaryBuilder {
    private static final long GOLDEN_RATIO = 0x9E37_79B9_7F4A_7C15L;

    private final ByteSink entries = new ByteSink();
    private final int maxEntries;
    private final int[] ends;
    private final int[] firstRows;

    /** Open addressing, at most half full. A slot holds an entry's index plus one. */
    private final int[] slots;

    private int size;

    DictionaryBuilder(int maxEntries) {
        this.maxEntries = maxEntries;
        this.ends = new int[maxEntries + 1];
        this.firstRows = new int[maxEntries];
        this.slots = new int[4 * Integer.highestOneBit(maxEntries | 1)];
    }

    /** The index of each listed row's value, or null if there are too many distinct ones. */
    int @Nullable [] encode(PlainEncoder encoder, int[] rows, int count) {
        int[] indices = new int[count];
        for (int i = 0; i < count; i++) {
            encoder.write(rows[i], entries);
            int slot = slotOfLast();
            if (slots[slot] != 0) {
                entries.truncate(ends[size]);
            } else if (size == maxEntries) {
                return null;
            } else {
                firstRows[size++] = rows[i];
                ends[size] = entries.size();
                slots[slot] = size;
            }
            indices[i] = slots[slot] - 1;
        }
        return indices;
    }

    int size() {
        return size;
    }

    /** The body of the dictionary page. */
    ByteSink entries() {
        return entries;
    }

    /** For each entry, a row that holds it. */
    int[] firstRows() {
        return firstRows;
    }

    /** The slot that has, or is free for, the value that was written after the entries. */
    private int slotOfLast() {
        byte[] bytes = entries.bytes();
        int start = ends[size];
        int end = entries.size();
        long hash = 0;
        for (int at = start; at < end; at += 8) {
            long word = LittleEndian.getLong(bytes, at) & (-1L >>> (8 * Math.max(0, at + 8 - end)));
            hash = (hash ^ word) * GOLDEN_RATIO;
            hash ^= hash >>> 32;
        }
        int mask = slots.length - 1;
        int slot = (int) ((hash * GOLDEN_RATIO) >>> 32) & mask;
        while (slots[slot] != 0 && !Arrays.equals(bytes, ends[slots[slot] - 1], ends[slots[slot]], bytes, start, end)) {
            slot = (slot + 1) & mask;
        }
        return slot;
    }
}
