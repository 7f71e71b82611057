package dev.aviary.shared.parquet.encoding;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.LongUnaryOperator;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class EncodingsTest {
    private final SplittableRandom random = new SplittableRandom(1);

    @Test
    void everyWidthUnpacksWithVectorsAndWithout() {
        for (int width = 0; width < 32; width++) {
            int[] values = random.longs(77, 0, 1L << width)
                    .mapToInt(value -> (int) value)
                    .toArray();
            ByteSink packed = new ByteSink();
            BitPacking.pack(values, values.length, width, packed);
            Indices unpacked = new Indices();
            BitPacking.unpack(packed.cursor(), width, values.length, unpacked);
            int[] byWords = new int[128];
            BitPacking.unpackWords(packed.bytes(), 0, width, byWords, 0, values.length);
            assertThat(unpacked.array()).startsWith(values);
            assertThat(byWords).startsWith(values);
        }
    }

    @Test
    void theOldestLevelsComeHighestBitFirst() {
        ByteSink levels = new ByteSink();
        levels.writeLittleEndian(0b0100_0000_0111_1101, 2);
        NullMap nulls = new NullMap(72);
        nulls.addRun(false, 62);
        nulls.addReversedLevels(levels.cursor(), 10);
        assertThat(BitSet.valueOf(nulls.bits()).stream()).containsExactly(62, 68, 70);
        assertThat(nulls.nulls()).isEqualTo(3);
    }

    @Test
    void shortSnappyUndoesTheLibrarysCompression() {
        List<LongUnaryOperator> shapes = List.of(
                n -> n,
                n -> 1_700_000_000_000_000L + 300_000 * n + random.nextInt(1000),
                n -> (5L << 56) + (n << 24) + random.nextInt(1 << 24),
                n -> n / 50,
                _ -> 0,
                _ -> random.nextLong(),
                _ -> random.nextLong() >>> random.nextInt(64),
                _ -> random.nextInt(100_000),
                _ -> Double.doubleToLongBits(random.nextInt(100_000) / 100.0),
                _ -> random.nextLong() & 0x0101_0101_0101_0101L);
        for (LongUnaryOperator shape : shapes) {
            for (int count : new int[] {1, 3, 100, 20_000}) {
                ByteSink plain = new ByteSink();
                LongStream.range(0, count).map(shape).forEach(value -> plain.writeLittleEndian(value, 8));
                ByteSink compressed = new ByteSink();
                Codecs.compressSnappy(plain, compressed);
                for (boolean numbers : new boolean[] {true, false}) {
                    ByteSink restored = new ByteSink();
                    restored.extend(3);
                    ShortSnappy.decompress(compressed.cursor(), plain.size(), numbers, restored);
                    assertThat(Arrays.mismatch(restored.bytes(), 3, restored.size(), plain.bytes(), 0, plain.size()))
                            .isEqualTo(-1);
                }
            }
        }
    }

    @Test
    void shortSnappyKnowsTheLongestOffsetsWhichTheLibraryNeverWrites() {
        byte[] stream = {5, 1 << 2, 'a', 'b', 2 << 2 | 3, 2, 0, 0, 0};
        ByteSink compressed = new ByteSink();
        compressed.write(stream, 0, stream.length);
        ByteSink restored = new ByteSink();
        ShortSnappy.decompress(compressed.cursor(), 5, false, restored);
        assertThat(new String(restored.bytes(), 0, restored.size(), StandardCharsets.US_ASCII))
                .isEqualTo("ababa");
    }
}
