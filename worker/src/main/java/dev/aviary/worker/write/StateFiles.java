package dev.aviary.worker.write;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.RemovalCause;
import dev.aviary.shared.catalog.DataFile;
import dev.aviary.shared.column.BatchStream;
import dev.aviary.shared.error.AviaryException;
import dev.aviary.shared.error.ErrorCode;
import dev.aviary.shared.parquet.ParquetWriter;
import dev.aviary.shared.protocol.WorkerReply;
import dev.aviary.shared.storage.FileEntry;
import dev.aviary.shared.storage.FileStore;
import dev.aviary.shared.type.DataType;
import dev.aviary.shared.type.Field;
import dev.aviary.worker.run.Streams;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** This node's open file for each refresh batch. A batch's partitions share it, each in row groups of its own. */
public final class StateFiles implements AutoCloseable {
    /** A batch whose coordinator has gone quiet for this long is given up. */
    private static final Duration ABANDONED_AFTER = Duration.ofHours(6);

    private final FileStore files;
    private final Cache<String, OpenFile> byBatch = Caffeine.newBuilder()
            .expireAfterAccess(ABANDONED_AFTER)
            .evictionListener((@Nullable String _, @Nullable OpenFile file, RemovalCause _) ->
                    Objects.requireNonNull(file).discard())
            .build();

    public StateFiles(FileStore files) {
        this.files = files;
    }

    public WorkerReply.Refreshed append(String batchId, List<DataType> types, BatchStream states) {
        return byBatch.get(batchId, _ -> new OpenFile(types)).append(states);
    }

    public DataFile seal(String batchId) {
        OpenFile file = byBatch.asMap().remove(batchId);
        if (file == null) {
            throw new AviaryException(
                    ErrorCode.UNAVAILABLE, "The states of a refresh batch were lost with their worker");
        }
        return file.seal();
    }

    @Override
    public void close() {
        byBatch.asMap().values().forEach(OpenFile::discard);
        byBatch.invalidateAll();
    }

    private final class OpenFile {
        private final String path = WarehousePaths.fresh("views");
        private final ParquetWriter writer;
        private @Nullable AviaryException failure;

        OpenFile(List<DataType> types) {
            List<Integer> ids = IntStream.range(0, types.size()).boxed().toList();
            List<Field> fields =
                    ids.stream().map(id -> new Field("c" + id, types.get(id))).toList();
            writer = new ParquetWriter(files.create(path), fields, ids);
        }

        synchronized WorkerReply.Refreshed append(BatchStream states) {
            check();
            int firstRowGroup = writer.rowGroups();
            long rowsBefore = writer.rows();
            try {
                Streams.forEach(states, writer::write);
                writer.endRowGroup();
            } catch (RuntimeException | Error e) {
                // Part of a row group may have been written, so nothing in this file can be trusted.
                failure = AviaryException.from(e);
                discard();
                throw failure;
            }
            return new WorkerReply.Refreshed(
                    path, firstRowGroup, writer.rowGroups() - firstRowGroup, writer.rows() - rowsBefore);
        }

        synchronized DataFile seal() {
            check();
            try (writer) {
                FileEntry file = writer.finish();
                return new DataFile(0, file.path(), file.bytes(), file.stamp(), writer.rows(), null);
            }
        }

        synchronized void discard() {
            writer.close();
        }

        private void check() {
            if (failure != null) {
                throw failure;
            }
        }
    }
}
