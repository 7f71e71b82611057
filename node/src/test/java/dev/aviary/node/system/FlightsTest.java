package dev.aviary.node.system;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Three million real flights, through all that may happen to a folder. */
class FlightsTest extends SystemFixture {
    private static final List<String> DASHBOARD = List.of(
            "SELECT count(*), sum(distance), avg(delay), min(delay), max(delay) FROM flights",
            "SELECT origin, count(*) AS n, avg(delay) FROM flights GROUP BY origin ORDER BY n DESC, origin LIMIT 10",
            "SELECT month, day, sum(delay) / sum(distance) FROM flights WHERE origin IN ('SFO', 'ORD') GROUP BY 1, 2",
            "SELECT origin, count(DISTINCT destination) FROM flights WHERE month = 3 GROUP BY 1 HAVING count(*) > 500");

    @Test
    void everyAnswerEqualsDuckDbsAndEachRefreshCostsWhatChanged() throws Exception {
        Path flights = reference("data/flights-3m.parquet");
        lake.duckDb().run("""
                COPY (SELECT *, year(date) AS year, month(date) AS month, day(date) AS day FROM '%s')
                TO '%s' (FORMAT parquet, PARTITION_BY (year, month, day))""".formatted(flights, lake.root()));
        declare("flights");
        int days = lake.duckDb()
                .lines("SELECT DISTINCT year, month, day FROM flights")
                .size();
        assertThat(aviary.run("SHOW PARTITIONS flights")).hasSize(days);
        aviary.run("""
                CREATE ANALYTICAL VIEW by_origin PARTITIONED BY (year, month, day) REFRESH MANUAL AS
                SELECT origin, count(*), avg(delay), min(delay), max(delay), sum(distance), count(DISTINCT destination),
                       year, month, day
                FROM flights GROUP BY origin, year, month, day""");
        assertRefresh(days, 0, 0, 3_000_000);

        lake.write("year=2001/month=3/day=15/late.parquet", someOf(flights, 1234));
        assertRefresh(1, 0, days - 1, 1234);

        lake.write("year=2001/month=3/day=15/data_0.parquet", someOf(flights, 5000));
        assertRefresh(1, 0, days - 1, 1234 + 5000);

        lake.remove("year=2001/month=2/day=1");
        assertRefresh(0, 1, days - 1, 0);

        restart();
        assertThat(aviary.state("by_origin")).isEqualTo("FRESH");
        assertRefresh(0, 0, days - 1, 0);
        lake.assertSameAnswer(
                aviary, "SELECT extract(hour FROM date), max(delay) FROM flights WHERE distance > 2000 GROUP BY 1");
    }

    /** The answers must be exact both before the refresh and after it. */
    private void assertRefresh(int refreshed, int removed, int unchanged, long rows) {
        aviary.run("REFRESH TABLE flights");
        DASHBOARD.forEach(query -> lake.assertSameAnswer(aviary, query));

        assertThat(aviary.refresh("by_origin"))
                .isEqualTo("%d refreshed, %d removed, %d unchanged, %d rows", refreshed, removed, unchanged, rows);

        DASHBOARD.forEach(query -> lake.assertSameAnswerVia("by_origin", aviary, query));
    }

    private static String someOf(Path flights, int rows) {
        return "SELECT * REPLACE (delay + %d AS delay) FROM '%s' LIMIT %d".formatted(rows, flights, rows);
    }
}
