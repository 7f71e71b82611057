package dev.aviary.shared.parquet;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import dev.aviary.shared.storage.LocalFileStore;
import dev.aviary.shared.type.DataType;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Files from other writers read as DuckDB reads them. */
class OtherWritersTest {
    private static final Path REFERENCE = Path.of(System.getProperty("aviary.root", "."), "../shared/parquet")
            .toAbsolutePath()
            .normalize();

    /** Each is made from a number {@code n}. */
    private static final List<String> EXPRESSIONS = List.of(
            "n % 3 = 0",
            "(n % 256 - 128)::TINYINT",
            "(n % 256)::UTINYINT",
            "(n % 65536 - 32768)::SMALLINT",
            "(n % 65536)::USMALLINT",
            "(n % 4294967296 - 2147483648)::INTEGER",
            "(n % 4294967296)::UINTEGER",
            "n - 4611686018427387904",
            "n::UBIGINT * 2",
            "((n % 19999 - 9999) / 100)::DECIMAL(4,2)",
            "(n % 1000000000000 - 500000000000)::DECIMAL(12,0) * 0.001",
            "(n - 4611686018427387904)::DECIMAL(20,0) * 1234567.891",
            "(n / 7)::FLOAT",
            "CASE n % 11 WHEN 0 THEN 'nan'::DOUBLE WHEN 1 THEN '-inf'::DOUBLE ELSE n / 3 END",
            "repeat('é', n % 4) || left(n::VARCHAR, n % 20)",
            "unhex(md5(n::VARCHAR))",
            "md5(n::VARCHAR)::UUID",
            "(['a', 'b', 'c'])[n % 3 + 1]::ENUM('a', 'b', 'c')",
            "DATE '1970-01-01' + (n % 100000 - 50000)::INTEGER",
            "TIME '00:00' + to_microseconds(n % 86400000000)",
            "make_timestamp(n % 4000000000000000 - 2000000000000000)",
            "make_timestamp(n % 4000000000000 * 1000)::TIMESTAMP_MS",
            "make_timestamp_ns(n - 4611686018427387904)",
            "make_timestamptz(n % 4000000000000000)",
            "to_months((n % 100)::INTEGER) + to_days((n % 31)::INTEGER) + to_milliseconds(n % 80000000)");

    private DuckDb duckDb;
    private TestFiles files;

    @BeforeEach
    void start(@TempDir Path folder) throws SQLException {
        duckDb = new DuckDb();
        files = new TestFiles(folder);
    }

    @AfterEach
    void stop() throws SQLException {
        duckDb.close();
    }

    @TestFactory
    Stream<DynamicTest> referenceFiles() {
        assumeTrue(Files.isDirectory(REFERENCE), "The files of apache/parquet-testing are not at " + REFERENCE);
        return new LocalFileStore(REFERENCE)
                .list(REFERENCE.toString(), name -> name.endsWith(".parquet")).stream()
                        .map(entry -> Path.of(entry.path()))
                        .map(file -> dynamicTest(file.getFileName().toString(), () -> checkReference(file)));
    }

    @ParameterizedTest
    @CsvSource({"uncompressed, V1", "snappy, V1", "snappy, V2", "zstd, V1", "gzip, V2", "brotli, V1", "lz4_raw, V2"})
    void everyTypeInEveryCodec(String codec, String version) throws SQLException {
        // Each row group has its own share of NULLs, number of distinct values and length of runs.
        String numbers = """
                SELECT CASE WHEN hash(i, '%s') %% 100 >= [0, 3, 50, 97, 100, 0][g + 1]
                       THEN (hash(hash(i // [1, 1, 9, 1, 1, 300][g + 1]) %% [1000000, 40, 300, 5, 1, 9][g + 1]) >> 1)::BIGINT END AS n
                FROM (SELECT range AS i, range // 2048 AS g FROM range(11111))""".formatted(codec + version);
        Path file = files.newPath();
        duckDb.copy(
                "SELECT %s FROM (%s)".formatted(String.join(", ", EXPRESSIONS), numbers),
                file,
                "COMPRESSION %s, PARQUET_VERSION %s, ROW_GROUP_SIZE 2048".formatted(codec, version));
        checkAgainstDuckDb(file);
    }

    @Test
    void indicesOfEveryWidth() throws SQLException {
        Path file = files.newPath();
        String columns = IntStream.rangeClosed(0, 15)
                .mapToObj(bits -> "(hash(range) %% %d)::BIGINT * 3".formatted((1 << bits) + 1))
                .collect(Collectors.joining(", "));
        duckDb.copy("SELECT " + columns + " FROM range(60001)", file, "DICTIONARY_SIZE_LIMIT 100000");
        checkAgainstDuckDb(file);
    }

    @Test
    void aNestedColumnDoesNotBlockTheOthers() throws SQLException {
        Path file = files.newPath();
        duckDb.copy("SELECT {a: [1, 2], b: MAP {1: 'x'}} AS nested, 7 AS flat", file, "COMPRESSION snappy");
        assertThat(files.footer(file).columns())
                .extracting(ParquetColumn::type)
                .containsExactly(DataType.NESTED, DataType.INTEGER);
        assertThat(files.read(file, 1)).containsExactly(7L);
        assertThatThrownBy(() -> files.read(file, 0)).hasMessageContaining("\"nested\" is a list, struct or map");
    }

    @Test
    void aPageThatShrankEnormouslyIsStillRead() throws SQLException {
        Path file = files.newPath();
        duckDb.copy("SELECT repeat('x', 6000000)", file, "COMPRESSION zstd");
        assertThat(files.read(file, 0)).isEqualTo(List.of("x".repeat(6_000_000)));
    }

    private void checkReference(Path file) throws IOException, SQLException {
        Path expected = Path.of(file.toString().replace(".parquet", "_expect.csv"));
        if (Files.exists(expected)) {
            checkAgainstCsv(file, expected);
        } else if (file.endsWith("byte_stream_split_extended.gzip.parquet")) {
            // DuckDB cannot read all of it, but each split column follows a plain one with the same values.
            for (int plain = 0; plain < files.footer(file).columns().size(); plain += 2) {
                DataType type = files.footer(file).columns().get(plain).type();
                assertThat(files.read(file, plain + 1)).isEqualTo(duckDb.read(file, plain, type));
            }
        } else if (file.endsWith("int96_from_spark.parquet")) {
            // The last value is in the year 290000, which DuckDB misreads as one long before 1970.
            List<Object> values = files.read(file, 0);
            assertThat(values.subList(0, 5))
                    .isEqualTo(duckDb.read(file, 0, DataType.TIMESTAMP).subList(0, 5));
            assertThat(Instant.ofEpochMilli((Long) values.get(5) / 1000)
                            .atZone(ZoneOffset.UTC)
                            .getYear())
                    .isEqualTo(290_000);
        } else {
            checkAgainstDuckDb(file);
        }
    }

    private void checkAgainstCsv(Path file, Path expected) throws IOException {
        try (CsvReader<CsvRecord> csv = CsvReader.builder().ofCsvRecord(expected)) {
            List<CsvRecord> rows = csv.stream().skip(1).toList();
            for (ParquetColumn column : files.footer(file).columns()) {
                assertThat(files.read(file, column.index()).stream().map(value -> Objects.toString(value, "")))
                        .isEqualTo(rows.stream()
                                .map(row -> row.getField(column.index()))
                                .toList());
            }
        }
    }

    private void checkAgainstDuckDb(Path file) throws SQLException {
        for (ParquetColumn column : files.footer(file).columns()) {
            if (!column.type().equals(DataType.NESTED)) {
                List<Object> expected = duckDb.read(file, column.index(), column.type());
                TestFiles.assertSame(files.read(file, column.index()), expected, file.getFileName() + " " + column);
            }
        }
    }
}
