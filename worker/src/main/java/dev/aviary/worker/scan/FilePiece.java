package dev.aviary.worker.scan;

import dev.aviary.shared.catalog.DataFile;
import dev.aviary.shared.catalog.PartitionStates;
import dev.aviary.shared.column.Chunk;
import dev.aviary.shared.expr.Expr;
import dev.aviary.shared.parquet.ParquetColumn;
import dev.aviary.shared.parquet.ParquetFooter;
import dev.aviary.shared.parquet.ValueRange;
import dev.aviary.shared.plan.StepProfile;
import dev.aviary.worker.cache.CachedChunk;
import dev.aviary.worker.cache.Chunks;
import dev.aviary.worker.cache.NodeCache;
import dev.aviary.worker.key.NodeDictionary;
import dev.aviary.worker.run.Run;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** A file of one partition, or the row groups of a shared file that hold one partition's states. */
final class FilePiece implements Piece {
    /** The decoder's indices, twice, and the widest element. Its pages and their values come on top. */
    private static final long DECODING_BYTES_PER_ROW = 16;

    private final FileSet files;
    private final int partition;
    private final DataFile file;
    private final @Nullable PartitionStates states;
    private final AtomicInteger claimed = new AtomicInteger();
    private volatile @Nullable ParquetFooter footer;

    private FilePiece(FileSet files, int partition, DataFile file, @Nullable PartitionStates states) {
        this.files = files;
        this.partition = partition;
        this.file = file;
        this.states = states;
    }

    static Piece whole(FileSet files, int partitionOrdinal, DataFile file) {
        return new FilePiece(files, partitionOrdinal, file, null);
    }

    static Piece of(FileSet files, int partitionOrdinal, PartitionStates states) {
        return new FilePiece(files, partitionOrdinal, states.file(), states);
    }

    @Override
    public long estimatedRows() {
        return states == null ? file.rows() : states.rows();
    }

    @Override
    public @Nullable RowGroup claim(boolean backwards, Run.Reservation memory) {
        int next = claimed.getAndIncrement();
        int count = states == null ? footer().rowGroups() : states.rowGroups();
        int first = states == null ? 0 : states.firstRowGroup();
        return next < count ? new FileRowGroup(first + (backwards ? count - 1 - next : next), memory) : null;
    }

    private ParquetFooter footer() {
        ParquetFooter known = footer;
        if (known == null) {
            known = files.loader().footer(files.relationId(), file);
            footer = known;
        }
        return known;
    }

    private final class FileRowGroup implements RowGroup {
        private final int index;

        /** Holds what this row group has loaded, which the cache may not. */
        private final Map<Integer, CachedChunk> loaded = new HashMap<>();

        private final Run.Reservation memory;
        private long decodedBytes;

        FileRowGroup(int index, Run.Reservation memory) {
            this.index = index;
            this.memory = memory;
        }

        @Override
        public int rows() {
            return footer().rows(index);
        }

        @Override
        public Chunk chunk(Expr.ColumnRef column) {
            return load(column).chunk();
        }

        /**
         * Moves text onto the node's dictionary once half as many rows have been hashed as that would take. So a query
         * that groups few of the rows does not pay for all of them, and no chunk is hashed much more than once.
         */
        @Override
        public Chunk keyChunk(Expr.ColumnRef column, int selectedRows) {
            CachedChunk cached = load(column);
            if (!files.keepChunks()
                    || !Chunks.hasOwnText(cached.chunk())
                    || cached.addRowsHashed(selectedRows) < rows() / 2) {
                return cached.chunk();
            }
            NodeCache cache = files.loader().cache();
            NodeDictionary dictionary = cache.dictionary(files.relationId(), column.index());
            Chunk recoded = dictionary.closed() ? null : Chunks.recode(cached.chunk(), dictionary);
            if (recoded == null) {
                return cached.chunk();
            }
            cache.put(keyOf(column), new CachedChunk(recoded));
            return recoded;
        }

        @Override
        public @Nullable ValueRange bounds(Expr.ColumnRef column) {
            ParquetColumn stored =
                    files.partitionColumns().containsKey(column.index()) ? null : files.find(footer(), column.index());
            return stored == null ? null : footer().range(index, stored, column.type());
        }

        private CachedChunk load(Expr.ColumnRef column) {
            CachedChunk chunk = loaded.get(column.index());
            if (chunk == null) {
                Integer position = files.partitionColumns().get(column.index());
                chunk = position == null
                        ? read(column)
                        : new CachedChunk(new Chunk.Constant(files.partitions().value(partition, position)));
                loaded.put(column.index(), chunk);
            }
            return chunk;
        }

        private CachedChunk read(Expr.ColumnRef column) {
            CachedChunk.Key key = keyOf(column);
            CachedChunk chunk = files.loader().cache().find(key, CachedChunk.class);
            if (chunk != null) {
                return chunk;
            }
            ParquetColumn stored = files.find(footer(), column.index());
            if (stored == null) {
                return new CachedChunk(new Chunk.Constant(null));
            }
            memory.resize(
                    decodedBytes + 2 * footer().uncompressedBytes(index, stored) + DECODING_BYTES_PER_ROW * rows());
            chunk = new CachedChunk(files.loader().decode(key, file, footer(), stored));
            decodedBytes += chunk.retainedBytes();
            memory.resize(decodedBytes);
            files.counters().add(StepProfile.Counter.CHUNKS_DECODED, 1);
            if (files.keepChunks()) {
                files.loader().cache().put(key, chunk);
            }
            return chunk;
        }

        private CachedChunk.Key keyOf(Expr.ColumnRef column) {
            return new CachedChunk.Key(files.relationId(), file.id(), index, column.index(), column.type());
        }
    }
}
