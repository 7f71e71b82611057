package dev.aviary.shared.catalog;

import java.util.List;

/**
 * A view's aggregate states for one base partition, and the record of exactly what they cover.
 *
 * @param definition the fingerprint of the expanded definition: table id, column ids, expressions and time zone
 * @param coveredFileIds the base files whose rows are in the states
 * @param file holds the states of many partitions; these are {@code rowGroups} row groups from {@code firstRowGroup}
 * @param requestId the refresh request that built them
 */
public record PartitionStates(
        long partitionId,
        String definition,
        List<Long> coveredFileIds,
        DataFile file,
        int firstRowGroup,
        int rowGroups,
        long rows,
        String requestId) {
    PartitionStates withFile(DataFile newFile) {
        return new PartitionStates(
                partitionId, definition, coveredFileIds, newFile, firstRowGroup, rowGroups, rows, requestId);
    }
}
