package dev.aviary.worker.aggregate;

import dev.aviary.shared.column.Batch;
import java.util.Arrays;

/** The group of each row of one batch. */
final class Groups {
    final int[] ids = new int[Batch.MAX_ROWS];
    int rows;

    /** Every row is in group {@code ids[0]}, and the other ids are not written. */
    boolean uniform;

    /** How many groups there are so far. */
    int count;

    /** The ids of all rows, for code that has no shortcut for a uniform batch. */
    int[] each() {
        if (uniform) {
            Arrays.fill(ids, 1, rows, ids[0]);
        }
        return ids;
    }
}
