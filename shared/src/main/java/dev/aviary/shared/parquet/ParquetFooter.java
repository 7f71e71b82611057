package dev.aviary.shared.parquet;

import dev.aviary.shared.parquet.encoding.MalformedException;
import dev.aviary.shared.storage.ReadableFile;
import dev.aviary.shared.type.DataType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a Parquet file holds, and where. It never changes and keeps only what reads need, so it is cheap to cache. */
public final class ParquetFooter {
    private final List<ParquetColumn> columns;
    private final List<RowGroup> rowGroups;

    /** Chunks are in the order of the columns. A nested column has none. */
    record RowGroup(int rows, @Nullable StoredChunk[] chunks) {}

    ParquetFooter(List<ParquetColumn> columns, List<RowGroup> rowGroups) {
        this.columns = List.copyOf(columns);
        this.rowGroups = List.copyOf(rowGroups);
    }

    /** Fails with {@code FILE_CHANGED} if the file did, and otherwise with {@code BAD_FILE} if it is not Parquet. */
    public static ParquetFooter read(ReadableFile file) {
        try {
            ParquetFooter footer = FooterReader.read(file);
            file.verifyUnchanged();
            return footer;
        } catch (MalformedException e) {
            throw BadFiles.error(file, null, e);
        }
    }

    /** The top-level columns. */
    public List<ParquetColumn> columns() {
        return columns;
    }

    /** The column with exactly this name, or else the first that has it in another letter case. */
    public @Nullable ParquetColumn column(String name) {
        ParquetColumn found = null;
        for (ParquetColumn column : columns) {
            if (column.name().equals(name)) {
                return column;
            } else if (found == null && column.name().equalsIgnoreCase(name)) {
                found = column;
            }
        }
        return found;
    }

    public @Nullable ParquetColumn column(int fieldId) {
        for (ParquetColumn column : columns) {
            if (fieldId >= 0 && column.fieldId() == fieldId) {
                return column;
            }
        }
        return null;
    }

    public int rowGroups() {
        return rowGroups.size();
    }

    /** The rows of a row group, which may be none. */
    public int rows(int rowGroup) {
        return rowGroups.get(rowGroup).rows();
    }

    public long rows() {
        return rowGroups.stream().mapToLong(RowGroup::rows).sum();
    }

    /**
     * Whether a column is known to hold no value, as the file is empty or has only NULLs there. It then fits any type:
     * pandas, for one, writes such a column as a double, whatever it is in the other files.
     */
    public boolean blank(ParquetColumn column) {
        return rowGroups.stream().allMatch(group -> {
            StoredChunk chunk = group.chunks()[column.index()];
            return group.rows() == 0 || (chunk != null && chunk.allNull());
        });
    }

    public long retainedBytes() {
        long bytes = 96;
        for (ParquetColumn column : columns) {
            bytes += 112 + column.name().length();
        }
        for (RowGroup rowGroup : rowGroups) {
            bytes += 48;
            for (StoredChunk chunk : rowGroup.chunks()) {
                bytes += chunk == null ? 8 : chunk.retainedBytes();
            }
        }
        return bytes;
    }

    /** The size of a chunk's pages once decompressed, as the writer states it: an estimate of what a read takes. */
    public long uncompressedBytes(int rowGroup, ParquetColumn column) {
        StoredChunk chunk = chunk(rowGroup, column);
        return chunk == null ? 0 : chunk.uncompressedBytes();
    }

    /** Bounds on a chunk's values when read as a type, or null if the file gives none that are safe. */
    public @Nullable ValueRange range(int rowGroup, ParquetColumn column, DataType as) {
        StoredChunk chunk = chunk(rowGroup, column);
        if (chunk == null
                || chunk.bounds() == null
                || column.type().equals(DataType.NULL)
                || !ParquetTypes.readableAs(column.type(), as)) {
            return null;
        }
        return chunk.bounds().range(column, as);
    }

    @Nullable
    StoredChunk chunk(int rowGroup, ParquetColumn column) {
        return rowGroups.get(rowGroup).chunks()[column.index()];
    }
}
