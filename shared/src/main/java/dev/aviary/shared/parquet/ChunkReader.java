package dev.aviary.shared.parquet;

import dev.aviary.shared.column.Chunk;
import dev.aviary.shared.storage.ReadableFile;
import dev.aviary.shared.type.DataType;
import org.jspecify.annotations.Nullable;

/** Decodes one column of one row group. For one thread at a time. */
public final class ChunkReader {
    public Chunk read(
            ReadableFile file,
            ParquetFooter footer,
            int rowGroup,
            ParquetColumn column,
            DataType as,
            @Nullable DictionaryMapper mapper) {
        throw new UnsupportedOperationException();
    }
}
