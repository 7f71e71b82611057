package dev.aviary.worker.key;

import dev.aviary.shared.column.Batch;
import dev.aviary.shared.column.LongColumn;
import dev.aviary.shared.type.DataType;
import dev.aviary.worker.run.RowBuffer;
import dev.aviary.worker.run.Streams;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;

/**
 * Gives each distinct row of keys a dense id, and keeps the keys as they first appeared.
 *
 * <p>Keys become words, and words a single number while their ranges allow. The cheapest index that fits is used: an
 * array, a table of packed keys, or a table of words. When a batch does not fit, the index is built again from the kept
 * keys. Ids stay as they were, so accumulators never notice.
 */
public final class GroupTable {
    private final KeyCoder[] coders;
    private final long arraySlots;
    private final KeySpace space = new KeySpace();
    private final RowBuffer keys = new RowBuffer();
    private final List<LongColumn> words = new ArrayList<>();
    private GroupIndex index = new ArrayIndex(space);
    private boolean uniform;

    /** @param arraySlots the largest key space that is worth an array */
    public GroupTable(List<DataType> types, long arraySlots) {
        coders = types.stream().map(KeyCoder::of).toArray(KeyCoder[]::new);
        this.arraySlots = arraySlots;
    }

    /** Writes the group of each row of keys. If {@link #uniform()} turns out true, only the first is written. */
    public void assign(Batch batch, int[] ids) {
        encode(batch);
        uniform = true;
        for (LongColumn word : words) {
            uniform = uniform && oneValue(word);
        }
        int rows = uniform ? 1 : batch.rows();
        if (!words.isEmpty() && space.admit(words, rows)) {
            rebuild(ids);
            encode(batch);
        }
        index.assign(words, rows, ids);
        if (index.newCount > 0) {
            keys.append(batch, index.newRows, index.newCount);
        }
    }

    /** Like {@link #assign}, but always writes every row's group. */
    public void assignEach(Batch batch, int[] ids) {
        assign(batch, ids);
        if (uniform) {
            Arrays.fill(ids, 1, batch.rows(), ids[0]);
        }
    }

    /** Whether the last batch was all one group, as is common when the keys are partition columns or times in order. */
    public boolean uniform() {
        return uniform;
    }

    public int size() {
        return keys.rows();
    }

    /** How many groups are found by hashing, which is slow once they outgrow the processor's cache. */
    public int hashedEntries() {
        return index instanceof ArrayIndex ? 0 : size();
    }

    /** The keys, by group id. */
    public RowBuffer keys() {
        return keys;
    }

    public long retainedBytes() {
        long bytes = index.retainedBytes() + keys.retainedBytes();
        for (KeyCoder coder : coders) {
            bytes += coder.retainedBytes();
        }
        return bytes;
    }

    private static boolean oneValue(LongColumn word) {
        long[] values = word.values();
        int rows = word.size();
        if (word.constant() || word.hasNulls() || values[0] != values[rows - 1] || values[0] != values[rows / 2]) {
            return word.constant();
        }
        // Each value equals the next.
        return Arrays.equals(values, 0, rows - 1, values, 1, rows);
    }

    private void encode(Batch batch) {
        words.clear();
        for (int c = 0; c < coders.length; c++) {
            Collections.addAll(words, coders[c].encode(batch.column(c)));
        }
    }

    private void rebuild(int[] scratch) {
        if (space.size() == KeySpace.UNPACKABLE) {
            index = new WordsIndex(words.size());
        } else {
            index = space.size() <= arraySlots ? new ArrayIndex(space) : new PackedIndex(space);
        }
        Streams.forEach(keys.stream(), kept -> {
            encode(kept);
            index.assign(words, kept.rows(), scratch);
        });
    }
}
