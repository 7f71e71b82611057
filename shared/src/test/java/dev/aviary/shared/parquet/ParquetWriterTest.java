package dev.aviary.shared.parquet;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.aviary.shared.column.Batch;
import dev.aviary.shared.column.Cells;
import dev.aviary.shared.column.Column;
import dev.aviary.shared.type.Blob;
import dev.aviary.shared.type.DataType;
import dev.aviary.shared.type.Field;
import dev.aviary.shared.type.Interval;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ParquetWriterTest {
    private static final BigInteger HIGHEST_WIDE = BigInteger.TWO.pow(127).subtract(BigInteger.ONE);

    private TestFiles files;

    @BeforeEach
    void start(@TempDir Path folder) {
        files = new TestFiles(folder);
    }

    private static Map<DataType, List<?>> edgeValues() {
        Map<DataType, List<?>> values = new LinkedHashMap<>();
        values.put(DataType.NULL, Collections.singletonList(null));
        values.put(DataType.BOOLEAN, List.of(true, false));
        values.put(DataType.TINYINT, List.of(-128L, 127L, 0L));
        values.put(DataType.SMALLINT, List.of(-32768L, 32767L, 1L));
        values.put(DataType.INTEGER, List.of((long) Integer.MIN_VALUE, (long) Integer.MAX_VALUE, -1L));
        values.put(DataType.BIGINT, List.of(Long.MIN_VALUE, Long.MAX_VALUE, 0L));
        values.put(DataType.decimal(9, 2), decimals("9999999.99", "-9999999.99", "0.00"));
        values.put(DataType.decimal(18, 18), decimals("0.999999999999999999", "-0.000000000000000001"));
        values.put(DataType.decimal(19, 0), decimals("9999999999999999999", "-9999999999999999999", "-1"));
        values.put(DataType.decimal(38, 4), decimals("9".repeat(34) + ".9999", "-0.0001", "0.0000"));
        values.put(DataType.FLOAT, List.of((double) Float.MAX_VALUE, (double) Float.MIN_VALUE, -0.0, 0.0, Double.NaN));
        values.put(DataType.DOUBLE, List.of(Double.NEGATIVE_INFINITY, Double.MIN_VALUE, -0.0, 0.0, Double.NaN));
        values.put(
                DataType.VARCHAR,
                List.of("", "a", "a\0", "sixteen bytes ..", "seventeen bytes .", "é😀\uFFFD", "z".repeat(200)));
        values.put(DataType.BLOB, List.of(new Blob(""), new Blob("00"), new Blob("ff80")));
        values.put(DataType.DATE, List.of(-719162L, 2932896L, 0L));
        values.put(DataType.TIME, List.of(0L, 86_399_999_999L));
        values.put(DataType.TIMESTAMP, List.of(-62_135_596_800_000_000L, 253_402_300_799_999_999L, -1L));
        values.put(DataType.TIMESTAMPTZ, List.of(-1L, 1L));
        values.put(
                DataType.INTERVAL,
                List.of(new Interval(-1, 2, -3), new Interval(Integer.MAX_VALUE, Integer.MIN_VALUE, Long.MIN_VALUE)));
        return values;
    }

    private static List<BigDecimal> decimals(String... texts) {
        return Arrays.stream(texts).map(BigDecimal::new).toList();
    }

    @Test
    void everyTypeReadsBackExactlyAndInDuckDb() throws SQLException {
        Random random = new Random(1);
        try (DuckDb duckDb = new DuckDb()) {
            for (Map.Entry<DataType, List<?>> entry : edgeValues().entrySet()) {
                DataType type = entry.getKey();
                List<?> edges = entry.getValue();
                List<?>[] groups = {
                    edges,
                    pick(random, edges, 1000, 0),
                    pick(random, edges, 777, 30),
                    pick(random, edges, 9, 50),
                    pick(random, edges, 64, 100)
                };
                List<Object> expected =
                        Arrays.stream(groups).<Object>flatMap(List::stream).toList();
                Path file = files.write(type, groups);

                assertThat(files.footer(file).columns().getFirst().type()).isEqualTo(type);
                TestFiles.assertSame(files.read(file, 0), expected, type.toString());
                if (type.equals(DataType.INTERVAL)) {
                    assertThat(duckDb.read(file, 0, DataType.BLOB)).hasSameSizeAs(expected);
                } else {
                    TestFiles.assertSame(duckDb.read(file, 0, type), expected, type + " in DuckDB");
                }
            }
        }
    }

    private static List<Object> pick(Random random, List<?> values, int count, int percentNull) {
        return IntStream.range(0, count)
                .<Object>mapToObj(
                        _ -> random.nextInt(100) < percentNull ? null : values.get(random.nextInt(values.size())))
                .toList();
    }

    @Test
    void sumsMayUseAll128Bits() {
        List<BigDecimal> sums = List.of(new BigDecimal(HIGHEST_WIDE, 2), new BigDecimal(HIGHEST_WIDE.not(), 2));
        assertThat(files.read(files.write(DataType.decimal(38, 2), sums), 0)).isEqualTo(sums);
    }

    @Test
    void aDateThatParquetCannotHoldIsRefused() {
        assertThatThrownBy(() -> files.write(DataType.DATE, List.of(1L << 40)))
                .hasMessageContaining("out of range for DATE");
    }

    @Test
    void namesMayRepeatAndHoldAnything() {
        List<String> names = List.of("a", "A", "a", "", "sum(x.y) \"é\"\n");
        Path file = files.newPath();
        try (ParquetWriter writer = files.writer(
                file,
                names.stream().map(name -> new Field(name, DataType.BIGINT)).toList())) {
            writer.write(Batch.of(Collections.nCopies(5, DataType.BIGINT), List.of(List.of(0L, 1L, 2L, 3L, 4L))));
            writer.finish();
        }
        ParquetFooter footer = files.footer(file);
        assertThat(footer.columns()).extracting(ParquetColumn::name).isEqualTo(names);
        assertThat(footer.column("A").index()).isEqualTo(1);
        assertThat(footer.column("SUM(x.y) \"É\"\n").index()).isEqualTo(4);
        assertThat(footer.column("b")).isNull();
        assertThat(files.read(file, footer.column(102).index())).containsExactly(2L);
    }

    @Test
    void rowGroupsEndAtTheRowLimit() {
        List<Long> values =
                LongStream.range(0, ParquetWriter.ROW_GROUP_ROWS + 5).boxed().toList();
        Path file = files.write(DataType.BIGINT, values, List.of());
        ParquetFooter footer = files.footer(file);
        assertThat(footer.rowGroups()).isEqualTo(2);
        assertThat(footer.rows(1)).isEqualTo(5);
        assertThat(footer.rows()).isEqualTo(values.size());
        TestFiles.assertSame(files.read(file, 0), values, "sequence");
    }

    @Test
    void rowGroupsEndAtTheByteLimit() {
        Column megabytes = Cells.repeat("x".repeat(1 << 20), DataType.VARCHAR, 32);
        try (ParquetWriter writer = files.writer(files.newPath(), List.of(new Field("c", DataType.VARCHAR)))) {
            writer.write(new Batch(32, new Column[] {megabytes}));
            assertThat(writer.bufferedBytes()).isBetween(32L << 20, ParquetWriter.ROW_GROUP_BYTES);
            writer.write(new Batch(32, new Column[] {megabytes}));
            assertThat(writer.rowGroups()).isEqualTo(1);
            assertThat(writer.bufferedBytes()).isZero();
        }
    }

    @Test
    void aFileWithoutRowsKeepsItsSchema() throws SQLException {
        Path file = files.write(DataType.DATE);
        assertThat(files.footer(file).column("c").type()).isEqualTo(DataType.DATE);
        try (DuckDb duckDb = new DuckDb()) {
            assertThat(duckDb.read(file, 0, DataType.DATE)).isEmpty();
        }
    }

    @Test
    void anUnfinishedFileLeavesNothing() {
        Path file = files.newPath();
        try (ParquetWriter writer = files.writer(file, List.of(new Field("c", DataType.BIGINT)))) {
            writer.write(Batch.of(List.of(DataType.BIGINT), List.of(List.of(1L))));
            writer.endRowGroup();
        }
        assertThat(file).doesNotExist();
        assertThatThrownBy(() -> files.writer(file, List.of(new Field("c", DataType.NESTED))))
                .hasMessageContaining("cannot write");
        assertThat(file).doesNotExist();
    }
}
