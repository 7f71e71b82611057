package dev.aviary.node.system;

import static dev.aviary.node.system.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What a user sees of a view from its creation to its drop. */
class ViewLifeTest extends SystemFixture {
    private static final String QUERY = "SELECT region, sum(qty) FROM sales GROUP BY region";

    @BeforeEach
    void createView() throws IOException {
        for (int day = 1; day <= 3; day++) {
            lake.writeSales("day=" + day + "/0.parquet", 100, day);
        }
        declare("sales");
        aviary.run("CREATE ANALYTICAL VIEW v REFRESH MANUAL AS " + QUERY);
    }

    @Test
    void showAndExplainFollowItThroughEveryState() throws IOException {
        assertThat(aviary.lines("SHOW ANALYTICAL VIEWS")).containsExactly("v|UNUSABLE|3|3|0|300|0|NULL|NULL");
        assertThat(aviary.verdicts(QUERY))
                .containsExactly("view v: not used: it has no states for the table's current files");
        assertThat(aviary.lines("SELECT * FROM v"))
                .containsExactlyInAnyOrderElementsOf(lake.duckDb().lines(QUERY));

        aviary.refresh("v");
        assertThat(aviary.lines("SHOW ANALYTICAL VIEWS"))
                .singleElement()
                .asString()
                .matches("v\\|FRESH\\|3\\|0\\|9\\|300\\|[1-9]\\d+\\|2.*\\|NULL");
        assertThat(aviary.verdicts(QUERY)).containsExactly("view v: used: 3 partitions from states, 0 from the base");

        lake.writeSales("day=3/1.parquet", 10, 0);
        lake.writeSales("day=4/0.parquet", 10, 0);
        aviary.run("REFRESH TABLE sales");
        assertThat(aviary.status("v")).containsEntry("state", "STALE").containsEntry("partitions_behind", "2");
        assertThat(aviary.verdicts(QUERY))
                .containsExactly(
                        "view v: used: 3 partitions from states, 2 from the base (1 of them only for new files)");
        lake.assertSameAnswerVia("v", aviary, QUERY);

        aviary.run("DROP TABLE sales");
        assertThat(aviary.state("v")).isEqualTo("INVALID");
        assertThat(aviary.status("v").get("last_error")).contains("sales");
        assertFails("SELECT * FROM v", "no table or view named \"sales\"");
        assertFails("REFRESH ANALYTICAL VIEW v", "invalid");

        createTable("sales", "");
        assertThat(aviary.state("v")).isEqualTo("STALE");
        assertThat(aviary.refresh("v")).isEqualTo("4 refreshed, 0 removed, 0 unchanged, 320 rows");
        assertThat(aviary.status("v")).containsEntry("state", "FRESH").containsEntry("last_error", "NULL");
        lake.assertSameAnswerVia("v", aviary, QUERY);
    }

    @Test
    void explainGivesEachViewALineAndAReason() {
        aviary.run("CREATE ANALYTICAL VIEW large REFRESH MANUAL AS SELECT max(qty) FROM sales WHERE qty > 100");
        assertThat(aviary.lines("REFRESH ALL ANALYTICAL VIEWS")).hasSize(2);

        assertThat(aviary.verdicts("SELECT max(qty) FROM sales"))
                .containsExactly(
                        "view v: not used: it does not store max(qty)",
                        "view large: not used: it keeps only rows where qty > 100");
        assertThat(aviary.verdicts("SELECT max(qty) FROM sales WHERE qty > 100 AND day = 2"))
                .containsExactlyInAnyOrder(
                        "view v: not used: the filter qty > 100 needs more than its dimensions",
                        "view large: used: 1 partition from states, 0 from the base");
        aviary.run("SET use_analytical_views = false");
        assertThat(aviary.verdicts(QUERY)).contains("view v: not used: use_analytical_views is off");
    }

    @Test
    void aRoutedQueryOpensNoBaseFile() throws Exception {
        aviary.refresh("v");
        restart();
        files.opened().clear();

        lake.assertSameAnswer(aviary, QUERY);

        assertThat(files.opened())
                .isNotEmpty()
                .noneMatch(path -> path.startsWith(lake.root().toString()));
    }

    @Test
    void aBrokenFileHoldsBackOnlyItsOwnPartition() throws IOException {
        Files.writeString(lake.root().resolve("day=2/notes.parquet"), "not Parquet");

        assertOnlyDayTwoFails("notes.parquet");

        lake.remove("day=2/notes.parquet");
        assertThat(aviary.refresh("v")).isEqualTo("1 refreshed, 0 removed, 2 unchanged, 100 rows");
        assertThat(aviary.status("v")).containsEntry("state", "FRESH").containsEntry("last_error", "NULL");
    }

    @Test
    void aValueThatFailsTheQueryHoldsBackOnlyItsOwnPartition() throws IOException {
        aviary.run(
                "CREATE OR REPLACE ANALYTICAL VIEW v REFRESH MANUAL AS SELECT region, sum(qty), max(qty * 1000) FROM sales GROUP BY 1");
        lake.writeSales("day=2/1.parquet", 1, 2_000_000_000);

        assertOnlyDayTwoFails("verflow");
    }

    @Test
    void aFailedRefreshThatIsNotRestartableLeavesNothing() throws IOException {
        Files.writeString(lake.root().resolve("day=3/notes.parquet"), "not Parquet");
        aviary.run("SET REFRESH_RESTARTABILITY = false; SET MAX_PARTITIONS_PER_REFRESH_INSERT = 1");

        assertFails("REFRESH ANALYTICAL VIEW v", "notes.parquet");

        assertThat(aviary.state("v")).isEqualTo("UNUSABLE");
        eventually(() -> assertThat(warehouseFiles("")).isEmpty());
    }

    @Test
    void aFileReplacedUnderARefreshIsTakenInByIt() throws Exception {
        CompletableFuture<String> report;
        try (GatedFiles.Gate gate = files.hold("day=2/")) {
            report = CompletableFuture.supplyAsync(() -> aviary.refresh("v"), Thread::startVirtualThread);
            gate.awaitReached();
            lake.writeSales("day=2/0.parquet", 50, 9);
        }

        assertThat(report.get()).isEqualTo("3 refreshed, 0 removed, 0 unchanged, 250 rows");
        lake.assertSameAnswerVia("v", aviary, QUERY);
    }

    @Test
    void aReplacedLogicalViewChangesWhatTheAnalyticalOneMeans() {
        String query = "SELECT region, count(*) FROM chosen GROUP BY region";
        replaceInBoth("chosen", "SELECT * FROM sales WHERE qty > 100");
        aviary.run("CREATE OR REPLACE ANALYTICAL VIEW v REFRESH MANUAL AS " + query);
        aviary.refresh("v");
        lake.assertSameAnswerVia("v", aviary, query);

        replaceInBoth("chosen", "SELECT * FROM sales WHERE qty > 500");
        assertThat(aviary.state("v")).isEqualTo("STALE");
        assertThat(aviary.lines("SELECT * FROM v"))
                .containsExactlyInAnyOrderElementsOf(lake.duckDb().lines(query));
        assertThat(aviary.refresh("v")).isEqualTo("3 refreshed, 0 removed, 0 unchanged, 300 rows");
        lake.assertSameAnswerVia("v", aviary, query);

        replaceInBoth("chosen", "SELECT qty FROM sales");
        assertThat(aviary.state("v")).isEqualTo("INVALID");
        lake.assertSameAnswer(aviary, QUERY);

        replaceInBoth("chosen", "SELECT * FROM sales WHERE qty > 500");
        assertThat(aviary.state("v")).isEqualTo("FRESH");
    }

    @Test
    void dropsLeaveNoFileInTheWarehouseAndAllOfTheUsers() {
        aviary.run("CREATE TABLE copied PARTITIONED BY (day) AS SELECT * FROM sales");
        aviary.run("REFRESH FULL ANALYTICAL VIEW v; REFRESH FULL ANALYTICAL VIEW v");
        assertFails("INSERT INTO copied SELECT region, qty * 10000000, day FROM sales", "verflow");
        eventually(() -> assertThat(warehouseFiles("")).hasSize(3 + 1));

        aviary.run("DROP ANALYTICAL VIEW v; DROP TABLE copied; DROP TABLE sales");

        eventually(() -> assertThat(warehouseFiles("")).isEmpty());
        assertThat(lake.duckDb().lines("SELECT count(*) FROM sales")).containsExactly("300");
    }

    @Test
    void aViewDroppedDuringItsRefreshLeavesNoFile() throws Exception {
        CompletableFuture<?> refresh;
        try (GatedFiles.Gate gate = files.hold("day=2/");
                Client other = connect()) {
            refresh = CompletableFuture.runAsync(
                    () -> assertFails("REFRESH ANALYTICAL VIEW v", "dropped"), Thread::startVirtualThread);
            gate.awaitReached();
            other.run("DROP ANALYTICAL VIEW v");
        }

        refresh.get();
        eventually(() -> assertThat(warehouseFiles("")).isEmpty());
    }

    private void assertOnlyDayTwoFails(String cause) {
        assertFails("REFRESH ANALYTICAL VIEW v", cause);
        assertThat(aviary.status("v")).containsEntry("state", "STALE").containsEntry("partitions_behind", "1");
        assertThat(aviary.status("v").get("last_error")).contains(cause);
        assertFails("SELECT * FROM v", cause);
        assertThat(aviary.verdicts("SELECT sum(qty) FROM sales WHERE day <> 2"))
                .containsExactly("view v: used: 2 partitions from states, 0 from the base");
        assertThat(aviary.lines("SELECT sum(qty) FROM sales WHERE day <> 2"))
                .isEqualTo(lake.duckDb().lines("SELECT sum(qty) FROM '%s/day=[13]/*.parquet'".formatted(lake.root())));
    }

    private void replaceInBoth(String view, String query) {
        List.of(aviary, lake.duckDb()).forEach(client -> client.run("CREATE OR REPLACE VIEW " + view + " AS " + query));
    }
}
