package dev.aviary.node.clients;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.aviary.worker.Workers;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Results too large to hold and queries too long to wait for: back-pressure, and each way to stop. */
class JdbcStreamingTest extends JdbcFixture {
    private static final String ENDLESS = "SELECT n, 'row ' || n AS label FROM many";

    /** Gives no row until it has done all its work, which would take minutes. */
    private static final String SLOW =
            "SELECT max(" + "lower(upper(".repeat(25) + "label" + "))".repeat(25) + ") FROM (" + ENDLESS + ")";

    /** Makes a view of 100 million rows over a table of one million. */
    @BeforeEach
    void makeManyRows() throws SQLException {
        update("CREATE TABLE t AS SELECT CAST(0 AS BIGINT) AS n");
        for (int step = 1; step < 1_000_000; step *= 100) {
            int scale = step;
            update("CREATE OR REPLACE TABLE t AS " + union(i -> "SELECT n + " + i * scale + " AS n FROM t"));
        }
        update("CREATE VIEW many AS " + union(_ -> "SELECT n FROM t"));
    }

    @Test
    void aSlowReaderHoldsTheQueryBackAndClosingStopsIt() throws SQLException {
        try (Statement statement = connection.createStatement();
                ResultSet rows = statement.executeQuery(ENDLESS)) {
            for (int pause = 0; pause < 10; pause++) {
                for (int row = 0; row < 100_000; row++) {
                    rows.next();
                }
                // Meanwhile other queries run on the same connection.
                assertThat(query("SELECT count(DISTINCT n) FROM t")).containsExactly("1000000");
                assertThat(workers().runningQueries()).isPositive();
                assertThat(workers().queryBytes()).isLessThan(64 << 20);
            }
        }
        awaitIdle();
    }

    @Test
    void cancelStopsTheWork() throws SQLException {
        try (Statement statement = connection.createStatement();
                ExecutorService other = Executors.newSingleThreadExecutor()) {
            Future<List<String>> answer = other.submit(() -> lines(statement.executeQuery(SLOW)));
            await(() -> workers().runningQueries() > 0 || answer.isDone());
            assertThat(answer).isNotDone();
            // The driver ignores a cancel that comes before it has begun to wait.
            await(() -> {
                cancel(statement);
                return answer.isDone();
            });
            assertThatThrownBy(answer::get).isInstanceOf(ExecutionException.class);
            awaitIdle();
        }
    }

    @Test
    void aTimeOutStopsTheWorkOnceItsStatementIsClosed() throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.setQueryTimeout(1);
            assertFails(() -> statement.executeQuery(SLOW), "timed out");
        }
        awaitIdle();
    }

    private static void cancel(Statement statement) {
        try {
            statement.cancel();
        } catch (SQLException e) {
            throw new AssertionError(e);
        }
    }

    private static String union(IntFunction<String> branch) {
        return IntStream.range(0, 100).mapToObj(branch).collect(Collectors.joining(" UNION ALL "));
    }

    private static Workers workers() {
        return node.node().workers();
    }

    private static void awaitIdle() {
        await(() -> workers().runningQueries() == 0 && workers().queryBytes() == 0);
    }

    private static void await(BooleanSupplier condition) {
        while (!condition.getAsBoolean()) {
            assertThat(Thread.currentThread().isInterrupted()).as("timed out").isFalse();
            LockSupport.parkNanos(Duration.ofMillis(5).toNanos());
        }
    }
}
