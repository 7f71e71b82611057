package dev.aviary.worker.run;

/**
 * Where the engine changes strategy. None of these changes an answer.
 *
 * @param rowsPerThread a scan takes another thread for each this many rows
 * @param arraySlots the largest key space that is grouped through an array and not a hash table
 * @param hashedEntries how many hashed groups a thread holds before it hands them on, so that they fit its cache
 * @param radixRows a merge of more rows of states than this splits them by hash into buckets
 * @param bitmapGroups the most groups whose distinct values are kept as bitmaps
 * @param sharedEntries a row group's dictionary joins the node's as it is decoded, if it has no more entries than this
 * @param blockPartitions how many partitions' states are rolled up together
 * @param sortBufferRows a top-N sorts and trims its rows when it has twice N, and at least this many more than N
 * @param writeBufferRows how many rows of a partition are gathered before they go to its file
 */
public record Thresholds(
        int rowsPerThread,
        int arraySlots,
        int hashedEntries,
        int radixRows,
        int bitmapGroups,
        int sharedEntries,
        int blockPartitions,
        int sortBufferRows,
        int writeBufferRows) {
    public static final Thresholds DEFAULT =
            new Thresholds(100_000, 1 << 25, 1 << 18, 1 << 16, 4096, 4096, 64, 8, 122_880);

    /** So low that a hundred rows take every path that is meant for millions. */
    public static final Thresholds TINY = new Thresholds(4, 24, 6, 8, 3, 3, 2, 2, 5);
}
