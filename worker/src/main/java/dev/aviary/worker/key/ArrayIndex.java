package dev.aviary.worker.key;

import dev.aviary.shared.column.Batch;
import dev.aviary.shared.column.LongColumn;
import java.util.List;

/** For a small key space: the packed key is an index, and nothing is hashed. */
final class ArrayIndex extends GroupIndex {
    private final KeySpace space;
    private final long[] packed = new long[Batch.MAX_ROWS];
    private final int[] idPlusOne;

    ArrayIndex(KeySpace space) {
        this.space = space;
        idPlusOne = new int[(int) space.size()];
    }

    @Override
    void lookUp(List<LongColumn> words, int rows, int[] ids) {
        space.pack(words, rows, packed);
        if (!gather(rows, ids)) {
            startGroups(rows, ids);
        }
    }

    /** Free of branches, so that its cache misses overlap. Returns whether every row had a group. */
    private boolean gather(int rows, int[] ids) {
        int[] table = idPlusOne;
        long[] keys = packed;
        int any = 0;
        for (int row = 0; row < rows; row++) {
            int id = table[(int) keys[row]] - 1;
            ids[row] = id;
            any |= id;
        }
        return any >= 0;
    }

    private void startGroups(int rows, int[] ids) {
        for (int row = 0; row < rows; row++) {
            if (ids[row] < 0) {
                int slot = (int) packed[row];
                if (idPlusOne[slot] == 0) {
                    idPlusOne[slot] = startGroup(row) + 1;
                }
                ids[row] = idPlusOne[slot] - 1;
            }
        }
    }

    @Override
    long retainedBytes() {
        return 4L * idPlusOne.length;
    }
}
