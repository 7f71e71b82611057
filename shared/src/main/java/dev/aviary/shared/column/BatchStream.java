package dev.aviary.shared.column;

import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Batches, pulled one at a time by one thread. */
public interface BatchStream extends AutoCloseable {
    /**
     * Waits for the next batch, which is never empty and is valid until the next call.
     *
     * @return null at the end
     * @throws dev.aviary.shared.error.AviaryException if the work behind the stream failed or was cancelled
     */
    @Nullable
    Batch next();

    /** Stops the work behind the stream and frees what it holds. */
    @Override
    default void close() {}

    static BatchStream of(List<Batch> batches) {
        Iterator<Batch> rest =
                batches.stream().filter(batch -> batch.rows() > 0).iterator();
        return () -> rest.hasNext() ? rest.next() : null;
    }
}
