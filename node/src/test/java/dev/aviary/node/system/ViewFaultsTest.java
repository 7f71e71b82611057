package dev.aviary.node.system;

import static dev.aviary.node.system.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.aviary.shared.error.AviaryException;
import dev.aviary.shared.error.ErrorCode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Whatever is wrong with a view, queries are answered, and a refresh does what it can. */
class ViewFaultsTest extends SystemFixture {
    private static final String QUERY = "SELECT region, sum(qty) FROM sales GROUP BY region";
    private static final int DAYS = 8;

    @BeforeEach
    void createView() throws IOException {
        for (int day = 1; day <= DAYS; day++) {
            lake.writeSales("day=" + day + "/0.parquet", 100, day);
        }
        declare("sales");
        aviary.run("SET MAX_PARTITIONS_PER_REFRESH_INSERT = 1; CREATE ANALYTICAL VIEW v REFRESH MANUAL AS " + QUERY);
        aviary.refresh("v");
    }

    @Test
    void aQueryIsAnsweredWithoutDeletedStatesAndTheNextRefreshBuildsThem() throws IOException {
        deleteStates();

        lake.assertSameAnswer(aviary, QUERY);

        assertThat(aviary.state("v")).isEqualTo("STALE");
        assertThat(aviary.refresh("v")).startsWith(DAYS + " refreshed");
        lake.assertSameAnswerVia("v", aviary, QUERY);
    }

    @Test
    void aCorruptFileCostsOnlyItsOwnStates() throws IOException {
        Path file = inWarehouse(warehouseFiles("views").getFirst());
        Files.write(file, new byte[(int) Files.size(file)]);

        lake.assertSameAnswer(aviary, QUERY);

        assertThat(aviary.refresh("v")).startsWith("1 refreshed");
        lake.assertSameAnswerVia("v", aviary, QUERY);
    }

    @Test
    void aQueryThatRunsOutOfMemoryInAViewRunsAgainWithoutIt() {
        files.fail("views/", new AviaryException(ErrorCode.OUT_OF_MEMORY, "Not enough memory"));

        lake.assertSameAnswer(aviary, QUERY);

        assertThat(aviary.verdicts("ANALYZE " + QUERY))
                .singleElement()
                .asString()
                .contains("ran again without");
        assertThat(aviary.state("v")).isEqualTo("FRESH");
    }

    @ParameterizedTest
    @ValueSource(strings = {"REFRESH", "REFRESH FULL"})
    void aRefreshThatMeetsLostStatesBuildsThemAgain(String refresh) throws IOException {
        deleteStates();
        lake.writeSales("day=1/1.parquet", 100, 0);

        aviary.run(refresh + " ANALYTICAL VIEW v");

        lake.assertSameAnswerVia("v", aviary, QUERY);
        assertThat(aviary.state("v")).isEqualTo("FRESH");
    }

    @Test
    void aPartitionThatFailsDoesNotKeepTheStatesOfThoseThatAreGone() throws IOException {
        lake.remove("day=1");
        lake.write("day=9/0.parquet", "SELECT 'r0' AS region, 'many' AS qty");

        assertFails("REFRESH ANALYTICAL VIEW v", "day=9");

        eventually(() -> assertThat(warehouseFiles("views")).hasSize(DAYS - 1));
    }

    @Test
    void aViewWhoseFilterFailsOnANewPartitionFailsNoOtherQuery() {
        aviary.run("""
                CREATE TABLE t (n INT) PARTITIONED BY (p STRING);
                INSERT INTO t VALUES (1, '1');
                CREATE ANALYTICAL VIEW w REFRESH MANUAL AS SELECT p, sum(n) FROM t WHERE CAST(p AS INT) > 0 GROUP BY p;
                REFRESH ANALYTICAL VIEW w;
                INSERT INTO t VALUES (5, 'x')""");

        assertThat(aviary.lines("SELECT sum(n) FROM t WHERE p = 'x'")).containsExactly("5");
        assertThat(aviary.verdicts("SELECT sum(n) FROM t WHERE p = 'x'"))
                .singleElement()
                .asString()
                .contains("its filter fails");
    }

    private void deleteStates() throws IOException {
        for (String path : warehouseFiles("views")) {
            Files.delete(inWarehouse(path));
        }
    }
}
