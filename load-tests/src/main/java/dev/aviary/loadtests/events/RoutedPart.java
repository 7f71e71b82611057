package dev.aviary.loadtests.events;

import dev.aviary.loadtests.events.EventsData.Layout;
import dev.aviary.loadtests.harness.AviaryServer;
import dev.aviary.loadtests.harness.BenchmarkFailure;
import dev.aviary.loadtests.harness.Database;
import dev.aviary.loadtests.harness.Query;
import dev.aviary.loadtests.harness.Race;
import dev.aviary.loadtests.harness.Report;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Whole-year queries that views answer, over 365 partitions and over 5,000. */
final class RoutedPart {
    /** Dashboards ask all day long, so the JVMs are given time to compile a query's way. Nothing caches results. */
    private static final int WARM_UPS = 300;

    private static final Query SELECT_ONE = new Query("SELECT 1", _ -> "SELECT 1");
    private static final double TARGET_SPEED_UP = 100;
    private static final double TARGET_MILLIS_OVER_FLOOR = 3;
    private static final double TARGET_SLOWDOWN = 3;

    private final EventsRun run;
    private final Report report;
    private final List<Query> queries;

    /** Times in milliseconds; {@code floor} is that of {@code SELECT 1}, taken by turns with the query. */
    private record Timing(double first, Race.Result race, double floor) {
        double overFloor() {
            return race.aviary() - floor;
        }
    }

    RoutedPart(EventsRun run) {
        this.run = run;
        this.report = run.report();
        this.queries = run.chosen(EventsQueries.ROUTED);
    }

    void measure(boolean alsoManyPartitions) throws IOException {
        if (queries.isEmpty()) {
            return;
        }
        List<Timing> daily = time(Layout.SNAPPY, "Whole-year queries, routed (ms)");
        long met = daily.stream()
                .filter(timing ->
                        timing.race().speedUp() >= TARGET_SPEED_UP || timing.overFloor() <= TARGET_MILLIS_OVER_FLOOR)
                .count();
        report.measure(
                "Whole-year queries, routed",
                "%d of %d; at worst %s, and SELECT 1 + %s ms"
                        .formatted(
                                met,
                                daily.size(),
                                Report.ratio(daily.stream()
                                        .mapToDouble(timing -> timing.race().speedUp())
                                        .min()
                                        .orElseThrow()),
                                Report.millis(daily.stream()
                                        .mapToDouble(Timing::overFloor)
                                        .max()
                                        .orElseThrow())),
                "100x DuckDB, or within 3 ms of SELECT 1",
                met == daily.size());
        if (alsoManyPartitions) {
            List<Timing> many = time(Layout.MANY_PARTITIONS, "The same in 5,000 partitions (ms)");
            double slowdown = IntStream.range(0, many.size())
                    .mapToDouble(q ->
                            many.get(q).race().aviary() / daily.get(q).race().aviary())
                    .max()
                    .orElseThrow();
            report.measure(
                    "The same rows in 5,000 partitions",
                    "at worst " + Report.ratio(slowdown) + " the time",
                    "within 3x",
                    slowdown <= TARGET_SLOWDOWN);
        }
    }

    private List<Timing> time(Layout layout, String title) throws IOException {
        Path files = run.data().files(layout);
        try (Database table = run.data().duckDbTable();
                Database parquet = run.data().duckDbOver(run.data().files(Layout.SNAPPY));
                AviaryServer server = run.startServer()) {
            Database aviary = server.database();
            EventsData.declare(aviary, layout, files);
            aviary.run(EventsQueries.CREATE_DAILY_VIEW);
            aviary.run(EventsQueries.CREATE_APPS_VIEW);
            aviary.run("REFRESH ALL ANALYTICAL VIEWS");
            List<Double> firsts = queries.stream()
                    .map(query -> aviary.run(query.sql(0)).millis())
                    .toList();
            queries.forEach(query -> requireRouted(aviary, query));
            for (int round = 1; round <= WARM_UPS; round++) {
                aviary.run(SELECT_ONE.sql(0));
                for (Query query : queries) {
                    aviary.run(query.sql(-round));
                }
            }

            report.table(title, "Query", "First run", "Aviary", "SELECT 1", "DuckDB", "Speed-up");
            Race race = new Race(aviary, List.of(table, parquet));
            List<Timing> timings = new ArrayList<>();
            for (Query query : queries) {
                Timing timing = new Timing(
                        firsts.get(timings.size()), race.run(query, 1, run.runs()), floor(aviary, table, query));
                timings.add(timing);
                report.row(
                        query.name(),
                        Report.millis(timing.first()),
                        Report.millis(timing.race().aviary()),
                        Report.millis(timing.floor()),
                        Report.millis(timing.race().bestPeer()),
                        Report.ratio(timing.race().speedUp()));
            }
            return timings;
        }
    }

    /** {@code SELECT 1} in the query's place: straight after a scan by the peer, which empties the processor's caches. */
    private double floor(Database aviary, Database peer, Query query) {
        return new Race(aviary, List.of())
                .run(SELECT_ONE, 0, run.runs(), () -> peer.run(query.sql(0)))
                .aviary();
    }

    private static void requireRouted(Database aviary, Query query) {
        String plan = aviary.run("EXPLAIN " + query.sql(0)).rows().toString();
        if (!plan.contains(": used")) {
            throw new BenchmarkFailure("No view answers " + query.name() + ": " + plan);
        }
    }
}
