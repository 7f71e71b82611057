package dev.aviary.node.system;

import static dev.aviary.node.system.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.util.Collection;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/**
 * Twelve days are refreshed two at a time by a server that stalls at day 7, and is killed there:
 *
 * <pre>
 *   1 2 | 3 4 | 5 6 | 7 8 | 9 10 | 11 12
 *        done       | in flight  | not sent
 * </pre>
 *
 * The view is MANUAL, so only the interrupted request can refresh it afterwards.
 */
class KilledRefreshTest extends SystemFixture {
    private static final String QUERY = "SELECT region, sum(qty) FROM sales GROUP BY region";
    private static final Pattern DAY = Pattern.compile("/day=(\\d+)/");
    private static final int DAYS = 12;

    @BeforeEach
    void createView() throws IOException {
        for (int day = 1; day <= DAYS; day++) {
            lake.writeSales("day=" + day + "/0.parquet", 100, day);
        }
        declare("sales");
        aviary.run("CREATE ANALYTICAL VIEW v REFRESH MANUAL AS " + QUERY);
        aviary.run("CREATE TABLE notes (note STRING)");
    }

    @Test
    void itResumesByItselfAndRedoesOnlyTheBatchesInFlight() throws Exception {
        try (GatedFiles.Gate gate = killDuring("REFRESH ANALYTICAL VIEW v")) {
            gate.awaitReached();
            assertThat(aviary.status("v")).containsEntry("state", "STALE").containsEntry("partitions_behind", "6");
        }

        assertFinishesFrom(7);
    }

    @Test
    void aFullRefreshResumesToo() throws Exception {
        aviary.refresh("v");

        killDuring("REFRESH FULL ANALYTICAL VIEW v").close();

        assertFinishesFrom(7);
    }

    @Test
    void withoutRestartabilityItLeavesNothingAndStartsOver() throws Exception {
        try (GatedFiles.Gate gate = killDuring("SET REFRESH_RESTARTABILITY = false; REFRESH ANALYTICAL VIEW v")) {
            gate.awaitReached();
            assertThat(aviary.state("v")).isEqualTo("UNUSABLE");
            assertThat(warehouseFiles("views")).isEmpty();
        }

        assertFinishesFrom(1);
    }

    /** Returns with a new node up, which is held at its first base file so that what the kill left can be seen. */
    private GatedFiles.Gate killDuring(String refresh) throws Exception {
        GatedFiles.Gate gate = files.hold("/day=");
        restart(() -> {
            try (StallingServer server = new StallingServer(folder, "/day=7/");
                    Client writer = server.connect()) {
                Client refresher = server.connect();
                refresher.run("SET MAX_PARTITIONS_PER_REFRESH_INSERT = 2");
                Thread.startVirtualThread(() -> assertThatThrownBy(() -> refresher.run(refresh)));
                eventually(() -> assertThat(days(server.opened())).isEqualTo(daysBetween(1, 10)));
                writer.run("INSERT INTO notes VALUES ('acknowledged')");
                assertThat(days(server.opened())).isEqualTo(daysBetween(1, 10));
            }
            files.opened().clear();
        });
        assertThat(aviary.lines("SELECT * FROM notes")).containsExactly("acknowledged");
        return gate;
    }

    private void assertFinishesFrom(int firstDay) {
        eventually(() -> assertThat(days(files.opened())).contains(DAYS));
        // Requests run in order, so this one ends after the resumed one, and must find nothing left.
        assertThat(aviary.refresh("v")).isEqualTo("0 refreshed, 0 removed, 12 unchanged, 0 rows");
        assertThat(days(files.opened())).isEqualTo(daysBetween(firstDay, DAYS));
        eventually(() -> assertThat(warehouseFiles("views")).hasSize(DAYS / 2));
        lake.assertSameAnswerVia("v", aviary, QUERY);
    }

    private static List<Integer> days(Collection<String> paths) {
        return paths.stream()
                .flatMap(path -> DAY.matcher(path).results())
                .map(day -> Integer.valueOf(day.group(1)))
                .sorted()
                .toList();
    }

    private static List<Integer> daysBetween(int first, int last) {
        return IntStream.rangeClosed(first, last).boxed().toList();
    }
}
