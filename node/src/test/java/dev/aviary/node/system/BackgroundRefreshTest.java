package dev.aviary.node.system;

import static dev.aviary.node.system.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class BackgroundRefreshTest extends SystemFixture {
    private static final String QUERY = "SELECT region, sum(qty) FROM sales GROUP BY region";

    private int days;

    @BeforeEach
    void createTable() {
        aviary.run("CREATE TABLE sales (region STRING, qty INT) PARTITIONED BY (day INT)");
        insertDay();
    }

    @Test
    void aNewViewIsBuiltAtOnceUnlessItIsManual() {
        aviary.run("SET NUMBER_OF_INSERTS_FOR_REFRESH = 1");
        aviary.run("CREATE ANALYTICAL VIEW by_hand REFRESH MANUAL AS " + QUERY);
        aviary.run("CREATE ANALYTICAL VIEW by_itself REFRESH EVERY 1 HOUR AS " + QUERY);
        awaitState("by_itself", "FRESH");
        awaitCheck();
        assertThat(aviary.state("by_hand")).isEqualTo("UNUSABLE");

        aviary.refresh("by_hand");
        insertDay();
        awaitState("by_itself", "FRESH");
        awaitCheck();
        assertThat(aviary.state("by_hand")).isEqualTo("STALE");
    }

    @Test
    void theNumberOfInsertsStartsARefresh() {
        aviary.run("SET NUMBER_OF_INSERTS_FOR_REFRESH = 3");
        aviary.run("CREATE ANALYTICAL VIEW v REFRESH EVERY 1 HOUR AS " + QUERY);
        awaitState("v", "FRESH");

        insertDay();
        insertDay();
        awaitCheck();
        assertThat(aviary.status("v")).containsEntry("partitions_behind", "2");

        insertDay();
        awaitState("v", "FRESH");
    }

    @Test
    void theIntervalStartsARefreshAndOutlastsARestart() throws Exception {
        aviary.run("CREATE ANALYTICAL VIEW v REFRESH EVERY 1 SECOND AS " + QUERY);
        awaitState("v", "FRESH");
        restart();

        insertDay();

        awaitState("v", "FRESH");
        assertThat(aviary.status("v")).containsEntry("partitions", "2");
    }

    @Test
    void aBatchHasAtMostTheGivenNumberOfPartitions() {
        IntStream.range(1, 7).forEach(_ -> insertDay());
        aviary.run("SET MAX_PARTITIONS_PER_REFRESH_INSERT = 3");
        aviary.run("CREATE ANALYTICAL VIEW v AS " + QUERY);
        awaitState("v", "FRESH");
        // Each batch is one file of states.
        eventually(() -> assertThat(warehouseFiles("views")).hasSize(3));

        aviary.run("SET MAX_PARTITIONS_PER_REFRESH_INSERT = 2");
        aviary.run("REFRESH FULL ANALYTICAL VIEW v");
        eventually(() -> assertThat(warehouseFiles("views")).hasSize(4));
    }

    /** Builds a new view unasked, which shows that the scheduler has since looked at every view and acted. */
    private void awaitCheck() {
        aviary.run("CREATE ANALYTICAL VIEW witness AS " + QUERY);
        awaitState("witness", "FRESH");
        aviary.run("REFRESH FULL ANALYTICAL VIEW witness");
        aviary.run("DROP ANALYTICAL VIEW witness");
    }

    private void insertDay() {
        aviary.run("INSERT INTO sales VALUES ('north', 1, %1$d), ('south', 2, %1$d)".formatted(++days));
    }
}
