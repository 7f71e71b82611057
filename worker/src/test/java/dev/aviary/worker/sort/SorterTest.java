package dev.aviary.worker.sort;

import static org.assertj.core.api.Assertions.assertThat;

import dev.aviary.shared.column.BatchStream;
import dev.aviary.shared.plan.Plan;
import dev.aviary.shared.plan.SortKey;
import dev.aviary.shared.type.DataType;
import dev.aviary.worker.RandomRows;
import dev.aviary.worker.run.MemoryPool;
import dev.aviary.worker.run.Run;
import dev.aviary.worker.run.Thresholds;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class SorterTest {
    static LongStream seeds() {
        return LongStream.range(0, 150);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void sortsAsAComparatorDoes(long seed) {
        RandomRows source = new RandomRows(seed);
        Random random = source.random();
        List<DataType> types = source.types(1 + random.nextInt(3));
        List<List<Object>> rows = source.rows(types);
        List<SortKey> keys = IntStream.range(0, types.size())
                .mapToObj(column -> new SortKey(column, random.nextBoolean(), random.nextBoolean()))
                .toList();
        long limit = random.nextBoolean() ? Long.MAX_VALUE : 1 + random.nextInt(100);
        Run run = new Run(new MemoryPool(1L << 30), Thresholds.TINY, 2);
        Plan.Sort sort = new Plan.Sort(new Plan.Values(types, List.of()), keys);

        BatchStream sorted = Sorter.sort(source.streams(types, rows), sort, limit, null, run);

        Comparator<List<Object>> order = keys.stream()
                .map(SorterTest::by)
                .reduce(Comparator::thenComparing)
                .orElseThrow();
        assertThat(RandomRows.drain(List.of(sorted), types))
                .isEqualTo(rows.stream().sorted(order).limit(limit).toList());
    }

    private static Comparator<List<Object>> by(SortKey key) {
        Comparator<Object> ascending = RandomRows::compare;
        Comparator<Object> values = key.descending() ? ascending.reversed() : ascending;
        return Comparator.comparing(
                row -> row.get(key.column()),
                key.nullsFirst() ? Comparator.nullsFirst(values) : Comparator.nullsLast(values));
    }
}
