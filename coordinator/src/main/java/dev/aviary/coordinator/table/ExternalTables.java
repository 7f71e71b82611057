package dev.aviary.coordinator.table;

import dev.aviary.shared.catalog.Catalog;
import dev.aviary.shared.catalog.Change;
import dev.aviary.shared.catalog.Commits;
import dev.aviary.shared.catalog.Snapshots;
import dev.aviary.shared.catalog.Table;
import dev.aviary.shared.storage.FileStore;
import java.nio.file.Path;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Defines external tables, and keeps the listing of each one in the catalog current from its creation to its drop. */
public final class ExternalTables implements AutoCloseable {
    private record Running(TableWatch watch, Thread thread) {}

    private final Snapshots snapshots;
    private final Commits commits;
    private final FileStore store;
    private final Pace pace;
    private final InstantSource clock = InstantSource.system();
    private final TableDefiner definer;

    /** By table id. Changed only under the lock of {@code this}, which also guards the last two fields. */
    private final Map<Long, Running> watches = new ConcurrentHashMap<>();

    private final Snapshots.Subscription subscription;
    private long definitionsVersion = -1;
    private boolean closed;

    private ExternalTables(Snapshots snapshots, Commits commits, FileStore store, Path warehouse, Pace pace) {
        this.snapshots = snapshots;
        this.commits = commits;
        this.store = store;
        this.pace = pace;
        this.definer = new TableDefiner(store, warehouse, clock, pace);
        this.subscription = snapshots.onChange(_ -> matchWatchesToCatalog());
    }

    /** @param warehouse the folder of Aviary's own files, which no external table may share */
    public static ExternalTables start(
            Snapshots snapshots, Commits commits, FileStore store, Path warehouse, Pace pace) {
        return new ExternalTables(snapshots, commits, store, warehouse, pace);
    }

    /** Lists the location and reads its footers, which blocks. The caller commits the change. */
    public Change.CreateTable define(ExternalTableSpec spec) {
        return definer.define(spec);
    }

    /**
     * Lists the table's folder now and commits the difference. Files that were only added are taken at once; removed or
     * replaced ones make it wait until the writer has stood still. For one of Aviary's own tables it does nothing.
     *
     * @return a snapshot with all that was complete on disk at the call, or with the reason why not in the table's
     *     {@code problem}. The stage fails if the table is dropped meanwhile, or an overwrite goes on for too long
     */
    public CompletionStage<Catalog> lookAgain(long tableId) {
        TableWatch watch = watchOf(tableId);
        return watch == null ? CompletableFuture.completedFuture(snapshots.latest()) : watch.lookAgain();
    }

    /**
     * Waits, if it must, until the table's listing is recent enough to query, as it is not just after a restart.
     * Otherwise it costs a few reads of memory.
     *
     * @return whether this value of the table may be used. If not, the newest snapshot has one that may
     */
    public boolean awaitCurrent(Table table) {
        if (table.external() == null) {
            return true;
        }
        TableWatch watch = watchOf(table.id());
        if (watch != null) {
            watch.awaitCurrent();
        }
        return snapshots.latest().relations().get(table.id()) instanceof Table newest
                && newest.commits() == table.commits()
                && Objects.equals(newest.external(), table.external());
    }

    @Override
    public void close() {
        subscription.close();
        synchronized (this) {
            closed = true;
        }
        watches.values().forEach(running -> running.thread().interrupt());
        try {
            for (Running running : watches.values()) {
                running.thread().join();
            }
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
        }
    }

    private @Nullable TableWatch watchOf(long tableId) {
        if (!watches.containsKey(tableId)) {
            // A new table is in the snapshots a moment before their listeners hear of it.
            matchWatchesToCatalog();
        }
        Running running = watches.get(tableId);
        return running == null ? null : running.watch();
    }

    private synchronized void matchWatchesToCatalog() {
        Catalog catalog = snapshots.latest();
        if (catalog.definitionsVersion() == definitionsVersion || closed) {
            return;
        }
        definitionsVersion = catalog.definitionsVersion();
        for (Long tableId : List.copyOf(watches.keySet())) {
            if (!catalog.relations().containsKey(tableId)) {
                Objects.requireNonNull(watches.remove(tableId)).thread().interrupt();
            }
        }
        for (Table table : catalog.all(Table.class)) {
            if (table.external() != null && !watches.containsKey(table.id())) {
                TableWatch watch = new TableWatch(table.id(), snapshots, commits, store, clock, pace);
                watches.put(
                        table.id(),
                        new Running(
                                watch,
                                Thread.ofVirtual()
                                        .name("table-watch-" + table.id())
                                        .start(watch)));
            }
        }
    }
}
