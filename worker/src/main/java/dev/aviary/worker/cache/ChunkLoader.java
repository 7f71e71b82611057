package dev.aviary.worker.cache;

import dev.aviary.shared.catalog.DataFile;
import dev.aviary.shared.column.BytesColumn;
import dev.aviary.shared.column.Chunk;
import dev.aviary.shared.error.AviaryException;
import dev.aviary.shared.error.ErrorCode;
import dev.aviary.shared.parquet.ChunkReader;
import dev.aviary.shared.parquet.DictionaryMapper;
import dev.aviary.shared.parquet.ParquetColumn;
import dev.aviary.shared.parquet.ParquetFooter;
import dev.aviary.shared.storage.FileStore;
import dev.aviary.shared.storage.ReadableFile;
import dev.aviary.worker.key.NodeDictionary;
import dev.aviary.worker.run.Thresholds;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ArrayBlockingQueue;
import org.jspecify.annotations.Nullable;

/** Reads footers and chunks through the cache. */
public final class ChunkLoader {
    private final FileStore files;
    private final NodeCache cache;
    private final Thresholds thresholds;

    /** Readers keep their scratch buffers, so a few are pooled. */
    private final Queue<ChunkReader> idleReaders;

    private record FooterKey(long relationId, long fileId) implements NodeCache.Key {}

    private record CachedFooter(ParquetFooter footer) implements NodeCache.Entry {
        @Override
        public long retainedBytes() {
            return footer.retainedBytes();
        }
    }

    public ChunkLoader(FileStore files, NodeCache cache, Thresholds thresholds, int threads) {
        this.files = files;
        this.cache = cache;
        this.thresholds = thresholds;
        idleReaders = new ArrayBlockingQueue<>(threads + 1);
    }

    public NodeCache cache() {
        return cache;
    }

    public ParquetFooter footer(long relationId, DataFile file) {
        if (file.problem() != null) {
            throw new AviaryException(ErrorCode.BAD_FILE, file.problem());
        }
        return cache.get(new FooterKey(relationId, file.id()), CachedFooter.class, () -> {
                    try (ReadableFile input = open(file)) {
                        return new CachedFooter(ParquetFooter.read(input));
                    }
                })
                .footer();
    }

    /** Reads a chunk from its file. A small dictionary is swapped for the node's on the way. */
    public Chunk decode(CachedChunk.Key key, DataFile file, ParquetFooter footer, ParquetColumn column) {
        ChunkReader reader = Objects.requireNonNullElseGet(idleReaders.poll(), ChunkReader::new);
        try (ReadableFile input = open(file)) {
            Chunk chunk =
                    reader.read(input, footer, key.rowGroup(), column, key.type(), entries -> share(key, entries));
            boolean _ = idleReaders.offer(reader);
            return chunk;
        }
    }

    private DictionaryMapper.@Nullable Mapping share(CachedChunk.Key key, BytesColumn entries) {
        if (entries.size() > thresholds.sharedEntries()) {
            return null;
        }
        NodeDictionary dictionary = cache.dictionary(key.relationId(), key.columnId());
        int[] codes = Chunks.intern(entries, dictionary);
        return codes == null ? null : new DictionaryMapper.Mapping(dictionary, codes);
    }

    private ReadableFile open(DataFile file) {
        return files.open(file.path(), file.bytes(), file.stamp());
    }
}
