package dev.aviary.node.system;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/** The shapes that other tools give to folders and files. */
class FileLayoutsTest extends SystemFixture {
    /** DuckDB refuses or misreads these. The Parquet reader's own tests check them in other ways. */
    private static final Set<String> BEYOND_DUCKDB =
            Set.of("byte_stream_split_extended.gzip.parquet", "int96_from_spark.parquet", "map_no_value.parquet");

    @Test
    void filesMayOrderCaseWidenAndLackColumns() throws IOException {
        lake.write("a.parquet", "SELECT 1::INT AS id, 'old' AS name, 1.5::DECIMAL(4,1) AS price");
        lake.write("b.parquet", "SELECT 22.25::DECIMAL(12,2) AS PRICE, 'new' AS Name, 5000000000 AS ID, true AS flag");
        declare("t");

        assertThat(aviary.lines("DESCRIBE t"))
                .containsExactly(
                        "id|BIGINT|false", "name|VARCHAR|false", "price|DECIMAL(12,2)|false", "flag|BOOLEAN|false");
        lake.assertSameAnswer(aviary, "SELECT * FROM t");
        lake.assertSameAnswer(aviary, "SELECT name FROM t WHERE flag IS NULL AND id < 4000000000");
        lake.assertSameAnswer(aviary, "SELECT flag, count(flag), sum(price), max(id) FROM t GROUP BY flag");

        createTable("declared", "(unheard_of DATE, Price DOUBLE, id DECIMAL(20,0))");
        assertThat(aviary.lines("SELECT * FROM declared ORDER BY id"))
                .containsExactly("NULL|1.5|1", "NULL|22.25|5000000000");
    }

    @Test
    void aColumnWithoutValuesFitsAnyType() throws IOException {
        lake.write("a.parquet", "SELECT 1 AS id, NULL::DOUBLE AS note");
        lake.write("b.parquet", "SELECT 2 AS id, 'text' AS note");
        lake.write("c.parquet", "SELECT 'none' AS id, 1.5::DOUBLE AS note WHERE false");
        createTable("t", "");
        lake.write("d.parquet", "SELECT NULL::DATE AS id, 'later' AS note");
        aviary.run("REFRESH TABLE t");

        assertThat(aviary.lines("DESCRIBE t")).containsExactly("id|INTEGER|false", "note|VARCHAR|false");
        assertThat(aviary.lines("SELECT * FROM t ORDER BY id")).containsExactly("1|NULL", "2|text", "NULL|later");
    }

    @Test
    void aNestedColumnDoesNotBlockTheOthers() throws IOException {
        lake.write(
                "a.parquet",
                "SELECT i AS id, [i, i] AS tags, {'x': i} AS point, 'n' || i AS name FROM range(5) AS t(i)");
        declare("t");

        lake.assertSameAnswer(aviary, "SELECT id, name FROM t");
        assertFails("SELECT tags FROM t", "nested");
    }

    @Test
    void oneFileMayBeTheLocation() throws IOException {
        Path file = lake.writeSales("day=1/one.parquet", 10, 0);
        lake.writeSales("day=1/other.parquet", 99, 0);
        aviary.run("CREATE EXTERNAL TABLE t LOCATION '" + file + "'");
        lake.duckDb().run("CREATE VIEW t AS FROM read_parquet('" + file + "', hive_partitioning = false)");
        lake.assertSameAnswer(aviary, "SELECT * FROM t");

        lake.writeSales("day=1/one.parquet", 20, 5);
        aviary.run("REFRESH TABLE t");
        lake.assertSameAnswer(aviary, "SELECT * FROM t");
    }

    @Test
    void partitionValuesMayBeNullOrPercentEncoded() throws IOException {
        List<String> cities = List.of("__HIVE_DEFAULT_PARTITION__", "S%C3%A3o%20Paulo", "a%2Fb%3Dc", "100%2525", "a+b");
        for (String city : cities) {
            lake.writeSales("city=" + city + "/day=2024-02-29/0.parquet", city.length(), 0);
        }
        lake.writeSales("city=a+b/day=__HIVE_DEFAULT_PARTITION__/0.parquet", 1, 0);
        declare("t");
        aviary.run("CREATE ANALYTICAL VIEW v REFRESH MANUAL AS SELECT count(*) FROM t");
        aviary.refresh("v");

        assertThat(aviary.lines("DESCRIBE t")).endsWith("city|VARCHAR|true", "day|DATE|true");
        lake.assertSameAnswerVia("v", aviary, "SELECT city, day::VARCHAR, count(*) FROM t GROUP BY 1, 2");
        lake.assertSameAnswerVia("v", aviary, "SELECT count(*) FROM t WHERE city IS NULL OR city = 'São Paulo'");
        lake.assertSameAnswerVia(
                "v", aviary, "SELECT count(*) FROM t WHERE day <> DATE '2024-01-01' AND city <> 'a/b=c'");
    }

    @Test
    void aTableMayBeDeclaredAheadOfItsFolder() throws IOException {
        lake.remove("");
        assertFails("CREATE EXTERNAL TABLE t LOCATION '" + lake.root() + "'", "no file or folder at " + lake.root());
        createTable("t", "(region STRING, qty INT) PARTITIONED BY (day INT)");
        assertFails("SELECT count(*) FROM t", "no file or folder at " + lake.root());

        lake.writeSales("day=06/0.parquet", 10, 0);
        aviary.run("REFRESH TABLE t");
        assertThat(aviary.lines("SELECT day, count(*) FROM t GROUP BY day")).containsExactly("6|10");
    }

    @Test
    void explainAnalyzeShowsPartitionsAndRowGroupsPruned() throws IOException {
        for (int day = 1; day <= 3; day++) {
            lake.writeSales("day=" + day + "/0.parquet", 4 * 2048, day);
        }
        declare("sales");
        String query = "SELECT region, count(*) FROM sales WHERE day >= 2 AND qty < 100 GROUP BY region";
        files.opened().clear();

        assertThat(aviary.lines("EXPLAIN ANALYZE " + query))
                .filteredOn(line -> line.contains("Read sales"))
                .singleElement()
                .asString()
                .contains("2 of 3 partitions", "scanned 4,096 rows in 2 row groups, skipped 6 row groups");
        assertThat(files.opened()).hasSize(2).noneMatch(path -> path.contains("day=1/"));
        lake.assertSameAnswer(aviary, query);
    }

    @TestFactory
    Stream<DynamicTest> otherWritersFlatColumnsReadAsDuckDbReadsThem() throws IOException {
        try (Stream<Path> all = Files.list(reference("parquet"))) {
            return all
                    .filter(file -> file.toString().endsWith(".parquet"))
                    .filter(file -> !BEYOND_DUCKDB.contains(file.getFileName().toString()))
                    .sorted()
                    .toList()
                    .stream()
                    .map(file -> DynamicTest.dynamicTest(file.getFileName().toString(), () -> assertReadsAlike(file)));
        }
    }

    private void assertReadsAlike(Path file) {
        aviary.run("CREATE OR REPLACE EXTERNAL TABLE t LOCATION '" + file + "'");
        lake.duckDb().run("CREATE OR REPLACE VIEW t AS FROM '" + file + "'");
        String flatColumns = aviary.run("DESCRIBE t").stream()
                .filter(column -> !column.get("column_type").equals("NESTED"))
                .map(column -> ", \"" + column.get("column_name") + "\"::" + comparedAs(column.get("column_type")))
                .collect(Collectors.joining());

        lake.assertSameAnswer(aviary, "SELECT 1" + flatColumns + " FROM t");
    }

    /** Each engine makes the text itself, so that neither driver's conversions of times and bytes play a part. */
    private static String comparedAs(String type) {
        return type.equals("FLOAT") || type.equals("DOUBLE") ? "DOUBLE" : "VARCHAR";
    }
}
