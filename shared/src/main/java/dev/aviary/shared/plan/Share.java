package dev.aviary.shared.plan;

import java.util.List;

/** Which part of each table a fragment reads. */
public sealed interface Share {
    /** Fixed for the life of a cluster. */
    int OWNER_COUNT = 64;

    /** Whatever these owners hold. */
    record Owners(List<Integer> numbers) implements Share {}

    record OnePartition(long partitionId) implements Share {}

    /** The owner of a partition, a block of partitions or a file. Neighbours go to different owners. */
    static int ownerOf(long tableId, long id) {
        return Math.floorMod(tableId * 37 + id, OWNER_COUNT);
    }
}
