package dev.aviary.worker;

import dev.aviary.shared.catalog.Catalog;
import dev.aviary.shared.catalog.Snapshots;
import dev.aviary.shared.protocol.RootRunner;
import dev.aviary.shared.protocol.WorkerCommand;
import dev.aviary.shared.storage.FileStore;
import dev.aviary.worker.cache.ChunkLoader;
import dev.aviary.worker.cache.NodeCache;
import dev.aviary.worker.fragment.FragmentRunner;
import dev.aviary.worker.fragment.Resources;
import dev.aviary.worker.run.MemoryPool;
import org.apache.pekko.actor.typed.ActorSystem;
import org.apache.pekko.cluster.sharding.typed.javadsl.ClusterSharding;
import org.apache.pekko.cluster.sharding.typed.javadsl.Entity;
import org.apache.pekko.cluster.typed.Cluster;

/** This node's part in the worker role: its engine, its cache, and its region of the sharded workers. */
public final class Workers implements AutoCloseable {
    private final FragmentRunner runner;
    private final NodeCache cache;
    private final MemoryPool memory;
    private final Snapshots.Subscription subscription;
    private long definitionsVersion;

    private Workers(Snapshots snapshots, FileStore files, WorkerConfig config) {
        cache = new NodeCache(config.cacheBytes());
        memory = new MemoryPool(config.queryBytes());
        ChunkLoader loader = new ChunkLoader(files, cache, config.thresholds(), config.threads());
        runner = new FragmentRunner(
                new Resources(snapshots::at, files, loader, memory, config.thresholds(), config.threads()));
        subscription = snapshots.onChange(this::forgetDropped);
    }

    public static Workers start(ActorSystem<?> system, Snapshots snapshots, FileStore files, WorkerConfig config) {
        Workers workers = new Workers(snapshots, files, config);
        String node = Cluster.get(system).selfMember().address().toString();
        ClusterSharding.get(system).init(Entity.of(WorkerCommand.ENTITY, _ -> Worker.create(workers.runner, node)));
        return workers;
    }

    public RootRunner rootRunner() {
        return runner;
    }

    public int runningQueries() {
        return runner.runningQueries();
    }

    public long cachedBytes() {
        return cache.usedBytes();
    }

    /** What running fragments hold. */
    public long queryBytes() {
        return memory.usedBytes();
    }

    @Override
    public void close() {
        subscription.close();
        runner.close();
    }

    private void forgetDropped(Catalog catalog) {
        if (catalog.definitionsVersion() != definitionsVersion) {
            definitionsVersion = catalog.definitionsVersion();
            Thread.startVirtualThread(() -> cache.forget(
                    id -> id < catalog.nextId() && !catalog.relations().containsKey(id)));
        }
    }
}
