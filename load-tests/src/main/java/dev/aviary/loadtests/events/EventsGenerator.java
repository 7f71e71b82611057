package dev.aviary.loadtests.events;

import java.time.LocalDate;
import java.util.List;

/**
 * The rows of the events table, as a query for DuckDB. A row is a pure function of its number, so the same size always
 * gives the same data. Rows are in time order, as a log writes them.
 */
record EventsGenerator(long rows) {
    static final LocalDate FIRST_DAY = LocalDate.of(2023, 1, 1);
    static final int DAYS = 365;
    static final List<String> PLATFORMS = List.of("android", "ios", "web", "windows", "macos", "tv");

    private static final long ROWS_PER_USER = 20;
    private static final long MILLIS_PER_DAY = 86_400_000;
    /** A prime that scatters numbers, so that an id's text says nothing about how common it is. */
    private static final long SCATTER = 2_654_435_761L;

    /** Apps are ranked from 1, the busiest, to 999. */
    static String appId(int rank) {
        return "app-" + rank;
    }

    /** Users are ranked from 0, the busiest. */
    static String userId(long rank) {
        return "u" + (1_000_000_000L + rank * SCATTER % 9_000_000_000L);
    }

    /** The rows of some days, counted from the first. Days past the year go on in the same way. */
    String select(int fromDay, int toDay) {
        return """
                WITH drawn AS (
                    SELECT i,
                           TIMESTAMP '{start}' + to_milliseconds((i::HUGEINT * {yearMillis} // {rows})::BIGINT) AS time,
                           floor(pow(1000, {uniform 1}))::INT AS app,
                           floor(pow({uniform 2}, 2.5) * {users})::BIGINT AS person,
                           person * 3 + floor(pow({uniform 3}, 4) * 3)::INT AS device,
                           floor(pow(hash(device) % 10007 / 10007, 2) * 6)::INT AS platform,
                           19 - floor(pow(hash(-device) % 10009 / 10009, 2) * 20)::INT AS sdk
                    FROM range({from}, {to}) AS numbers(i))
                SELECT lpad(lower(hex(hash(i))), 16, '0') AS event_id,
                       'app-' || app AS app_id,
                       time,
                       CASE WHEN {uniform 4} >= 0.02 THEN 'u' || (1000000000 + person * {scatter} % 9000000000) END AS user_id,
                       'd' || (100000000000 + device * {scatter} % 900000000000) AS device_id,
                       ['{platforms}'][platform + 1] AS platform,
                       CASE WHEN {uniform 5} >= 0.01 THEN (1 + sdk // 5) || '.' || (sdk % 5) || '.0' END AS sdk_version,
                       (100 + app * 7 % 300 + month(time) * 2 - floor(pow({uniform 6}, 3) * 8))::INT AS version_code,
                       CASE WHEN {uniform 7} >= 0.03 THEN (-ln(1 - {uniform 8}) * 1500)::INT END AS duration_ms,
                       CASE WHEN {uniform 9} >= 0.10 THEN (pow({uniform 10}, 6) * 200)::DECIMAL(10, 2) END AS revenue,
                       year(time)::INT AS year, month(time)::INT AS month, day(time)::INT AS day
                FROM drawn""".replaceAll("\\{uniform (\\d+)}", "((hash(i * 16 + $1) >> 11)::DOUBLE / " + (1L << 53) + ")")
                .replace("{start}", FIRST_DAY.toString())
                .replace("{yearMillis}", String.valueOf(DAYS * MILLIS_PER_DAY))
                .replace("{rows}", String.valueOf(rows))
                .replace("{users}", String.valueOf(rows / ROWS_PER_USER))
                .replace("{scatter}", String.valueOf(SCATTER))
                .replace("{platforms}", String.join("', '", PLATFORMS))
                .replace("{from}", String.valueOf(firstRow(fromDay)))
                .replace("{to}", String.valueOf(firstRow(toDay)));
    }

    long firstRow(int day) {
        return Math.ceilDiv(rows * day, DAYS);
    }
}
