package dev.aviary.loadtests.events;

import static org.assertj.core.api.Assertions.assertThat;

import dev.aviary.loadtests.harness.Answer;
import dev.aviary.loadtests.harness.Database;
import dev.aviary.loadtests.harness.Query;
import dev.aviary.loadtests.harness.Race;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class EventsDataTest {
    private static final int ROWS = 50_000;

    @Test
    void theFilesHoldTheTableAndEveryQueryFindsRows(@TempDir Path cache) throws IOException {
        EventsData data = new EventsData(cache, ROWS);
        Path files = data.files(EventsData.Layout.SNAPPY);
        try (Database table = data.duckDbTable();
                Database parquet = data.duckDbOver(files)) {
            Answer shape = parquet.run("""
                    SELECT count(*), count(DISTINCT event_id), count(DISTINCT (year, month, day)), count(DISTINCT platform),
                           count(DISTINCT sdk_version), count(*) FILTER (make_date(year, month, day) <> time::DATE)
                    FROM events""");
            assertThat(shape.rows()).containsExactly(List.of((long) ROWS, (long) ROWS, 365L, 6L, 20L, 0L));

            for (Query query : Stream.concat(EventsQueries.DASHBOARD.stream(), EventsQueries.ROUTED.stream())
                    .toList()) {
                Answer answer = table.run(query.sql(0));
                assertThat(answer.rows()).as(query.name()).isNotEmpty();
                Race.check(answer, parquet, query.sql(0));
            }

            long added = data.addDay(table, files, 0);
            assertThat(parquet.run("SELECT count(*) FROM events WHERE year = 2024 AND time::DATE = '2024-01-01'")
                            .number(0))
                    .isEqualTo(added);
        }
    }
}
