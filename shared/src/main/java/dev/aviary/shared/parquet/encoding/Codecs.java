package dev.aviary.shared.parquet.encoding;

import static dev.aviary.shared.parquet.encoding.MalformedException.check;

import io.airlift.compress.v3.Decompressor;
import io.airlift.compress.v3.lz4.Lz4Decompressor;
import io.airlift.compress.v3.snappy.SnappyCompressor;
import io.airlift.compress.v3.snappy.SnappyDecompressor;
import io.airlift.compress.v3.zstd.ZstdDecompressor;
import io.airlift.compress.v3.zstd.ZstdInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.util.EnumMap;
import java.util.Map;
import java.util.zip.GZIPInputStream;
import org.apache.parquet.format.CompressionCodec;
import org.brotli.dec.BrotliInputStream;

/** Compresses and decompresses pages, natively where the platform allows. For one thread at a time. */
public final class Codecs {
    /** Neither Snappy nor LZ4 can expand further. Zstandard can, and is then believed only as its bytes arrive. */
    private static final int MAX_BLOCK_EXPANSION = 256;

    private static final int ALWAYS_BELIEVED_BYTES = 4 << 20;
    private static final int STREAM_STEP_BYTES = 256 << 10;
    private static final String WRONG_SIZE = "a page does not decompress to its stated size";

    /** Made on first use, since each loads a native library. */
    private final Map<CompressionCodec, Decompressor> decompressors = new EnumMap<>(CompressionCodec.class);

    private final ByteSink compressed = new ByteSink();

    public static void compressSnappy(ByteSink source, ByteSink into) {
        SnappyCompressor compressor = SnappyCompressor.create();
        int room = compressor.maxCompressedLength(source.size());
        int at = into.extend(room);
        into.truncate(at + compressor.compress(source.bytes(), 0, source.size(), into.bytes(), at, room));
    }

    /**
     * Decompresses a page of plain values, by the method that suits them.
     *
     * @param valueBytes the size of each value, or a negative number if they vary
     */
    public void decompressPlain(CompressionCodec codec, ByteBuffer source, int size, int valueBytes, ByteSink into) {
        // Outside these ratios the copies or the literals are long, and the native library is the faster.
        double ratio = (double) source.remaining() / size;
        boolean numbers = valueBytes == Long.BYTES && ratio > 0.25 && ratio < 0.97;
        boolean strings = valueBytes < 0 && ratio > 0.25 && ratio < 0.75;
        if (codec != CompressionCodec.SNAPPY || !(numbers || strings)) {
            decompress(codec, source, size, into);
            return;
        }
        compressed.clear();
        decompress(CompressionCodec.UNCOMPRESSED, source, source.remaining(), compressed);
        try {
            ShortSnappy.decompress(compressed.cursor(), size, numbers, into);
        } catch (IndexOutOfBoundsException e) {
            throw invalid(codec, e);
        }
    }

    public long retainedBytes() {
        return compressed.bytes().length;
    }

    /** Appends exactly {@code size} bytes, which are what the source's remaining bytes stand for. */
    public void decompress(CompressionCodec codec, ByteBuffer source, int size, ByteSink into) {
        if (size == 0) {
            return;
        }
        try {
            switch (codec) {
                case UNCOMPRESSED -> {
                    check(source.remaining() == size, WRONG_SIZE);
                    int at = into.extend(size);
                    source.get(into.bytes(), at, size);
                }
                case SNAPPY, LZ4_RAW -> block(codec, source, size, into);
                case ZSTD -> {
                    if (believable(source, size)) {
                        block(codec, source, size, into);
                    } else {
                        stream(new ZstdInputStream(new BufferStream(source)), size, into);
                    }
                }
                case LZ4 -> {
                    if (!hadoopFrames(source.slice(), size, into)) {
                        block(CompressionCodec.LZ4_RAW, source, size, into);
                    }
                }
                case GZIP -> stream(new GZIPInputStream(new BufferStream(source), 32 << 10), size, into);
                case BROTLI -> stream(new BrotliInputStream(new BufferStream(source)), size, into);
                case LZO -> throw new MalformedException("it is compressed with LZO, which Aviary does not support");
            }
        } catch (MalformedException e) {
            throw e;
        } catch (IOException | RuntimeException e) {
            // Each library has its own exceptions for bad input.
            throw invalid(codec, e);
        }
    }

    private static MalformedException invalid(CompressionCodec codec, Exception cause) {
        return new MalformedException("a page is not valid " + codec, cause);
    }

    private static boolean believable(ByteBuffer source, int size) {
        return size <= Math.max(ALWAYS_BELIEVED_BYTES, (long) MAX_BLOCK_EXPANSION * source.remaining());
    }

    private void block(CompressionCodec codec, ByteBuffer source, int size, ByteSink into) {
        check(source.hasRemaining() && believable(source, size), WRONG_SIZE);
        Decompressor decompressor = decompressors.computeIfAbsent(codec, _ -> switch (codec) {
            case SNAPPY -> SnappyDecompressor.create();
            case ZSTD -> ZstdDecompressor.create();
            default -> Lz4Decompressor.create();
        });
        int at = into.extend(size);
        MemorySegment target = MemorySegment.ofArray(into.bytes()).asSlice(at, size);
        check(decompressor.decompress(MemorySegment.ofBuffer(source), target) == size, WRONG_SIZE);
    }

    /**
     * The codec called LZ4 is a bare block from some writers. From Hadoop it is frames, each with its two sizes before
     * it. Returns whether the sizes add up, in which case the frames were decompressed.
     */
    private boolean hadoopFrames(ByteBuffer source, int size, ByteSink into) {
        long total = 0;
        long at = 0;
        while (at + 8 <= source.limit()) {
            total += Integer.toUnsignedLong(source.getInt((int) at));
            at += 8 + Integer.toUnsignedLong(source.getInt((int) at + 4));
        }
        if (at != source.limit() || total != size) {
            return false;
        }
        for (int frame = 0; frame < source.limit(); frame += 8 + source.getInt(frame + 4)) {
            decompress(
                    CompressionCodec.LZ4_RAW,
                    source.slice(frame + 8, source.getInt(frame + 4)),
                    source.getInt(frame),
                    into);
        }
        return true;
    }

    private static void stream(InputStream decompressed, int size, ByteSink into) throws IOException {
        try (decompressed) {
            for (int left = size; left > 0; left -= STREAM_STEP_BYTES) {
                int step = Math.min(left, STREAM_STEP_BYTES);
                int at = into.extend(step);
                check(decompressed.readNBytes(into.bytes(), at, step) == step, WRONG_SIZE);
            }
            check(decompressed.read() < 0, WRONG_SIZE);
        }
    }
}
