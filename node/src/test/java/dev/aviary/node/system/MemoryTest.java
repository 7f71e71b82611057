package dev.aviary.node.system;

import static dev.aviary.node.system.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.aviary.worker.WorkerConfig;
import java.io.IOException;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A node with far less memory than its table needs. */
class MemoryTest extends SystemFixture {
    private static final long CACHE_BYTES = 2 << 20;
    private static final long QUERY_BYTES = 16 << 20;
    private static final int DAYS = 8;
    private static final String SMALL =
            "SELECT kind, count(*), max(id), min(note), sum(id % 1000) FROM big GROUP BY kind";

    @Override
    WorkerConfig workerConfig() {
        return new WorkerConfig(CACHE_BYTES, QUERY_BYTES, 2);
    }

    @BeforeEach
    void declareAMillionRows() throws IOException {
        for (int day = 0; day < DAYS; day++) {
            lake.write("day=" + day + "/0.parquet", """
                    SELECT (hash(i) >> 1)::BIGINT AS id, 'k' || i %% 5 AS kind, 'note ' || hash(i + 1) AS note
                    FROM range(%1$d * 125000, (%1$d + 1) * 125000) AS t(i)""".formatted(day));
        }
        declare("big");
    }

    @Test
    void aTableLargerThanTheCacheStreamsThroughIt() {
        for (String query : List.of(SMALL, "SELECT id, note FROM big WHERE kind = 'k1' ORDER BY id LIMIT 5", SMALL)) {
            lake.assertSameAnswer(aviary, query);
            assertThat(workers().cachedBytes()).isPositive().isLessThanOrEqualTo(CACHE_BYTES);
        }
        awaitNothingHeld();
    }

    @Test
    void aQueryThatNeedsTooMuchIsToldSoAndHarmsNoOther() {
        for (String query : List.of(
                "SELECT note, count(*) FROM big GROUP BY note ORDER BY 2, 1 LIMIT 1",
                "SELECT count(DISTINCT note) FROM big",
                "SELECT * FROM big ORDER BY note")) {
            assertThatThrownBy(() -> aviary.run(query))
                    .hasMessageContainingAll("Not enough memory for", "16 MiB", "--memory");
            awaitNothingHeld();
        }
        assertFails("SELECT kind, sum(id * 4) FROM big GROUP BY kind", "verflow");
        awaitNothingHeld();
        lake.assertSameAnswer(aviary, SMALL);
    }

    @Test
    void aPartitionTooLargeToRefreshHoldsBackNoOther() throws IOException {
        lake.write(
                "day=-1/0.parquet",
                "SELECT i AS id, 'huge' AS kind, 'note ' || hash(i) AS note FROM range(1000000) AS t(i)");
        aviary.run("""
                SET MAX_PARTITIONS_PER_REFRESH_INSERT = 1;
                CREATE ANALYTICAL VIEW v REFRESH MANUAL AS
                SELECT CASE WHEN kind = 'huge' THEN note END, count(*) FROM big GROUP BY 1""");

        assertFails("REFRESH ANALYTICAL VIEW v", "Not enough memory");

        // The partition that ran beside the large one may have found no memory either.
        assertThat(Integer.parseInt(aviary.status("v").get("partitions_behind")))
                .isBetween(1, 2);
    }

    @Test
    void aCancelledQueryHoldsNothing() throws Exception {
        try (Statement statement = aviary.connection().createStatement();
                GatedFiles.Gate gate = files.hold("day=" + (DAYS - 1) + "/")) {
            CompletableFuture<?> query = CompletableFuture.runAsync(
                    () -> assertThatThrownBy(() -> statement.executeQuery(SMALL).next())
                            .isInstanceOf(Exception.class),
                    Thread::startVirtualThread);
            gate.awaitReached();
            assertThat(workers().runningQueries()).isOne();

            statement.cancel();

            query.get();
            awaitNothingHeld();
        }
    }

    @Test
    void aResultThatIsLeftUnreadHoldsNothing() throws SQLException {
        try (Statement statement = aviary.connection().createStatement();
                ResultSet result = statement.executeQuery("SELECT *, note || note || note FROM big")) {
            assertThat(result.next()).isTrue();
        }
        awaitNothingHeld();
    }

    private void awaitNothingHeld() {
        eventually(() -> {
            assertThat(workers().runningQueries()).isZero();
            assertThat(workers().queryBytes()).isZero();
        });
    }
}
