package dev.aviary.node.property;

import static org.assertj.core.api.Assertions.assertThat;

import dev.aviary.node.TestNode;
import dev.aviary.worker.run.Thresholds;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Timestamp;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Random tables, views, changes and queries: a routed query, the same one unrouted, and DuckDB must agree. For a longer
 * run, set the system properties {@code aviary.seeds} and {@code aviary.firstSeed}.
 */
class ViewPropertyTest {
    private static final long FIRST_SEED = Long.getLong("aviary.firstSeed", 0);
    private static final int SEEDS = Integer.getInteger("aviary.seeds", 12);
    private static final int ROUNDS = 6;
    private static final int QUERIES_PER_ROUND = 8;

    @TempDir
    Path folder;

    private int queries;
    private int routed;
    private int routedWhileBehind;

    @ParameterizedTest(name = "tiny thresholds: {0}")
    @ValueSource(booleans = {true, false})
    void aViewNeverChangesAnAnswer(boolean tiny) throws Exception {
        try (TestNode node = TestNode.start(folder, tiny ? Thresholds.TINY : Thresholds.DEFAULT);
                Connection withViews = node.connect();
                Connection withoutViews = node.connect();
                Connection duckDb = DriverManager.getConnection("jdbc:duckdb:")) {
            execute(withoutViews, "SET use_analytical_views = false");
            execute(duckDb, "SET threads = 1");
            for (long seed = FIRST_SEED; seed < FIRST_SEED + SEEDS; seed++) {
                new Trial(2 * seed + (tiny ? 1 : 0), withViews, withoutViews, duckDb).run();
            }
        }
        assertThat(routed).as("routed, of %d queries", queries).isGreaterThan(queries / 4);
        assertThat(routedWhileBehind).as("routed to a view that was behind").isGreaterThan(queries / 20);
    }

    @Test
    void aQueryBesideInsertsAndRefreshesSeesWholeInserts() throws Exception {
        int inserts = 40;
        String totals = "SELECT count(*), sum(n) FROM t";
        try (TestNode node = TestNode.start(folder, Thresholds.TINY);
                Connection reader = node.connect();
                Connection writer = node.connect();
                Connection refresher = node.connect();
                ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor()) {
            String insert = "INSERT INTO t VALUES (1, 1), (2, 2), (3, 3), (4, 4)";
            execute(writer, "CREATE TABLE t (n INT) PARTITIONED BY (p INT); " + insert);
            execute(writer, "CREATE ANALYTICAL VIEW v REFRESH MANUAL AS " + totals);
            execute(refresher, "SET MAX_PARTITIONS_PER_REFRESH_INSERT = 1; REFRESH ANALYTICAL VIEW v");
            AtomicInteger acknowledged = new AtomicInteger(1);
            Future<?> writes = threads.submit(() -> {
                for (; acknowledged.get() < inserts; acknowledged.incrementAndGet()) {
                    execute(writer, insert);
                }
                return null;
            });
            Future<?> refreshes = threads.submit(() -> {
                for (int round = 1; !writes.isDone(); round++) {
                    execute(refresher, round % 3 == 0 ? "REFRESH FULL ANALYTICAL VIEW v" : "REFRESH ANALYTICAL VIEW v");
                }
                return null;
            });
            do {
                int before = acknowledged.get();
                List<Object> row = answer(reader, totals).getFirst();
                int seen = ((BigDecimal) row.getFirst()).intValue() / 4;
                assertThat(row).containsExactly(new BigDecimal(4 * seen), new BigDecimal(10 * seen));
                assertThat(seen).isBetween(before, acknowledged.get() + 1);
                assertThat(answer(reader, "EXPLAIN " + totals).toString()).contains("view v: used");
            } while (!refreshes.isDone());
            writes.get();
            refreshes.get();
        }
    }

    /** One table's life. DuckDB holds the rows with the number of the file that each is in. */
    private final class Trial {
        private final long seed;
        private final Connection withViews;
        private final Connection withoutViews;
        private final Connection duckDb;
        private final Random random;
        private final RandomSql sql;
        private final boolean external;
        private final List<String> partitionColumns;
        private final Path location;
        private final List<RandomSql.Block> views = new ArrayList<>();
        private final Map<Integer, List<String>> partitionByFile = new LinkedHashMap<>();
        private int filesWritten;

        Trial(long seed, Connection withViews, Connection withoutViews, Connection duckDb) {
            this.seed = seed;
            this.withViews = withViews;
            this.withoutViews = withoutViews;
            this.duckDb = duckDb;
            random = new Random(new SplittableRandom(seed).nextLong());
            sql = new RandomSql(random);
            external = random.nextBoolean();
            partitionColumns = sql.pick(List.of(List.of(), List.of("p"), List.of("p"), List.of("q", "p")));
            location = folder.resolve("table" + seed);
        }

        void run() throws Exception {
            createTable();
            for (int round = 0; round < ROUNDS; round++) {
                for (int changes = round == 0 ? 6 : 1 + random.nextInt(3); changes > 0; changes--) {
                    change();
                }
                execute(withViews, "REFRESH TABLE t");
                if (round == 0 || random.nextInt(4) == 0) {
                    addView();
                }
                if (round == 0 || random.nextInt(3) == 0) {
                    execute(withViews, "SET MAX_PARTITIONS_PER_REFRESH_INSERT = " + (1 + random.nextInt(5)));
                    execute(
                            withViews,
                            random.nextInt(5) == 0
                                    ? "REFRESH FULL ALL ANALYTICAL VIEWS"
                                    : "REFRESH ALL ANALYTICAL VIEWS");
                }
                for (int i = 0; i < QUERIES_PER_ROUND; i++) {
                    query();
                }
            }
        }

        private void createTable() throws Exception {
            String columns = String.join(", ", RandomSql.COLUMNS);
            execute(duckDb, "CREATE OR REPLACE TABLE stored (" + columns + ", file INT)");
            execute(duckDb, "CREATE OR REPLACE VIEW t AS SELECT * EXCLUDE (file) FROM stored");
            for (Connection aviary : List.of(withViews, withoutViews)) {
                execute(aviary, "CREATE DATABASE IF NOT EXISTS trial" + seed);
                execute(aviary, "USE trial" + seed);
            }
            String partitionedBy =
                    partitionColumns.isEmpty() ? "" : " PARTITIONED BY (" + String.join(", ", partitionColumns) + ")";
            execute(
                    withViews,
                    external
                            ? "CREATE EXTERNAL TABLE t (%s)%s LOCATION '%s'"
                                    .formatted(columns, partitionedBy, Files.createDirectory(location))
                            : "CREATE TABLE t (%s)%s".formatted(columns, partitionedBy));
        }

        private void change() throws Exception {
            int kind = external && !partitionByFile.isEmpty() ? random.nextInt(6) : -1;
            if (kind != 0 && kind != 1) {
                write(filesWritten++, List.of(sql.partitionText(), sql.partitionNumber()));
                return;
            }
            int file = sql.pick(List.copyOf(partitionByFile.keySet()));
            List<String> partition = partitionByFile.remove(file);
            execute(duckDb, "DELETE FROM stored WHERE file = " + file);
            if (kind == 0) {
                write(file, partition);
            } else {
                Files.delete(pathOf(file, partition));
            }
        }

        private void write(int file, List<String> partition) throws Exception {
            String rows = Stream.generate(() -> sql.row(
                            external && partitionColumns.contains("q") ? partition.get(0) : sql.partitionText(),
                            external && partitionColumns.contains("p") ? partition.get(1) : sql.partitionNumber()))
                    .limit(1 + random.nextInt(random.nextInt(4) == 0 ? 300 : 30))
                    .collect(Collectors.joining(", "));
            execute(
                    duckDb,
                    "INSERT INTO stored VALUES "
                            + rows.replace("), (", ", " + file + "), (").replaceFirst("\\)$", ", " + file + ")"));
            if (!external) {
                execute(withViews, "INSERT INTO t VALUES " + rows);
                return;
            }
            String leftOut =
                    Stream.concat(Stream.of("file"), partitionColumns.stream()).collect(Collectors.joining(", "));
            Path unfinished = folder.resolve("unfinished");
            execute(
                    duckDb,
                    "COPY (SELECT * EXCLUDE (%s) FROM stored WHERE file = %d) TO '%s' (FORMAT parquet)"
                            .formatted(leftOut, file, unfinished));
            Files.move(unfinished, pathOf(file, partition), StandardCopyOption.ATOMIC_MOVE);
            partitionByFile.put(file, partition);
        }

        private Path pathOf(int file, List<String> partition) throws IOException {
            Path path = location;
            for (String column : partitionColumns) {
                String value = partition.get(column.equals("q") ? 0 : 1);
                path = path.resolve(
                        column + "=" + (value.equals("NULL") ? "__HIVE_DEFAULT_PARTITION__" : value.replace("'", "")));
            }
            return Files.createDirectories(path).resolve(file + ".parquet");
        }

        private void addView() throws SQLException {
            RandomSql.Block view = sql.view();
            String name = "v" + views.size();
            views.add(view);
            execute(
                    withViews,
                    "CREATE ANALYTICAL VIEW %s %s AS %s"
                            .formatted(name, random.nextBoolean() ? "REFRESH MANUAL" : "", view.sql()));
            execute(duckDb, "CREATE OR REPLACE VIEW %s AS %s".formatted(name, view.sql()));
        }

        private void query() throws SQLException {
            int view = random.nextInt(views.size());
            String query = switch (random.nextInt(8)) {
                case 0 -> sql.rowQuery();
                case 1 -> sql.ordered("SELECT * FROM v" + view, views.get(view).width());
                default -> sql.queryLike(views.get(view));
            };
            List<List<Object>> expected = answer(duckDb, query);
            String plan = answer(withViews, "EXPLAIN " + query).toString();
            assertThat(answer(withoutViews, query))
                    .as("seed %d, unrouted: %s", seed, query)
                    .isEqualTo(expected);
            assertThat(answer(withViews, query))
                    .as("seed %d: %s%n%s", seed, query, plan)
                    .isEqualTo(expected);
            queries++;
            routed += plan.contains(": used") ? 1 : 0;
            routedWhileBehind += plan.contains("beyond view") ? 1 : 0;
        }
    }

    private static void execute(Connection connection, String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute(sql);
        } catch (SQLException e) {
            throw new SQLException(sql, e);
        }
    }

    /** Numbers by value and everything else as text, so that the two drivers' classes do not matter. */
    private static List<List<Object>> answer(Connection connection, String sql) throws SQLException {
        try (Statement statement = connection.createStatement();
                ResultSet rows = statement.executeQuery(sql)) {
            List<List<Object>> answer = new ArrayList<>();
            while (rows.next()) {
                List<Object> row = new ArrayList<>();
                for (int c = 1; c <= rows.getMetaData().getColumnCount(); c++) {
                    row.add(
                            switch (rows.getObject(c)) {
                                case null -> null;
                                case Double number -> number + 0.0;
                                case Number number -> new BigDecimal(number.toString());
                                case Timestamp time -> time.toLocalDateTime().toString();
                                case Object other -> other.toString();
                            });
                }
                answer.add(row);
            }
            return answer;
        } catch (SQLException e) {
            throw new SQLException(sql, e);
        }
    }
}
