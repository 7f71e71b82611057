package dev.aviary.shared.function.kernel;

import dev.aviary.shared.column.BytesColumn;
import dev.aviary.shared.column.Dictionary;
import dev.aviary.shared.column.DictionaryColumn;
import dev.aviary.shared.column.LongColumn;
import dev.aviary.shared.column.TextColumn;
import java.util.Arrays;

/** A dictionary without repeats, so that equal results share a code. */
public final class TextInterner {
    private final Dictionary dictionary = new Dictionary();

    /** Open addressing, at most half full. Each bucket holds one more than a code, or zero. */
    private int[] buckets = new int[16];

    /** Appends each row's code to {@code codes}, where a NULL stays NULL. */
    public void addAll(TextColumn text, LongColumn codes) {
        for (int row = 0; row < text.size(); row++) {
            // Text under a NULL is not added, but its code must still name an entry.
            int end = text.isNull(row) ? text.start(row) : text.end(row);
            boolean placeholder =
                    text.isNull(row) && dictionary.pendingEntries().size() > 0;
            codes.append(placeholder ? 0 : add(text.bytes(), text.start(row), end));
            if (text.isNull(row)) {
                codes.setNull(codes.size() - 1);
            }
        }
        dictionary.publish();
    }

    /** Fills a text column from codes, which must be valid under a NULL too. */
    public DictionaryColumn decode(LongColumn codes, DictionaryColumn result) {
        int rows = codes.size();
        long[] from = codes.values();
        int[] to = result.reset(rows, dictionary);
        for (int row = 0; row < rows; row++) {
            to[row] = (int) from[row];
        }
        result.addNulls(codes);
        return result;
    }

    public long retainedBytes() {
        return dictionary.pendingEntries().retainedBytes() + 4L * buckets.length;
    }

    private int add(byte[] bytes, int start, int end) {
        int bucket = find(bytes, start, end);
        if (buckets[bucket] != 0) {
            return buckets[bucket] - 1;
        }
        int code = dictionary.add(bytes, start, end);
        buckets[bucket] = code + 1;
        if (2 * code >= buckets.length) {
            grow();
        }
        return code;
    }

    /** The bucket that holds the text, or the free one where it belongs. */
    private int find(byte[] bytes, int start, int end) {
        int hash = 0;
        for (int i = start; i < end; i++) {
            hash = (hash ^ bytes[i]) * 0x9E3779B1;
        }
        BytesColumn entries = dictionary.pendingEntries();
        int bucket = hash >>> Integer.numberOfLeadingZeros(buckets.length - 1);
        while (buckets[bucket] != 0) {
            int code = buckets[bucket] - 1;
            if (Arrays.equals(bytes, start, end, entries.bytes(), entries.start(code), entries.end(code))) {
                break;
            }
            bucket = (bucket + 1) & (buckets.length - 1);
        }
        return bucket;
    }

    private void grow() {
        BytesColumn entries = dictionary.pendingEntries();
        buckets = new int[2 * buckets.length];
        for (int code = 0; code < entries.size(); code++) {
            buckets[find(entries.bytes(), entries.start(code), entries.end(code))] = code + 1;
        }
    }
}
