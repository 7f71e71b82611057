package dev.aviary.shared.parquet;

import dev.aviary.shared.column.Batch;
import dev.aviary.shared.storage.FileEntry;
import dev.aviary.shared.storage.WritableFile;
import dev.aviary.shared.type.Field;
import java.util.List;

/** Writes one file. */
public final class ParquetWriter implements AutoCloseable {
    public ParquetWriter(WritableFile file, List<Field> fields, List<Integer> fieldIds) {}

    public void write(Batch batch) {
        throw new UnsupportedOperationException();
    }

    public void endRowGroup() {
        throw new UnsupportedOperationException();
    }

    public int rowGroups() {
        throw new UnsupportedOperationException();
    }

    public long rows() {
        throw new UnsupportedOperationException();
    }

    public long bufferedBytes() {
        throw new UnsupportedOperationException();
    }

    public FileEntry finish() {
        throw new UnsupportedOperationException();
    }

    @Override
    public void close() {}
}
