package dev.aviary.shared.parquet;

import org.apache.parquet.format.CompressionCodec;
import org.jspecify.annotations.Nullable;

/** Where the pages of one column of one row group lie, and the plain bytes of its statistics, if they can be trusted. */
record StoredChunk(
        long start,
        long bytes,
        long uncompressedBytes,
        CompressionCodec codec,
        boolean allNull,
        @Nullable ChunkBounds bounds) {
    long retainedBytes() {
        return 56 + (bounds == null ? 0 : bounds.retainedBytes());
    }
}
