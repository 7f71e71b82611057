package dev.aviary.worker;

import dev.aviary.worker.run.Thresholds;

/**
 * @param cacheBytes for decoded columns, dictionaries, footers and roll-ups
 * @param queryBytes for all running fragments together
 */
public record WorkerConfig(long cacheBytes, long queryBytes, int threads, Thresholds thresholds) {
    public WorkerConfig(long cacheBytes, long queryBytes, int threads) {
        this(cacheBytes, queryBytes, threads, Thresholds.DEFAULT);
    }
}
