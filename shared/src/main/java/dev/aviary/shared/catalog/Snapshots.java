package dev.aviary.shared.catalog;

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

    interface Lease extends AutoCloseable {
        Catalog catalog();

        @Override
        void close();
    }
}
