package dev.aviary.worker.write;

import dev.aviary.shared.catalog.DataFile;
import dev.aviary.shared.catalog.NewFile;
import dev.aviary.shared.catalog.TableColumn;
import dev.aviary.shared.column.Batch;
import dev.aviary.shared.column.BatchStream;
import dev.aviary.shared.column.Cells;
import dev.aviary.shared.column.Column;
import dev.aviary.shared.error.AviaryException;
import dev.aviary.shared.error.ErrorCode;
import dev.aviary.shared.parquet.ParquetWriter;
import dev.aviary.shared.plan.Plan;
import dev.aviary.shared.plan.WrittenFiles;
import dev.aviary.shared.storage.FileEntry;
import dev.aviary.shared.storage.FileStore;
import dev.aviary.shared.type.DataType;
import dev.aviary.shared.type.Field;
import dev.aviary.shared.type.ValueText;
import dev.aviary.worker.key.GroupTable;
import dev.aviary.worker.run.RowBuffer;
import dev.aviary.worker.run.Run;
import dev.aviary.worker.run.Streams;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Writes one thread's rows to new files, by partition. Rows gather in memory until they make a row group, so input in
 * any order gives few files. If it fails, the files that it made are deleted.
 */
public final class TableWriter {
    private static final int MAX_OPEN_FILES = 32;
    private static final int MAX_PARTITIONS = 200_000;
    private static final long MAX_FILE_ROWS = 4_000_000;

    private final FileStore files;
    private final Run run;
    private final Run.Reservation memory;
    private final List<DataType> partitionTypes;
    private final int[] partitionPositions;
    private final int[] storedPositions;
    private final List<TableColumn> storedColumns;
    private final GroupTable partitionIds;
    private final List<Output> outputs = new ArrayList<>();
    private final Set<Output> open = new LinkedHashSet<>();
    private final List<NewFile> written = new ArrayList<>();
    private final int[] ids = new int[Batch.MAX_ROWS];
    private final int[] positions = new int[Batch.MAX_ROWS];
    private long bufferedBytes;

    private TableWriter(Plan.Write write, FileStore files, Run run) {
        this.files = files;
        this.run = run;
        memory = run.reserve("writing");
        List<TableColumn> columns = write.columns();
        List<Integer> columnIds = columns.stream().map(TableColumn::id).toList();
        partitionPositions =
                write.partitionColumnIds().stream().mapToInt(columnIds::indexOf).toArray();
        partitionTypes = Arrays.stream(partitionPositions)
                .mapToObj(c -> columns.get(c).type())
                .toList();
        storedPositions = IntStream.range(0, columns.size())
                .filter(c -> !write.partitionColumnIds().contains(columnIds.get(c)))
                .toArray();
        storedColumns = Arrays.stream(storedPositions).mapToObj(columns::get).toList();
        partitionIds = new GroupTable(partitionTypes, Batch.MAX_ROWS);
    }

    /** Reads all the input before it returns. */
    public static BatchStream write(List<BatchStream> inputs, Plan.Write write, FileStore files, Run run) {
        List<TableWriter> writers = new CopyOnWriteArrayList<>();
        try {
            run.inParallel(inputs, input -> {
                TableWriter writer = new TableWriter(write, files, run);
                writers.add(writer);
                Streams.forEach(input, writer::add);
                writer.finishAll();
            });
        } catch (RuntimeException | Error failure) {
            writers.forEach(TableWriter::discard);
            throw failure;
        }
        RowBuffer report = new RowBuffer();
        writers.forEach(writer -> report.append(Batch.of(
                write.types(), writer.written.stream().map(WrittenFiles::row).toList())));
        return report.stream();
    }

    private void add(Batch batch) {
        run.checkpoint();
        partitionIds.assignEach(pick(batch, partitionPositions), ids);
        while (outputs.size() < partitionIds.size()) {
            outputs.add(new Output(outputs.size()));
        }
        if (outputs.size() > MAX_PARTITIONS) {
            throw new AviaryException(
                    ErrorCode.LIMIT_EXCEEDED,
                    "One statement may write to at most %,d partitions. Partition by a coarser column"
                            .formatted(MAX_PARTITIONS));
        }
        long[] byPartition = new long[batch.rows()];
        Arrays.setAll(byPartition, row -> (long) ids[row] << 32 | row);
        Arrays.sort(byPartition);
        Batch stored = pick(batch, storedPositions);
        for (int from = 0, count; from < byPartition.length; from += count) {
            int id = (int) (byPartition[from] >> 32);
            for (count = 0; from + count < byPartition.length && byPartition[from + count] >> 32 == id; count++) {
                positions[count] = (int) byPartition[from + count];
            }
            outputs.get(id).add(stored, count);
        }
        if (!memory.tryResize(2 * bufferedBytes)) {
            outputs.forEach(Output::flush);
            memory.resize(0);
        }
    }

    private void finishAll() {
        for (Output output : outputs) {
            run.checkpoint();
            output.flush();
            output.finish();
        }
        memory.resize(0);
    }

    private void discard() {
        open.forEach(output -> Objects.requireNonNull(output.writer).close());
        written.forEach(file -> files.delete(file.file().path()));
    }

    private static Batch pick(Batch batch, int[] columns) {
        return new Batch(
                batch.rows(), Arrays.stream(columns).mapToObj(batch::column).toArray(Column[]::new));
    }

    /** One partition's waiting rows and open file. */
    private final class Output {
        private final int id;
        private RowBuffer buffer = new RowBuffer();
        private @Nullable ParquetWriter writer;

        Output(int id) {
            this.id = id;
        }

        void add(Batch batch, int count) {
            bufferedBytes -= buffer.retainedBytes();
            buffer.append(batch, positions, count);
            bufferedBytes += buffer.retainedBytes();
            if (buffer.rows() > run.thresholds().writeBufferRows() - count) {
                flush();
            }
        }

        void flush() {
            if (buffer.rows() == 0) {
                return;
            }
            ParquetWriter file = writer == null ? begin() : writer;
            Streams.forEach(buffer.stream(), file::write);
            file.endRowGroup();
            bufferedBytes -= buffer.retainedBytes();
            buffer = new RowBuffer();
            if (file.rows() >= MAX_FILE_ROWS) {
                finish();
            }
        }

        void finish() {
            if (writer == null) {
                return;
            }
            FileEntry file = writer.finish();
            List<@Nullable String> values = new ArrayList<>();
            for (int c = 0; c < partitionTypes.size(); c++) {
                Object value = Cells.get(partitionIds.keys().batch().column(c), id, partitionTypes.get(c));
                values.add(value == null ? null : ValueText.format(value, partitionTypes.get(c), ZoneOffset.UTC));
            }
            written.add(
                    new NewFile(values, new DataFile(0, file.path(), file.bytes(), file.stamp(), writer.rows(), null)));
            writer.close();
            writer = null;
            open.remove(this);
        }

        private ParquetWriter begin() {
            if (open.size() == MAX_OPEN_FILES) {
                open.iterator().next().finish();
            }
            writer = new ParquetWriter(
                    files.create(WarehousePaths.fresh("tables")),
                    storedColumns.stream()
                            .map(column -> new Field(column.name(), column.type()))
                            .toList(),
                    storedColumns.stream().map(TableColumn::id).toList());
            open.add(this);
            return writer;
        }
    }
}
