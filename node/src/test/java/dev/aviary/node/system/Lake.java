package dev.aviary.node.system;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.sql.SQLException;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** A folder of Parquet files. DuckDB writes them, and reads them as the oracle. */
record Lake(Path root, Client duckDb) implements AutoCloseable {
    static Lake in(Path folder) throws IOException, SQLException {
        return new Lake(Files.createDirectories(folder.resolve("lake")), Client.duckDb());
    }

    /** Writes a file whole, in place of any that has its name. */
    Path write(String name, String query) throws IOException {
        Path scratch = root.resolveSibling("scratch.parquet");
        duckDb.run("COPY (%s) TO '%s' (FORMAT parquet, ROW_GROUP_SIZE 2048)".formatted(query, scratch));
        Path file = root.resolve(name);
        Files.createDirectories(file.getParent());
        return Files.move(scratch, file, StandardCopyOption.ATOMIC_MOVE);
    }

    /** Writes a file of sales: the same number of rows for any day, and other quantities for another seed. */
    Path writeSales(String name, int rows, int seed) throws IOException {
        return write(
                name,
                "SELECT 'r' || i %% 3 AS region, (i * 7 + %d)::INT AS qty FROM range(%d) AS t(i)"
                        .formatted(seed, rows));
    }

    void remove(String name) throws IOException {
        try (Stream<Path> paths = Files.walk(root.resolve(name))) {
            for (Path path : paths.sorted(Comparator.reverseOrder()).toList()) {
                Files.delete(path);
            }
        }
    }

    /** Gives DuckDB a table over whatever files the folder has at each query. */
    void declareInDuckDb(String table) {
        duckDb.run(
                "CREATE VIEW %s AS FROM read_parquet('%s/**/*.parquet', hive_partitioning = true, union_by_name = true)"
                        .formatted(table, root));
    }

    /** Checks that a query gives DuckDB's rows: in its order too, if it has one. */
    void assertSameAnswer(Client aviary, String query) {
        List<String> expected = duckDb.lines(query);
        List<String> actual = aviary.lines(query);
        if (!query.contains("ORDER BY")) {
            expected = expected.stream().sorted().toList();
            actual = actual.stream().sorted().toList();
        }
        assertThat(actual).as(query).isEqualTo(expected);
    }

    /** Checks that a query is routed to the view, and that it gives DuckDB's rows both routed and not. */
    void assertSameAnswerVia(String view, Client aviary, String query) {
        assertThat(aviary.verdicts(query)).as(query).anyMatch(line -> line.startsWith("view " + view + ": used"));
        assertSameAnswer(aviary, query);
        aviary.run("SET use_analytical_views = false");
        assertThat(aviary.verdicts(query)).noneMatch(line -> line.contains(": used"));
        assertSameAnswer(aviary, query);
        aviary.run("RESET use_analytical_views");
    }

    @Override
    public void close() throws SQLException {
        duckDb.close();
    }
}
