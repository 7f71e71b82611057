package dev.aviary.worker.aggregate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.aviary.shared.column.Batch;
import dev.aviary.shared.column.BatchStream;
import dev.aviary.shared.column.Column;
import dev.aviary.shared.column.LongColumn;
import dev.aviary.shared.plan.StateKind;
import dev.aviary.shared.plan.StateLayout;
import dev.aviary.shared.type.DataType;
import dev.aviary.worker.RandomRows;
import dev.aviary.worker.run.MemoryPool;
import dev.aviary.worker.run.Run;
import dev.aviary.worker.run.Thresholds;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class AggregationTest {
    private final MemoryPool pool = new MemoryPool(1L << 30);

    static LongStream seeds() {
        return LongStream.range(0, 300);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void buildingAndMergingStatesEqualsAPlainMap(long seed) {
        RandomRows source = new RandomRows(seed);
        Random random = source.random();
        List<DataType> keyTypes = source.types(random.nextInt(4));
        List<StateLayout.Slot> slots = new ArrayList<>();
        for (DataType type : source.types(1 + random.nextInt(3))) {
            StateKind kind = List.of(StateKind.values()).get(random.nextInt(StateKind.values().length));
            boolean adds = kind == StateKind.SUM || kind == StateKind.SUM_DISTINCT;
            slots.add(new StateLayout.Slot(kind, adds && !type.equals(RandomRows.WIDE) ? DataType.BIGINT : type));
        }
        StateLayout layout = new StateLayout(keyTypes, slots);
        List<DataType> inputTypes = Stream.concat(
                        keyTypes.stream(), slots.stream().map(StateLayout.Slot::argumentType))
                .toList();
        List<List<Object>> rows = source.rows(inputTypes);

        Run run = new Run(pool, random.nextBoolean() ? Thresholds.TINY : Thresholds.DEFAULT, 2);
        List<BatchStream> states = source.streams(inputTypes, rows).stream()
                .map(input -> StateBuilder.over(input, layout, run, rows.size()))
                .toList();
        if (random.nextBoolean()) {
            states = StateMerger.merge(states, layout, false, run);
        }
        List<List<Object>> results =
                RandomRows.drain(StateMerger.merge(states, layout, true, run), layout.resultTypes());

        List<List<Object>> expected = expected(layout, rows);
        assertThat(results).hasSameSizeAs(expected);
        assertThat(new HashSet<>(results).equals(new HashSet<>(expected)))
                .as("results of %s", layout)
                .isTrue();
        run.cancel();
        assertThat(pool.usedBytes()).isZero();
    }

    @Test
    void aWideSumMayPassThroughMoreThan128Bits() {
        BigDecimal huge = new BigDecimal("9".repeat(38));
        List<Object> values = List.of(huge, huge, huge, huge.negate(), huge.negate(), huge.negate(), BigDecimal.TEN);

        assertThat(sumOf(values)).isEqualTo(List.of(List.of(BigDecimal.TEN)));
        assertThatThrownBy(() -> sumOf(values.subList(0, 2))).hasMessageContaining("does not fit DECIMAL(38,0)");
    }

    @Test
    void theTwoZerosAreOneGroup() {
        StateLayout layout = new StateLayout(List.of(DataType.DOUBLE), List.of());
        Aggregator aggregator = new Aggregator(layout, new Run(pool, Thresholds.DEFAULT, 1), 2);
        aggregator.update(Batch.of(layout.keyTypes(), List.of(List.of(0.0), List.of(-0.0))));

        assertThat(RandomRows.drain(List.of(aggregator.results()), layout.keyTypes()))
                .hasSize(1);
    }

    @Test
    void moreGroupsThanMemoryIsAClearError() {
        StateLayout layout = new StateLayout(List.of(DataType.BIGINT), List.of());
        AtomicLong next = new AtomicLong();
        BatchStream endless = () -> {
            LongColumn keys = new LongColumn();
            Arrays.setAll(keys.reset(Batch.MAX_ROWS), _ -> next.getAndIncrement());
            return new Batch(Batch.MAX_ROWS, new Column[] {keys});
        };
        MemoryPool small = new MemoryPool(16 << 20);
        Run run = new Run(small, Thresholds.DEFAULT, 2);

        assertThatThrownBy(() -> StateMerger.merge(List.of(endless), layout, true, run))
                .hasMessageContainingAll("Not enough memory for grouping", "16 MiB");
        assertThat(small.usedBytes()).isZero();
    }

    private List<List<Object>> sumOf(List<Object> values) {
        StateLayout layout = new StateLayout(List.of(), List.of(new StateLayout.Slot(StateKind.SUM, RandomRows.WIDE)));
        Run run = new Run(pool, Thresholds.DEFAULT, 1);
        Batch batch =
                Batch.of(List.of(RandomRows.WIDE), values.stream().map(List::of).toList());
        BatchStream states = StateBuilder.over(BatchStream.of(List.of(batch)), layout, run, values.size());
        return RandomRows.drain(StateMerger.merge(List.of(states), layout, true, run), layout.resultTypes());
    }

    private static List<List<Object>> expected(StateLayout layout, List<List<Object>> rows) {
        int keys = layout.keyTypes().size();
        Map<List<Object>, List<List<Object>>> groups =
                rows.stream().collect(Collectors.groupingBy(row -> row.subList(0, keys)));
        if (keys == 0) {
            groups.putIfAbsent(List.of(), List.of());
        }
        List<List<Object>> results = new ArrayList<>();
        groups.forEach((key, members) -> {
            List<Object> result = new ArrayList<>(key);
            for (StateLayout.Slot slot : layout.states()) {
                int column = result.size();
                result.add(finish(
                        slot.kind(),
                        members.stream().map(row -> row.get(column)).toList()));
            }
            results.add(result);
        });
        return results;
    }

    private static Object finish(StateKind kind, List<Object> all) {
        List<Object> values = all.stream().filter(Objects::nonNull).toList();
        return switch (kind) {
            case ROWS -> (long) all.size();
            case NULLS -> (long) (all.size() - values.size());
            case MIN -> values.stream().min(RandomRows::compare).orElse(null);
            case MAX -> values.stream().max(RandomRows::compare).orElse(null);
            case COUNT_DISTINCT -> values.stream().distinct().count();
            case SUM, SUM_DISTINCT ->
                (kind == StateKind.SUM ? values.stream() : values.stream().distinct())
                        .map(value -> new BigDecimal(value.toString()))
                        .reduce(BigDecimal.ZERO, BigDecimal::add);
        };
    }
}
