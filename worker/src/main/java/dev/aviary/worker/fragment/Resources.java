package dev.aviary.worker.fragment;

import dev.aviary.shared.catalog.Snapshots;
import dev.aviary.shared.storage.FileStore;
import dev.aviary.worker.cache.ChunkLoader;
import dev.aviary.worker.run.MemoryPool;
import dev.aviary.worker.run.Thresholds;

/** What a node lends to every fragment. */
public record Resources(
        Snapshots snapshots,
        FileStore files,
        ChunkLoader loader,
        MemoryPool memory,
        Thresholds thresholds,
        int threads) {}
