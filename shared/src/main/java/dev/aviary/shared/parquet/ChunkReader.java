package dev.aviary.shared.parquet;

import dev.aviary.shared.column.Chunk;
import dev.aviary.shared.error.AviaryException;
import dev.aviary.shared.error.ErrorCode;
import dev.aviary.shared.parquet.encoding.MalformedException;
import dev.aviary.shared.storage.ReadableFile;
import dev.aviary.shared.type.DataType;
import java.lang.foreign.Arena;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * Decodes one column of one row group into the form that workers cache. It keeps its scratch arrays from one read to
 * the next, so it is worth pooling, and serves one thread at a time.
 *
 * <pre>file -> {@link PageDecoder} -> {@link Conversion} -> {@link ChunkAssembler} -> chunk</pre>
 */
public final class ChunkReader {
    /** Enough for row groups of a million rows. Memory for a larger chunk is given back after its read. */
    private static final int MAX_KEPT_BYTES = 32 << 20;

    private static final int MAX_KEPT_INPUT_BYTES = 4 << 20;
    private static final int MAX_CHUNK_BYTES = Integer.MAX_VALUE - 8;
    private static final Chunk ALL_NULL = new Chunk.Constant(null);

    private ByteBuffer input = ByteBuffer.allocate(0);
    private PageDecoder decoder = new PageDecoder();
    private ChunkAssembler assembler = new ChunkAssembler();

    /**
     * Reads a chunk as its declared type. The long lane gives a {@link PackedChunk}, whose bounds take in all of a
     * dictionary's entries; text whose pages all use their dictionary gives {@link Chunk.Coded}; a chunk without values
     * gives {@link Chunk.Constant}; the rest are {@link Chunk.Plain}.
     *
     * @throws AviaryException {@code FILE_CHANGED} if the file did, before the mapper sees anything of it; otherwise
     *     {@code BAD_FILE} if it is damaged or does not fit the type
     */
    public Chunk read(
            ReadableFile file,
            ParquetFooter footer,
            int rowGroup,
            ParquetColumn column,
            DataType as,
            @Nullable DictionaryMapper mapper) {
        try {
            checkType(footer, column, as);
            StoredChunk stored = footer.chunk(rowGroup, column);
            if (stored == null || column.type().equals(DataType.NULL)) {
                file.verifyUnchanged();
                return ALL_NULL;
            }
            PageDecoder.Decoded decoded = decode(file, stored, column, footer.rows(rowGroup));
            if (decoded.nulls().nulls() == decoded.nulls().rows()) {
                return ALL_NULL;
            }
            MalformedException.check(
                    ParquetTypes.readableAs(column.type(), as), "it has values, though its statistics say it has none");
            Conversion.apply(decoded.values(), as);
            return assembler.assemble(decoded, mapper);
        } catch (MalformedException e) {
            throw BadFiles.error(file, column, e);
        } finally {
            if (decoder.retainedBytes() + assembler.retainedBytes() > MAX_KEPT_BYTES) {
                decoder = new PageDecoder();
                assembler = new ChunkAssembler();
            }
        }
    }

    private static void checkType(ParquetFooter footer, ParquetColumn column, DataType as) {
        if (as.equals(DataType.NESTED)) {
            throw new AviaryException(
                    ErrorCode.NOT_SUPPORTED,
                    "Column \"%s\" is a list, struct or map, which queries cannot read".formatted(column.name()));
        }
        if (!ParquetTypes.readableAs(column.type(), as) && !footer.blank(column)) {
            throw new MalformedException("its type is %s, which cannot be read as %s".formatted(column.type(), as));
        }
    }

    private PageDecoder.Decoded decode(ReadableFile file, StoredChunk stored, ParquetColumn column, int rows) {
        MalformedException.check(stored.bytes() <= MAX_CHUNK_BYTES, "one row group holds over 2 GiB of it");
        try (Arena arena = Arena.ofConfined()) {
            ByteBuffer pages = buffer((int) stored.bytes(), arena);
            file.read(stored.start(), pages);
            file.verifyUnchanged();
            return decoder.decode(pages.flip(), stored.codec(), column, rows);
        }
    }

    /** Native memory, which the system fills and the codecs read without a copy. */
    private ByteBuffer buffer(int bytes, Arena forOneRead) {
        if (bytes > MAX_KEPT_INPUT_BYTES) {
            return forOneRead.allocate(bytes).asByteBuffer();
        }
        if (input.capacity() < bytes) {
            input = ByteBuffer.allocateDirect(Math.min(2 * bytes, MAX_KEPT_INPUT_BYTES));
        }
        return input.clear().limit(bytes);
    }
}
