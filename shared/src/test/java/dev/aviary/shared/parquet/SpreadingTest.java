package dev.aviary.shared.parquet;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SpreadingTest {
    @Test
    void bothWaysPutEachIndexAtItsRow() {
        SplittableRandom random = new SplittableRandom(1);
        int[] dense = IntStream.rangeClosed(1, 128).toArray();
        for (long present : new long[] {0, -1, 1, Long.MIN_VALUE, random.nextLong(), random.nextLong()}) {
            int[] expected = IntStream.range(0, 64)
                    .map(row -> (present >>> row & 1) == 0 ? 0 : Long.bitCount(present << (63 - row)))
                    .toArray();
            int[] spread = random.ints(64).toArray();
            int[] scattered = random.ints(64).toArray();
            Spreading.indices(dense, new long[] {~present}, 64, spread);
            Spreading.scatter(dense, 0, present, scattered, 0);
            assertThat(spread).isEqualTo(expected);
            assertThat(scattered).isEqualTo(expected);
        }
    }
}
