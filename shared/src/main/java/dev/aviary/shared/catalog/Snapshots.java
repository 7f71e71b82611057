package dev.aviary.shared.catalog;

import java.util.function.Consumer;

/** A node's replica of the catalog. */
public interface Snapshots {
    /** The newest snapshot, which has every commit acknowledged so far. Its files may be deleted once it is old. */
    Catalog latest();

    /** Pins the newest snapshot: it stays readable by version, and its files stay, until the lease is closed. */
    Lease pin();

    /**
     * A version that some lease holds. Waits if this replica has not reached it yet.
     *
     * @throws dev.aviary.shared.error.AviaryException if the version is no longer held
     */
    Catalog at(long version);

    /**
     * Calls the listener with the newest snapshot now, and with each newer one, in order and one at a time. Versions
     * may be skipped. Commits wait for listeners, so a listener must not block: it tells an actor, or sets a flag.
     */
    Subscription onChange(Consumer<Catalog> listener);

    interface Subscription extends AutoCloseable {
        @Override
        void close();
    }

    interface Lease extends AutoCloseable {
        Catalog catalog();

        @Override
        void close();
    }
}
