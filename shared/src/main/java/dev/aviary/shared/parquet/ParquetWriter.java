package dev.aviary.shared.parquet;

import static dev.aviary.shared.parquet.encoding.Thrift.required;

import dev.aviary.shared.column.Batch;
import dev.aviary.shared.column.Column;
import dev.aviary.shared.parquet.encoding.LittleEndian;
import dev.aviary.shared.storage.FileEntry;
import dev.aviary.shared.storage.StorageErrors;
import dev.aviary.shared.storage.WritableFile;
import dev.aviary.shared.type.DataType;
import dev.aviary.shared.type.Field;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.ColumnOrder;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.KeyValue;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.TypeDefinedOrder;
import org.apache.parquet.format.Util;

/**
 * Writes one Parquet file, with Snappy, dictionaries, statistics and page checksums, from which every value reads back
 * exactly. For one thread at a time.
 *
 * <p>It encodes whole columns itself. The writers of parquet-java take a value at a time and tell columns apart by name,
 * which a query's result may repeat.
 */
public final class ParquetWriter implements AutoCloseable {
    static final int ROW_GROUP_ROWS = 122_880;
    static final long ROW_GROUP_BYTES = 64 << 20;

    private final WritableFile file;
    private final List<SchemaElement> elements = new ArrayList<>();
    private final List<ParquetColumn> columns = new ArrayList<>();
    private final List<RowGroup> rowGroups = new ArrayList<>();
    private final Column[] buffers;
    private int bufferedRows;
    private long rows;
    private long position;

    /** Takes over the file. There is a field id for each field, or -1 for none. */
    public ParquetWriter(WritableFile file, List<Field> fields, List<Integer> fieldIds) {
        this.file = file;
        this.buffers = new Column[fields.size()];
        try {
            for (int c = 0; c < buffers.length; c++) {
                DataType type = fields.get(c).type();
                elements.add(SchemaWriter.element(fields.get(c), fieldIds.get(c)));
                columns.add(SchemaReader.column(elements.get(c), c, type.equals(DataType.INTERVAL)));
                buffers[c] = Column.of(type);
            }
            writeInt(FooterReader.MAGIC);
        } catch (RuntimeException e) {
            file.close();
            throw e;
        }
    }

    /** Copies a batch's rows, and ends the row group whenever it is full. */
    public void write(Batch batch) {
        for (int done = 0; done < batch.rows(); ) {
            int count = Math.min(Math.min(batch.rows() - done, Batch.MAX_ROWS), ROW_GROUP_ROWS - bufferedRows);
            for (int c = 0; c < buffers.length; c++) {
                buffers[c].appendRange(batch.column(c), done, count);
            }
            done += count;
            rows += count;
            bufferedRows += count;
            if (bufferedRows == ROW_GROUP_ROWS || bufferedBytes() >= ROW_GROUP_BYTES) {
                endRowGroup();
            }
        }
    }

    /** Writes the buffered rows as a row group, if there are any, and frees their memory. */
    public void endRowGroup() {
        if (bufferedRows == 0) {
            return;
        }
        ChunkWriter writer = new ChunkWriter(file.stream(), position, bufferedRows);
        List<ColumnChunk> chunks = new ArrayList<>(buffers.length);
        long uncompressedBytes = 0;
        try {
            for (int c = 0; c < buffers.length; c++) {
                ColumnMetaData chunk =
                        writer.write(columns.get(c), required(elements.get(c).getType()), buffers[c]);
                chunks.add(new ColumnChunk(0).setMeta_data(chunk));
                uncompressedBytes += chunk.getTotal_uncompressed_size();
                buffers[c] = buffers[c].emptyLike();
            }
        } catch (IOException e) {
            throw StorageErrors.failed("write", file.path(), e);
        }
        rowGroups.add(new RowGroup(chunks, uncompressedBytes, bufferedRows)
                .setFile_offset(position)
                .setTotal_compressed_size(writer.position() - position));
        position = writer.position();
        bufferedRows = 0;
    }

    /** The row groups ended so far. */
    public int rowGroups() {
        return rowGroups.size();
    }

    /** The rows given so far, buffered ones too. */
    public long rows() {
        return rows;
    }

    /** The heap that the open row group holds. */
    public long bufferedBytes() {
        return bufferedRows == 0 ? 0 : new Batch(bufferedRows, buffers).retainedBytes();
    }

    /** Ends the row group and the file, and commits it. */
    public FileEntry finish() {
        endRowGroup();
        try {
            ByteArrayOutputStream footer = new ByteArrayOutputStream();
            Util.writeFileMetaData(metadata(), footer);
            footer.writeTo(file.stream());
            writeInt(footer.size());
            writeInt(FooterReader.MAGIC);
        } catch (IOException e) {
            throw StorageErrors.failed("write", file.path(), e);
        }
        return file.commit();
    }

    /** Deletes the file unless it was finished. */
    @Override
    public void close() {
        file.close();
    }

    private FileMetaData metadata() {
        List<SchemaElement> schema = new ArrayList<>(elements);
        schema.addFirst(new SchemaElement("schema").setNum_children(elements.size()));
        FileMetaData metadata = new FileMetaData(1, schema, rows, rowGroups)
                .setCreated_by("Aviary")
                .setColumn_orders(Collections.nCopies(elements.size(), ColumnOrder.TYPE_ORDER(new TypeDefinedOrder())));
        String intervals = columns.stream()
                .filter(column -> column.type().equals(DataType.INTERVAL))
                .map(column -> Integer.toString(column.index()))
                .collect(Collectors.joining(","));
        if (!intervals.isEmpty()) {
            metadata.addToKey_value_metadata(new KeyValue(FooterReader.INTERVAL_COLUMNS_KEY).setValue(intervals));
        }
        return metadata;
    }

    private void writeInt(int value) {
        byte[] bytes = new byte[4];
        LittleEndian.putInt(bytes, 0, value);
        try {
            file.stream().write(bytes);
        } catch (IOException e) {
            throw StorageErrors.failed("write", file.path(), e);
        }
        position += bytes.length;
    }
}
