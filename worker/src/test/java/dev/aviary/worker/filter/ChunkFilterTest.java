package dev.aviary.worker.filter;

import static org.assertj.core.api.Assertions.assertThat;

import dev.aviary.shared.column.Batch;
import dev.aviary.shared.column.Column;
import dev.aviary.shared.column.LongColumn;
import dev.aviary.shared.expr.Expr;
import dev.aviary.shared.function.CallContext;
import dev.aviary.shared.function.Evaluator;
import dev.aviary.shared.function.Functions;
import dev.aviary.shared.type.DataType;
import dev.aviary.worker.cache.Chunks;
import java.time.ZoneOffset;
import java.util.BitSet;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class ChunkFilterTest {
    private static final Expr COLUMN = new Expr.ColumnRef(0, DataType.BIGINT);
    private static final List<String> COMPARISONS = List.of("=", "<", "<=", ">", ">=");

    static LongStream seeds() {
        return LongStream.range(0, 200);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void aFilterOnAPackedChunkKeepsWhatTheEvaluatorDoes(long seed) {
        Random random = new Random(new SplittableRandom(seed).nextLong());
        boolean fewValues = seed % 2 == 0;
        int bits = fewValues ? 6 : List.of(8, 16, 32, 64).get(random.nextInt(4));
        long base = bits == 64 ? 0 : random.nextLong(-(1L << 40), 1L << 40);
        LongColumn values = new LongColumn();
        for (int row = 0, rows = 300 + random.nextInt(5000); row < rows; row++) {
            values.append(base + (random.nextLong() >> (64 - bits)));
            if (random.nextInt(10) == 0) {
                values.setNull(row);
            }
        }
        Supplier<Expr> literal = () -> new Expr.Literal(values.get(random.nextInt(values.size())), DataType.BIGINT);
        Expr condition = fewValues
                ? call(
                        "or",
                        call(
                                "in",
                                Stream.concat(
                                                Stream.of(COLUMN),
                                                Stream.generate(literal).limit(1 + random.nextInt(20)))
                                        .toArray(Expr[]::new)),
                        call(random.nextBoolean() ? "is_null" : "is_not_null", call("nullif", COLUMN, literal.get())))
                : call(COMPARISONS.get(random.nextInt(COMPARISONS.size())), COLUMN, literal.get());
        Selection selection = new Selection();
        selection.selectAll(values.size());

        assertThat(ChunkFilter.of(condition, values.size()).apply(Chunks.of(values), selection))
                .isTrue();

        LongColumn truth =
                (LongColumn) Evaluator.compile(condition).evaluate(new Batch(values.size(), new Column[] {values}));
        assertThat(BitSet.valueOf(selection.mask()).stream().toArray())
                .isEqualTo(
                        IntStream.range(0, values.size()).filter(truth::isTrue).toArray())
                .hasSize(selection.count());
    }

    private static Expr call(String function, Expr... arguments) {
        return Functions.call(function, List.of(arguments), new CallContext(ZoneOffset.UTC));
    }
}
