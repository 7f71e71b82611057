package dev.aviary.loadtests.events;

import dev.aviary.loadtests.harness.Query;
import java.time.LocalDate;
import java.util.List;
import java.util.random.RandomGenerator;

/**
 * What dashboards ask of the events table. Every order is total, so that answers can be compared row by row, and a
 * query's literals change without changing its amount of work by much.
 */
final class EventsQueries {
    /** Run with no views. */
    static final List<Query> DASHBOARD = List.of(
            new Query("platform_totals", random -> """
                    SELECT platform, count(*), sum(revenue), avg(duration_ms), max(duration_ms) FROM events
                    WHERE duration_ms >= %d GROUP BY 1 ORDER BY 1""".formatted(random.nextInt(50))),
            new Query("sdk_adoption", random -> """
                    SELECT platform, sdk_version, count(*) FROM events
                    WHERE version_code >= %d GROUP BY 1, 2 ORDER BY 1, 2""".formatted(random.nextInt(100, 120))),
            new Query("top_apps", random -> """
                    SELECT app_id, sum(revenue) AS total, count(*) FROM events
                    WHERE platform <> '%s' GROUP BY 1 ORDER BY total DESC, 1 LIMIT 10""".formatted(minorPlatform(random))),
            new Query("one_app_by_day", random -> """
                    SELECT month, day, count(*), sum(revenue) FROM events
                    WHERE app_id = '%s' GROUP BY 1, 2 ORDER BY 1, 2""".formatted(EventsGenerator.appId(random.nextInt(50, 100)))),
            new Query("one_user", random -> """
                    SELECT platform, count(*), min(time), max(time) FROM events
                    WHERE user_id = '%s' GROUP BY 1 ORDER BY 1""".formatted(EventsGenerator.userId(random.nextInt(1000, 2000)))),
            new Query("fortnight_by_hour", random -> {
                LocalDate from = EventsGenerator.FIRST_DAY.plusDays(random.nextInt(350));
                return """
                        SELECT date_trunc('hour', time), count(*), avg(duration_ms) FROM events
                        WHERE time >= TIMESTAMP '%s 00:00:00' AND time < TIMESTAMP '%s 00:00:00' GROUP BY 1 ORDER BY 1""".formatted(from, from.plusDays(14));
            }),
            new Query("year_by_week", random -> """
                    SELECT date_trunc('week', time), count(*), sum(revenue) FROM events
                    WHERE platform IN ('android', 'ios', '%s') GROUP BY 1 ORDER BY 1""".formatted(minorPlatform(random))),
            new Query("hour_of_day", random -> """
                    SELECT extract(hour FROM time), platform, avg(duration_ms) FROM events
                    WHERE duration_ms < %d GROUP BY 1, 2 ORDER BY 1, 2""".formatted(random.nextInt(8000, 9000))),
            new Query("latency_bands", random -> """
                    SELECT CASE WHEN duration_ms < %d THEN 'fast' WHEN duration_ms < %d THEN 'fair'
                                WHEN duration_ms IS NOT NULL THEN 'slow' END, count(*), avg(revenue)
                    FROM events GROUP BY 1 ORDER BY 1""".formatted(random.nextInt(200, 400), random.nextInt(2000, 3000))),
            new Query("app_margins", random -> """
                    SELECT app_id, sum(revenue * 0.%d) AS net, sum(CAST(duration_ms AS DOUBLE) / 1000) / count(*) FROM events
                    WHERE sdk_version LIKE '4.%%' GROUP BY 1 HAVING count(*) > 10 ORDER BY net DESC, 1 LIMIT 20""".formatted(random.nextInt(70, 90))),
            new Query("versions_in_use", random -> """
                    SELECT DISTINCT app_id, version_code FROM events
                    WHERE app_id LIKE 'app-%d%%' AND platform = 'ios' ORDER BY 2 DESC, 1 LIMIT 50""".formatted(random.nextInt(4, 10))),
            new Query("slowest_events", random -> """
                    SELECT event_id, app_id, time, duration_ms FROM events
                    WHERE platform = '%s' ORDER BY duration_ms DESC, event_id LIMIT 20""".formatted(minorPlatform(random))),
            new Query("month_active_users", random -> """
                    SELECT platform, count(DISTINCT user_id) FROM events
                    WHERE month = %d GROUP BY 1 ORDER BY 1""".formatted(random.nextInt(1, 13))),
            new Query("year_active_users", random -> """
                    SELECT count(DISTINCT user_id), count(*) FROM events WHERE duration_ms >= %d""".formatted(random.nextInt(50))),
            new Query("top_users", random -> """
                    SELECT user_id, sum(revenue) AS total, count(*) FROM events
                    WHERE user_id IS NOT NULL AND version_code >= %d GROUP BY 1 ORDER BY total DESC, 1 LIMIT 10""".formatted(random.nextInt(100, 120))),
            new Query("quarter_busy_devices", random -> {
                int month = random.nextInt(1, 11);
                return """
                        SELECT device_id, count(*) AS n, max(duration_ms) FROM events
                        WHERE month >= %d AND month < %d GROUP BY 1 HAVING count(*) > 20 ORDER BY n DESC, 1 LIMIT 100""".formatted(month, month + 3);
            }));

    /** The summary whose build and refresh are timed. */
    static final String DAILY_SUMMARY = """
            SELECT platform, sdk_version, year, month, day, count(*) AS events, sum(revenue) AS revenue,
                   avg(duration_ms) AS mean_ms, max(duration_ms) AS longest_ms
            FROM events GROUP BY 1, 2, 3, 4, 5""";

    static final String CREATE_DAILY_VIEW =
            "CREATE ANALYTICAL VIEW daily PARTITIONED BY (year, month, day) REFRESH MANUAL AS " + DAILY_SUMMARY;

    static final String CREATE_APPS_VIEW = """
            CREATE ANALYTICAL VIEW apps REFRESH MANUAL AS
            SELECT app_id, platform, count(*) AS events, sum(revenue) AS revenue FROM events GROUP BY 1, 2""";

    /** Whole-year queries that those two views can answer. */
    static final List<Query> ROUTED = List.of(
            new Query("by_platform", random -> """
                    SELECT platform, count(*), sum(revenue), avg(duration_ms) FROM events
                    WHERE sdk_version <> '%s' GROUP BY 1 ORDER BY 1""".formatted(sdkVersion(random))),
            new Query("by_sdk", random -> """
                    SELECT sdk_version, count(*), max(duration_ms) FROM events
                    WHERE platform IN ('android', '%s') GROUP BY 1 ORDER BY 1""".formatted(minorPlatform(random))),
            new Query("by_month", random -> """
                    SELECT month, sum(revenue), sum(revenue) / count(*) FROM events
                    WHERE platform <> '%s' GROUP BY 1 ORDER BY 1""".formatted(minorPlatform(random))),
            new Query("by_day", random -> """
                    SELECT month, day, count(*), avg(duration_ms) FROM events
                    WHERE platform = '%s' GROUP BY 1, 2 ORDER BY 1, 2""".formatted(minorPlatform(random))),
            new Query("best_apps", random -> """
                    SELECT app_id, sum(revenue) AS total FROM events
                    WHERE platform <> '%s' GROUP BY 1 ORDER BY total DESC, 1 LIMIT 10""".formatted(minorPlatform(random))),
            new Query("one_app", random -> """
                    SELECT platform, count(*), sum(revenue) FROM events
                    WHERE app_id = '%s' GROUP BY 1 ORDER BY 1""".formatted(EventsGenerator.appId(random.nextInt(1, 100)))));

    private EventsQueries() {}

    private static String minorPlatform(RandomGenerator random) {
        return EventsGenerator.PLATFORMS.get(random.nextInt(2, EventsGenerator.PLATFORMS.size()));
    }

    private static String sdkVersion(RandomGenerator random) {
        return random.nextInt(1, 4) + "." + random.nextInt(5) + ".0";
    }
}
