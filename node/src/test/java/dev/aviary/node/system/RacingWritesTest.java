package dev.aviary.node.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.sql.SQLException;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** One session's write is held at a file that it reads, while another session changes the catalog. */
class RacingWritesTest extends SystemFixture {
    private String heldFile;

    @BeforeEach
    void createTable() {
        aviary.run("CREATE TABLE t (n INT); INSERT INTO t VALUES (1), (2)");
        heldFile = warehouseFiles("").getFirst();
    }

    @Test
    void aTableRebuiltFromItselfKeepsWhatWasInsertedMeanwhile() throws SQLException {
        race("CREATE OR REPLACE TABLE t AS SELECT n * 10 AS n FROM t", "INSERT INTO t VALUES (3)");

        assertThat(aviary.lines("SELECT n FROM t ORDER BY n")).containsExactly("10", "20", "30");
    }

    @Test
    void aTableRebuiltFromItselfStartsFromWhatReplacedItMeanwhile() throws SQLException {
        race("CREATE OR REPLACE TABLE t AS SELECT n * 10 AS n FROM t", "CREATE OR REPLACE TABLE t AS SELECT 7 AS n");

        assertThat(aviary.lines("SELECT n FROM t")).containsExactly("70");
    }

    @Test
    void anInsertIntoATableThatIsDroppedLeavesNoFiles() {
        aviary.run("CREATE TABLE copy (n INT)");

        assertThatThrownBy(() -> race("INSERT INTO copy SELECT n FROM t", "DROP TABLE copy"))
                .hasMessageContaining("was dropped");

        assertThat(warehouseFiles("")).containsExactly(heldFile);
    }

    @Test
    void theLoserOfARaceToCreateATableLeavesNoFiles() throws SQLException {
        race("CREATE TABLE IF NOT EXISTS copy AS SELECT n FROM t", "CREATE TABLE copy (n INT)");

        assertThat(aviary.lines("SELECT n FROM copy")).isEmpty();
        assertThat(warehouseFiles("")).containsExactly(heldFile);
    }

    private void race(String slow, String meanwhile) throws SQLException {
        try (Client other = connect()) {
            CompletableFuture<?> held;
            try (GatedFiles.Gate gate = files.hold(heldFile)) {
                held = CompletableFuture.runAsync(() -> other.run(slow), Thread::startVirtualThread);
                gate.awaitReached();
                aviary.run(meanwhile);
            }
            held.join();
        }
    }
}
