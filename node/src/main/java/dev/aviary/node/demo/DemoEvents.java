package dev.aviary.node.demo;

import dev.aviary.shared.column.Batch;
import dev.aviary.shared.column.BytesColumn;
import dev.aviary.shared.column.Column;
import dev.aviary.shared.column.Dictionary;
import dev.aviary.shared.column.DictionaryColumn;
import dev.aviary.shared.column.LongColumn;
import dev.aviary.shared.error.AviaryException;
import dev.aviary.shared.error.ErrorCode;
import dev.aviary.shared.parquet.ParquetWriter;
import dev.aviary.shared.storage.FileStore;
import dev.aviary.shared.storage.LocalFileStore;
import dev.aviary.shared.type.DataType;
import dev.aviary.shared.type.Field;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.TimeUnit;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A folder of made-up app events, with one Parquet file for each day, as another program might write it. */
public final class DemoEvents {
    static final int DAYS = 120;

    private static final LocalDate FIRST_DAY = LocalDate.of(2025, 1, 1);
    private static final long MAX_ROWS = 10_000_000_000L;
    private static final long MICROS_PER_DAY = TimeUnit.DAYS.toMicros(1);
    private static final List<Field> FIELDS = List.of(
            new Field("time", DataType.TIMESTAMP),
            new Field("app_id", DataType.VARCHAR),
            new Field("platform", DataType.VARCHAR),
            new Field("sdk_version", DataType.VARCHAR),
            new Field("duration_ms", DataType.INTEGER),
            new Field("revenue", DataType.decimal(10, 2)));

    private final Dictionary apps = dictionary(IntStream.rangeClosed(1, 200).mapToObj(app -> "app-" + app));
    private final Dictionary platforms = dictionary(Stream.of("android", "ios", "web", "desktop", "tv"));
    private final Dictionary sdkVersions = dictionary(IntStream.range(0, 12).mapToObj(age -> "3." + (11 - age)));
    private final Path folder;
    private final FileStore files;
    private final int rowsPerDay;

    public DemoEvents(Path folder, long rows) {
        if (rows < DAYS || rows > MAX_ROWS) {
            throw new AviaryException(
                    ErrorCode.INVALID_ARGUMENT, "--rows takes a number from " + DAYS + " to " + MAX_ROWS);
        }
        this.folder = folder;
        this.files = new LocalFileStore(folder);
        this.rowsPerDay = (int) (rows / DAYS);
    }

    Path folder() {
        return folder;
    }

    long rowsPerDay() {
        return rowsPerDay;
    }

    /** Removes the files that an earlier run wrote, the extra day's included, and no others. */
    void clear() {
        IntStream.rangeClosed(0, DAYS).forEach(day -> files.delete(path(day)));
    }

    /** Safe to call for several days at once. */
    void writeDay(int day) {
        SplittableRandom random = new SplittableRandom(day);
        long midnight = FIRST_DAY.plusDays(day).toEpochDay() * MICROS_PER_DAY;
        List<Integer> fieldIds = IntStream.rangeClosed(1, FIELDS.size()).boxed().toList();
        try (ParquetWriter writer = new ParquetWriter(files.create(path(day)), FIELDS, fieldIds)) {
            for (int written = 0; written < rowsPerDay; written += Batch.MAX_ROWS) {
                int rows = Math.min(Batch.MAX_ROWS, rowsPerDay - written);
                long first = written;
                writer.write(new Batch(rows, new Column[] {
                    numbers(
                            rows,
                            row -> midnight
                                    + TimeUnit.SECONDS.toMicros(
                                            (first + row) * TimeUnit.DAYS.toSeconds(1) / rowsPerDay)),
                    skewed(rows, apps, random),
                    skewed(rows, platforms, random),
                    skewed(rows, sdkVersions, random),
                    numbers(rows, _ -> skewed(4000, random)),
                    numbers(rows, _ -> skewed(500, random))
                }));
            }
            writer.finish();
        }
    }

    static String path(int day) {
        LocalDate date = FIRST_DAY.plusDays(day);
        return "year=%d/month=%d/day=%d/events.parquet"
                .formatted(date.getYear(), date.getMonthValue(), date.getDayOfMonth());
    }

    private static Column numbers(int rows, IntToLongFunction value) {
        LongColumn column = new LongColumn();
        long[] values = column.reset(rows);
        for (int row = 0; row < rows; row++) {
            values[row] = value.applyAsLong(row);
        }
        return column;
    }

    private static Column skewed(int rows, Dictionary entries, SplittableRandom random) {
        DictionaryColumn column = new DictionaryColumn();
        int[] codes = column.reset(rows, entries);
        for (int row = 0; row < rows; row++) {
            codes[row] = skewed(entries.entries().size(), random);
        }
        return column;
    }

    /** A number below the bound, and more often a small one. */
    private static int skewed(int bound, SplittableRandom random) {
        double uniform = random.nextDouble();
        return (int) (uniform * uniform * bound);
    }

    private static Dictionary dictionary(Stream<String> values) {
        BytesColumn entries = new BytesColumn();
        values.forEach(entries::append);
        return new Dictionary(entries);
    }
}
