package dev.aviary.worker.cache;

import dev.aviary.shared.column.Chunk;
import dev.aviary.shared.type.DataType;
import java.util.concurrent.atomic.AtomicLong;

/** A decoded chunk, and how much hashing its text has cost for want of node-wide codes. */
public final class CachedChunk implements NodeCache.Entry {
    private final Chunk chunk;
    private final AtomicLong rowsHashed = new AtomicLong();

    /** The type is part of the key because a chunk is decoded as its table declares it. */
    public record Key(long relationId, long fileId, int rowGroup, int columnId, DataType type)
            implements NodeCache.Key {}

    public CachedChunk(Chunk chunk) {
        this.chunk = chunk;
    }

    public Chunk chunk() {
        return chunk;
    }

    /** Notes that more rows are about to be grouped by this text, and returns the total so far. */
    public long addRowsHashed(int rows) {
        return rowsHashed.addAndGet(rows);
    }

    @Override
    public long retainedBytes() {
        return chunk.retainedBytes();
    }
}
