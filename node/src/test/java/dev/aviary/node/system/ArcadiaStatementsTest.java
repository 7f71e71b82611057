package dev.aviary.node.system;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** The statements that Arcadia's users know run unchanged, and all their views refresh incrementally. */
class ArcadiaStatementsTest extends SystemFixture {
    private static final String TABLE = """
            CREATE EXTERNAL TABLE default.events (
            event_id STRING,
            app_id STRING,
            time TIMESTAMP,
            user_id STRING,
            device_id STRING,
            platform STRING,
            sdk_version STRING,
            version_code INT
            )
            PARTITIONED BY (
            year INT,
            month INT,
            day INT
            )
            location '/warehouse/events';""";
    private static final String UNPARTITIONED_VIEW = """
            CREATE ANALYTICAL VIEW events_aview1
            STORED AS PARQUET
            AS (SELECT count(*), platform, sdk_version
            FROM events
            GROUP BY 2, 3);""";
    private static final String PARTITIONED_VIEW = """
            CREATE ANALYTICAL VIEW events_aview2
            PARTITIONED BY (year, month, day)
            STORED AS PARQUET
            AS (SELECT count(*), platform, sdk_version,
            year, month, day
            FROM events
            GROUP BY 2, 3, 4, 5, 6);""";
    private static final String LOGICAL_VIEW = """
            CREATE VIEW lv1 as select platform, sdk_version, year,
            month, day from events where year=2016 and month=2;""";
    private static final String VIEW_OF_LOGICAL_VIEW = """
            CREATE ANALYTICAL VIEW events_aview3
            PARTITIONED BY (year, month, day)
            STORED AS PARQUET
            AS (SELECT count(*), platform, sdk_version,
            year, month, day
            FROM lv1
            GROUP BY 2, 3, 4, 5, 6);""";
    private static final Map<String, String> QUERIES = Map.of(
            "events_aview1", "SELECT count(*), platform, sdk_version FROM events GROUP BY 2, 3",
            "events_aview2",
                    "SELECT count(*), platform, sdk_version, year, month, day FROM events GROUP BY 2, 3, 4, 5, 6",
            "events_aview3",
                    "SELECT count(*), platform, sdk_version, year, month, day FROM lv1 GROUP BY 2, 3, 4, 5, 6");

    @Test
    void allThreeViewsRefreshIncrementally() throws IOException {
        for (String day : List.of("month=1/day=31", "month=2/day=1", "month=2/day=2")) {
            writeEvents(day + "/0.parquet", 300);
        }
        lake.declareInDuckDb("events");
        lake.duckDb().run(LOGICAL_VIEW);
        List.of(
                        TABLE.replace("/warehouse/events", lake.root().toString()),
                        UNPARTITIONED_VIEW,
                        PARTITIONED_VIEW,
                        LOGICAL_VIEW,
                        VIEW_OF_LOGICAL_VIEW)
                .forEach(aviary::run);
        QUERIES.keySet().forEach(view -> awaitState(view, "FRESH"));
        assertExact();

        writeEvents("month=2/day=2/1.parquet", 40);
        assertThat(aviary.refresh("events_aview1")).isEqualTo("1 refreshed, 0 removed, 2 unchanged, 40 rows");
        assertExact();
        assertThat(aviary.refresh("events_aview2")).isEqualTo("1 refreshed, 0 removed, 2 unchanged, 40 rows");
        assertThat(aviary.refresh("events_aview3")).isEqualTo("1 refreshed, 0 removed, 1 unchanged, 40 rows");
        assertExact();

        writeEvents("month=3/day=1/0.parquet", 50);
        assertThat(aviary.refresh("events_aview1")).isEqualTo("1 refreshed, 0 removed, 3 unchanged, 50 rows");
        assertThat(aviary.refresh("events_aview2")).isEqualTo("1 refreshed, 0 removed, 3 unchanged, 50 rows");
        assertThat(aviary.refresh("events_aview3")).isEqualTo("0 refreshed, 0 removed, 2 unchanged, 0 rows");
        assertExact();
    }

    private void assertExact() {
        QUERIES.forEach((view, query) -> {
            assertThat(aviary.verdicts(query)).anyMatch(line -> line.contains(": used"));
            lake.assertSameAnswer(aviary, query);
            assertThat(aviary.lines("SELECT * FROM " + view))
                    .containsExactlyInAnyOrderElementsOf(lake.duckDb().lines(query));
        });
    }

    private void writeEvents(String name, int rows) throws IOException {
        lake.write("year=2016/" + name, """
                SELECT 'e' || i AS event_id, 'app' AS app_id, TIMESTAMP '2016-02-01' + to_seconds(i) AS time,
                       'u' || i %% 17 AS user_id, 'd' || i %% 19 AS device_id, ['ios', 'android', NULL][i %% 3 + 1] AS platform,
                       '1.' || i %% 4 AS sdk_version, i::INT AS version_code
                FROM range(%d) AS t(i)""".formatted(rows));
    }
}
