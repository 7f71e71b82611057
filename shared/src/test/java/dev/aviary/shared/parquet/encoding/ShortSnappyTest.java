package dev.aviary.shared.parquet.encoding;

import static org.assertj.core.api.Assertions.assertThat;

import io.airlift.compress.v3.snappy.SnappyJavaDecompressor;
import java.io.ByteArrayOutputStream;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Any valid stream, not only what one compressor writes, must decompress as the library decompresses it. */
class ShortSnappyTest {
    private final Random random = new Random(1);

    @Test
    void agreesWithTheLibraryOnRandomStreamsThroughReusedBuffers() {
        ByteSink compressed = new ByteSink();
        ByteSink out = new ByteSink();
        for (int round = 0; round < 60_000; round++) {
            ByteArrayOutputStream elements = new ByteArrayOutputStream();
            int size = writeElements(elements);
            compressed.clear();
            compressed.write(new byte[] {(byte) (size | 0x80), (byte) (size >> 7)}, 0, 2);
            compressed.write(elements.toByteArray(), 0, elements.size());
            byte[] expected = new byte[size];
            new SnappyJavaDecompressor().decompress(compressed.bytes(), 0, compressed.size(), expected, 0, size);

            out.clear();
            ShortSnappy.decompress(compressed.cursor(), size, round % 3 > 0, out);

            assertThat(Arrays.copyOf(out.bytes(), out.size()))
                    .as("round %d", round)
                    .isEqualTo(expected);
        }
    }

    /** Mostly the pairs that the fast loops look for, with every other kind of element among them. */
    private int writeElements(ByteArrayOutputStream into) {
        int size = literal(into, 8);
        int usual = 1 + random.nextInt(4);
        for (int count = random.nextInt(40); count > 0; count--) {
            size += switch (random.nextInt(8)) {
                case 0 -> literal(into, 1 + random.nextInt(random.nextBoolean() ? 9 : 70));
                case 1, 2 -> copy(into, 1 + random.nextInt(random.nextBoolean() ? 17 : 64), 1 + random.nextInt(size));
                default -> literal(into, usual) + copy(into, 8 - usual, 8);
            };
        }
        return size + (random.nextBoolean() ? literal(into, usual) : 0);
    }

    private int literal(ByteArrayOutputStream into, int length) {
        into.write(Math.min(length - 1, 60) << 2);
        if (length > 60) {
            into.write(length - 1);
        }
        random.ints(length).forEach(into::write);
        return length;
    }

    private int copy(ByteArrayOutputStream into, int length, int offset) {
        if (length >= 4 && length <= 11 && offset < 2048 && random.nextInt(10) > 0) {
            into.write(offset >> 8 << 5 | (length - 4) << 2 | 1);
            into.write(offset);
            return length;
        }
        int offsetBytes = random.nextInt(4) == 0 ? 4 : 2;
        into.write((length - 1) << 2 | (offsetBytes == 4 ? 3 : 2));
        IntStream.range(0, offsetBytes).forEach(i -> into.write(offset >> (8 * i)));
        return length;
    }
}
