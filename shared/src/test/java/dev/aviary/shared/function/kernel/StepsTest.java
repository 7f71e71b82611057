package dev.aviary.shared.function.kernel;

import static org.assertj.core.api.Assertions.assertThat;

import dev.aviary.shared.column.LongColumn;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import java.util.Random;
import java.util.function.LongUnaryOperator;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class StepsTest {
    private final Random random = new Random(1);

    /** A quotient through the reciprocal would first go wrong beside a multiple of the divisor. */
    @Test
    void dividesExactlyAtEveryMagnitude() {
        for (int attempt = 0; attempt < 20_000; attempt++) {
            long divisor = 1 + (random.nextLong() >>> random.nextInt(8, 64));
            long[] values = besideMultiples(divisor);
            check(Steps.floorDivide(divisor), values, value -> Math.floorDiv(value, divisor));
            check(Steps.floorMod(divisor), values, value -> Math.floorMod(value, divisor));
            check(Steps.floorTo(divisor), values, value -> value - Math.floorMod(value, divisor));
        }
    }

    @Test
    void roundsAsBigDecimalDoes() {
        for (RoundingMode mode :
                List.of(RoundingMode.FLOOR, RoundingMode.CEILING, RoundingMode.DOWN, RoundingMode.HALF_UP)) {
            for (int attempt = 0; attempt < 2_000; attempt++) {
                int digits = random.nextInt(1, 17);
                long divisor = Math.powExact(10L, digits);
                check(
                        Steps.divide(divisor, mode),
                        besideMultiples(divisor / 2),
                        value -> BigDecimal.valueOf(value, digits)
                                .setScale(0, mode)
                                .longValue());
            }
        }
    }

    private long[] besideMultiples(long divisor) {
        long base = random.nextLong() >> random.nextInt(3, 64);
        int shift = random.nextInt(3, 64);
        return LongStream.generate(
                        () -> (base + (random.nextLong() >> shift)) / divisor * divisor + random.nextInt(-1, 2))
                .limit(8)
                .toArray();
    }

    private static void check(LongStep step, long[] values, LongUnaryOperator expected) {
        Range range = new Range(
                LongStream.of(values).min().orElseThrow(),
                LongStream.of(values).max().orElseThrow());
        LongColumn result = new LongColumn();
        result.reset(values.length);
        step.fill(values, range, result);
        assertThat(result.values())
                .containsExactly(LongStream.of(values).map(expected).toArray());
        assertThat(Range.known(result).contains(Range.measure(result))).isTrue();
    }
}
