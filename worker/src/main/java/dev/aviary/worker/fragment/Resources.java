package dev.aviary.worker.fragment;

import dev.aviary.shared.catalog.Catalog;
import dev.aviary.shared.storage.FileStore;
import dev.aviary.worker.cache.ChunkLoader;
import dev.aviary.worker.run.MemoryPool;
import dev.aviary.worker.run.Thresholds;
import java.util.function.LongFunction;

/**
 * What a node lends to every fragment.
 *
 * @param catalogAt gives the snapshot of a version that the query has pinned
 */
public record Resources(
        LongFunction<Catalog> catalogAt,
        FileStore files,
        ChunkLoader loader,
        MemoryPool memory,
        Thresholds thresholds,
        int threads) {}
