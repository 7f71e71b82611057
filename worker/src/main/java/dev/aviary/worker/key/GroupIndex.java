package dev.aviary.worker.key;

import dev.aviary.shared.column.Batch;
import dev.aviary.shared.column.LongColumn;
import java.util.List;

/** Maps keys to group ids, which count up from 0 in the order that keys first appear. */
abstract sealed class GroupIndex permits ArrayIndex, PackedIndex, WordsIndex {
    /** The rows of the last batch that started a group. */
    final int[] newRows = new int[Batch.MAX_ROWS];

    int newCount;
    int groups;

    final void assign(List<LongColumn> words, int rows, int[] ids) {
        newCount = 0;
        lookUp(words, rows, ids);
    }

    abstract void lookUp(List<LongColumn> words, int rows, int[] ids);

    abstract long retainedBytes();

    final int startGroup(int row) {
        newRows[newCount++] = row;
        return groups++;
    }
}
