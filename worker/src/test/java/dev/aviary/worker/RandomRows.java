package dev.aviary.worker;

import dev.aviary.shared.column.Batch;
import dev.aviary.shared.column.BatchStream;
import dev.aviary.shared.column.BytesColumn;
import dev.aviary.shared.column.Column;
import dev.aviary.shared.column.DictionaryColumn;
import dev.aviary.shared.column.LongColumn;
import dev.aviary.shared.type.DataType;
import dev.aviary.worker.key.NodeDictionary;
import dev.aviary.worker.run.Streams;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Seeded rows, as batches whose form (bounds, dictionaries, size) changes from one to the next. */
public final class RandomRows {
    private static final long[] EXTREME_LONGS = {Long.MIN_VALUE, Long.MAX_VALUE, 0, -1, 1L << 61, -(1L << 61)};
    private static final double[] EXTREME_DOUBLES = {0.0, Double.NaN, Double.POSITIVE_INFINITY, -Double.MAX_VALUE};

    public static final DataType WIDE = DataType.decimal(38, 0);
    public static final List<DataType> TYPES = List.of(DataType.BIGINT, DataType.VARCHAR, DataType.DOUBLE, WIDE);

    private final Random random;
    private final NodeDictionary shared;
    private final int spread;

    public RandomRows(long seed) {
        random = new Random(new SplittableRandom(seed).nextLong());
        spread = 1 << random.nextInt(12);
        AtomicInteger growthsLeft = new AtomicInteger(random.nextInt(12));
        shared = new NodeDictionary((_, _) -> growthsLeft.decrementAndGet() > 0);
    }

    public Random random() {
        return random;
    }

    public List<DataType> types(int count) {
        return Stream.generate(() -> TYPES.get(random.nextInt(TYPES.size())))
                .limit(count)
                .toList();
    }

    public List<List<Object>> rows(List<DataType> types) {
        double extremes = random.nextInt(3) == 0 ? 0.02 : 0;
        double nulls = random.nextInt(3) * 0.3;
        return IntStream.range(0, random.nextInt(5) == 0 ? random.nextInt(3) : random.nextInt(3000))
                .mapToObj(row -> types.stream()
                        .map(type ->
                                random.nextDouble() < nulls ? null : value(type, row, random.nextDouble() < extremes))
                        .toList())
                .toList();
    }

    /** Deals the rows out to a few streams. */
    public List<BatchStream> streams(List<DataType> types, List<List<Object>> rows) {
        List<List<Batch>> dealt = Stream.<List<Batch>>generate(ArrayList::new)
                .limit(1 + random.nextInt(3))
                .toList();
        for (int from = 0, count; from < rows.size(); from += count) {
            count = Math.min(rows.size() - from, 1 + random.nextInt(random.nextBoolean() ? 100 : Batch.MAX_ROWS));
            Batch plain = Batch.of(types, rows.subList(from, from + count));
            Column[] columns = Arrays.stream(plain.columns()).map(this::reshape).toArray(Column[]::new);
            dealt.get(random.nextInt(dealt.size())).add(new Batch(count, columns));
        }
        return dealt.stream().map(BatchStream::of).toList();
    }

    public static List<List<Object>> drain(List<BatchStream> streams, List<DataType> types) {
        List<List<Object>> rows = new ArrayList<>();
        Streams.forEach(Streams.concat(streams), batch -> rows.addAll(batch.toRows(types)));
        return rows;
    }

    @SuppressWarnings("unchecked")
    public static int compare(Object left, Object right) {
        return ((Comparable<Object>) left).compareTo(right);
    }

    /** Values drift with the row, so that ranges keep growing. The narrowest come in runs with a rare exception. */
    private Object value(DataType type, int row, boolean extreme) {
        long number = (spread == 2 ? random.nextInt(300) / 299 : random.nextInt(spread))
                + row / 500L * (spread % 3 == 1 ? 7 : -7);
        long extremeLong = EXTREME_LONGS[random.nextInt(EXTREME_LONGS.length)];
        return switch (type.lane()) {
            case LONG -> extreme ? extremeLong : number;
            case DOUBLE -> extreme ? EXTREME_DOUBLES[random.nextInt(EXTREME_DOUBLES.length)] : number / 4.0;
            case WIDE -> BigDecimal.valueOf(number).multiply(BigDecimal.valueOf(extreme ? extremeLong : 1));
            case BYTES ->
                extreme ? "\0".repeat(random.nextInt(16)) : "prefix-é".repeat(Math.floorMod(number, 3)) + number;
        };
    }

    private Column reshape(Column column) {
        if (column instanceof LongColumn longs && random.nextBoolean()) {
            var values = Arrays.stream(longs.values(), 0, longs.size()).summaryStatistics();
            longs.bound(values.getMin(), values.getMax());
        }
        if (!(column instanceof BytesColumn text) || random.nextInt(3) == 0) {
            return column;
        }
        DictionaryColumn coded = new DictionaryColumn();
        int[] codes = new int[text.size()];
        if (random.nextBoolean() && shared.intern(text, codes)) {
            System.arraycopy(codes, 0, coded.reset(codes.length, shared), 0, codes.length);
            coded.addNulls(text);
        } else {
            coded.appendRange(text, 0, text.size());
        }
        return coded;
    }
}
