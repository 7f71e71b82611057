package dev.aviary.shared.parquet;

import static dev.aviary.shared.parquet.encoding.MalformedException.check;
import static dev.aviary.shared.parquet.encoding.Thrift.required;

import dev.aviary.shared.parquet.encoding.MalformedException;
import dev.aviary.shared.parquet.encoding.Thrift;
import dev.aviary.shared.storage.ReadableFile;
import dev.aviary.shared.type.DataType;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.KeyValue;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.SchemaElement;
import org.jspecify.annotations.Nullable;

/**
 * Finds a file's metadata, checks that it agrees with itself and with the file's size, and boils it down.
 *
 * <pre>"PAR1" | pages | metadata | length of the metadata (4 bytes) | "PAR1"</pre>
 */
final class FooterReader {
    /** "PAR1", as a little-endian number. */
    static final int MAGIC = 0x31524150;

    /** The key under which Aviary's files list the positions of their interval columns, with commas between. */
    static final String INTERVAL_COLUMNS_KEY = "aviary.interval_columns";

    private static final int ENCRYPTED_MAGIC = 0x45524150;
    private static final int MAGIC_BYTES = 4;
    private static final int TRAILER_BYTES = 8;
    private static final int FIRST_READ_BYTES = 8 << 10;
    private static final int MAX_METADATA_BYTES = 256 << 20;
    private static final int MAX_ROW_GROUP_ROWS = 1 << 27;
    private static final String ENCRYPTED = "it is encrypted, which Aviary does not support";

    private final FileMetaData metadata;
    private final long pagesEnd;
    private final List<ParquetColumn> columns = new ArrayList<>();

    /** For each top-level column, its first leaf. Row groups have a chunk for each leaf. */
    private final List<Integer> firstLeaves = new ArrayList<>();

    private int leaves;

    private FooterReader(FileMetaData metadata, long pagesEnd) {
        this.metadata = metadata;
        this.pagesEnd = pagesEnd;
    }

    static ParquetFooter read(ReadableFile file) {
        check(file.size() > MAGIC_BYTES + TRAILER_BYTES, "it is too short to be Parquet");
        ByteBuffer tail = tail(file, (int) Math.min(file.size(), FIRST_READ_BYTES));
        int magic = tail.getInt(tail.limit() - MAGIC_BYTES);
        check(magic != ENCRYPTED_MAGIC, ENCRYPTED);
        check(magic == MAGIC, "it does not end as Parquet does, so it is incomplete or in another format");
        int length = tail.getInt(tail.limit() - TRAILER_BYTES);
        long pagesEnd = file.size() - TRAILER_BYTES - length;
        check(length > 0 && pagesEnd >= MAGIC_BYTES, "its footer is longer than the file");
        check(length <= MAX_METADATA_BYTES, "its footer is over 256 MiB");
        if (length + TRAILER_BYTES > tail.limit()) {
            tail = tail(file, length + TRAILER_BYTES);
        }
        ByteBuffer encoded = tail.slice(tail.limit() - TRAILER_BYTES - length, length);
        return new FooterReader(Thrift.read(new FileMetaData(), encoded, "its footer"), pagesEnd).footer();
    }

    private static ByteBuffer tail(ReadableFile file, int bytes) {
        ByteBuffer buffer = ByteBuffer.allocate(bytes).order(ByteOrder.LITTLE_ENDIAN);
        file.read(file.size() - bytes, buffer);
        return buffer;
    }

    private ParquetFooter footer() {
        check(!metadata.isSetEncryption_algorithm(), ENCRYPTED);
        readSchema();
        return new ParquetFooter(
                columns,
                required(metadata.getRow_groups()).stream().map(this::rowGroup).toList());
    }

    /** The schema is a tree, flattened depth first. */
    private void readSchema() {
        Iterator<SchemaElement> elements = required(metadata.getSchema()).iterator();
        Set<String> intervals = intervalColumns();
        int count = next(elements).getNum_children();
        for (int index = 0; index < count; index++) {
            SchemaElement element = next(elements);
            columns.add(SchemaReader.column(element, index, intervals.contains(Integer.toString(index))));
            firstLeaves.add(leaves);
            for (long pending = descend(element); pending > 0; pending--) {
                pending += descend(next(elements));
            }
        }
        check(!elements.hasNext(), "its schema is damaged");
    }

    /** Counts an element if it is a leaf, and returns the number of its children. */
    private int descend(SchemaElement element) {
        if (element.getNum_children() == 0 && element.isSetType()) {
            leaves++;
        }
        return element.getNum_children();
    }

    private static SchemaElement next(Iterator<SchemaElement> elements) {
        check(elements.hasNext(), "its schema is damaged");
        SchemaElement element = elements.next();
        check(element.getNum_children() >= 0, "its schema is damaged");
        return element;
    }

    private Set<String> intervalColumns() {
        for (KeyValue pair : Objects.requireNonNullElse(metadata.getKey_value_metadata(), List.<KeyValue>of())) {
            if (INTERVAL_COLUMNS_KEY.equals(pair.getKey()) && pair.isSetValue()) {
                return new HashSet<>(Arrays.asList(required(pair.getValue()).split(",", -1)));
            }
        }
        return Set.of();
    }

    private ParquetFooter.RowGroup rowGroup(RowGroup group) {
        long rows = group.getNum_rows();
        if (rows < 0 || rows > MAX_ROW_GROUP_ROWS) {
            throw new MalformedException(
                    "a row group claims %d rows, and Aviary reads up to %d".formatted(rows, MAX_ROW_GROUP_ROWS));
        }
        check(group.getColumnsSize() == leaves, "a row group does not have the schema's columns");
        @Nullable StoredChunk[] chunks = new StoredChunk[columns.size()];
        for (ParquetColumn column : columns) {
            if (rows > 0 && !column.type().equals(DataType.NESTED)) {
                chunks[column.index()] = chunk(group, column);
            }
        }
        return new ParquetFooter.RowGroup((int) rows, chunks);
    }

    private StoredChunk chunk(RowGroup group, ParquetColumn column) {
        int leaf = firstLeaves.get(column.index());
        ColumnChunk chunk = required(group.getColumns()).get(leaf);
        check(!chunk.isSetFile_path() || required(chunk.getFile_path()).isEmpty(), "it only summarizes other files");

        ColumnMetaData stored = required(chunk.getMeta_data());
        check(
                stored.getNum_values() == group.getNum_rows(),
                "a column and its row group differ in their number of rows");
        // Writers put zero, or nothing, or the first data page's offset, where there is no dictionary.
        long dictionary = stored.getDictionary_page_offset();
        long data = stored.getData_page_offset();
        long start = dictionary >= MAGIC_BYTES && (dictionary < data || data == 0) ? dictionary : data;
        long bytes = stored.getTotal_compressed_size();
        check(start >= MAGIC_BYTES && bytes > 0 && bytes <= pagesEnd - start, "a column lies outside the file");
        ChunkBounds bounds = stored.isSetStatistics() && knownOrder(leaf)
                ? ChunkBounds.of(required(stored.getStatistics()), column.storage(), sortsByType())
                : null;
        long uncompressed = Math.clamp(stored.getTotal_uncompressed_size(), 0, Integer.MAX_VALUE);
        boolean allNull =
                stored.isSetStatistics() && required(stored.getStatistics()).getNull_count() == group.getNum_rows();
        return new StoredChunk(start, bytes, uncompressed, required(stored.getCodec()), allNull, bounds);
    }

    private boolean knownOrder(int leaf) {
        return leaf >= metadata.getColumn_ordersSize()
                || required(metadata.getColumn_orders()).get(leaf).isSet();
    }

    /** Arrow's writer compared some types wrongly for as long as it went by this name, until its version 4. */
    private boolean sortsByType() {
        return !metadata.isSetCreated_by()
                || !required(metadata.getCreated_by()).startsWith("parquet-cpp version");
    }
}
