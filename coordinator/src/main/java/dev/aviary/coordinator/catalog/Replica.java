package dev.aviary.coordinator.catalog;

import dev.aviary.shared.catalog.Catalog;
import dev.aviary.shared.catalog.Snapshots;
import dev.aviary.shared.error.AviaryException;
import dev.aviary.shared.error.ErrorCode;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** This node's snapshots: the newest, and those that leases hold. */
final class Replica implements Snapshots {
    private static final Logger LOG = LoggerFactory.getLogger(Replica.class);
    private static final Duration MAX_WAIT = Duration.ofSeconds(30);

    private record Held(Catalog catalog, int leases) {}

    private record Waiter(long version, CompletableFuture<Catalog> reached) {}

    /** Guarded by {@code this}, like the next and every change of {@link #latest}. */
    private final NavigableMap<Long, Held> held = new TreeMap<>();

    private final List<Waiter> waiters = new ArrayList<>();

    /** Held while listeners are called, so that they hear of versions in order. Leases do not wait for it. */
    private final Object announcing = new Object();

    private final List<Consumer<Catalog>> listeners = new CopyOnWriteArrayList<>();
    private volatile Catalog latest;

    Replica(Catalog first) {
        latest = first;
    }

    @Override
    public Catalog latest() {
        return latest;
    }

    @Override
    public synchronized Lease pin() {
        Catalog catalog = latest;
        held.merge(catalog.version(), new Held(catalog, 1), (old, _) -> new Held(catalog, old.leases() + 1));
        AtomicBoolean open = new AtomicBoolean(true);
        return new Lease() {
            @Override
            public Catalog catalog() {
                return catalog;
            }

            @Override
            public void close() {
                if (open.getAndSet(false)) {
                    release(catalog.version());
                }
            }
        };
    }

    @Override
    public Catalog at(long version) {
        Catalog newest = AviaryException.await(reach(version));
        return newest.version() == version ? newest : heldAt(version);
    }

    @Override
    public Subscription onChange(Consumer<Catalog> listener) {
        synchronized (announcing) {
            listeners.add(listener);
            listener.accept(latest);
        }
        return () -> listeners.remove(listener);
    }

    /** The first snapshot of this replica that is no older than the version. */
    synchronized CompletionStage<Catalog> reach(long version) {
        if (latest.version() >= version) {
            return CompletableFuture.completedFuture(latest);
        }
        waiters.removeIf(waiter -> waiter.reached().isDone());
        Waiter waiter = new Waiter(version, new CompletableFuture<>());
        waiters.add(waiter);
        return waiter.reached().orTimeout(MAX_WAIT.toMillis(), TimeUnit.MILLISECONDS);
    }

    /** No lease, open or yet to be taken, holds a version before this. */
    synchronized long oldestNeededVersion() {
        return held.isEmpty() ? latest.version() : held.firstKey();
    }

    /** Makes the catalog the newest, unless it is not newer. */
    void advance(Catalog catalog) {
        synchronized (announcing) {
            if (catalog.version() > latest.version()) {
                List<Waiter> served = publish(catalog);
                listeners.forEach(listener -> announce(listener, catalog));
                served.forEach(waiter -> waiter.reached().complete(catalog));
            }
        }
    }

    private synchronized List<Waiter> publish(Catalog catalog) {
        latest = catalog;
        List<Waiter> served = waiters.stream()
                .filter(waiter -> waiter.version() <= catalog.version())
                .toList();
        waiters.removeIf(waiter -> waiter.version() <= catalog.version());
        return served;
    }

    private static void announce(Consumer<Catalog> listener, Catalog catalog) {
        try {
            listener.accept(catalog);
        } catch (RuntimeException e) {
            LOG.error("A listener to the catalog failed", e);
        }
    }

    private synchronized Catalog heldAt(long version) {
        Held found = held.get(version);
        if (found == null) {
            throw new AviaryException(ErrorCode.UNAVAILABLE, "Snapshot " + version + " is no longer held");
        }
        return found.catalog();
    }

    private synchronized void release(long version) {
        held.computeIfPresent(
                version, (_, old) -> old.leases() == 1 ? null : new Held(old.catalog(), old.leases() - 1));
    }
}
