package dev.aviary.loadtests.events;

import dev.aviary.loadtests.events.EventsData.Layout;
import dev.aviary.loadtests.harness.AviaryServer;
import dev.aviary.loadtests.harness.BenchmarkFailure;
import dev.aviary.loadtests.harness.Database;
import dev.aviary.loadtests.harness.Folders;
import dev.aviary.loadtests.harness.Query;
import dev.aviary.loadtests.harness.Race;
import dev.aviary.loadtests.harness.Report;
import dev.aviary.loadtests.harness.Samples;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** The parts that measure the engine, with no views. */
final class ScanParts {
    private static final int CACHE_SHARE_OF_TABLE = 10;

    private final EventsRun run;
    private final EventsData data;
    private final Report report;
    private final List<Query> queries;

    ScanParts(EventsRun run) {
        this.run = run;
        this.data = run.data();
        this.report = run.report();
        this.queries = run.chosen(EventsQueries.DASHBOARD);
    }

    void warm() throws IOException {
        if (queries.isEmpty()) {
            return;
        }
        Path files = data.files(Layout.SNAPPY);
        try (Database table = data.duckDbTable();
                Database parquet = data.duckDbOver(files);
                AviaryServer server = run.startServer()) {
            EventsData.declare(server.database(), Layout.SNAPPY, files);
            report.table(
                    "No views, warm (ms). The first run is on a new server, after only the queries above it.",
                    "Query",
                    "First run",
                    "Aviary",
                    "DuckDB table",
                    "DuckDB Parquet",
                    "Speed-up");
            Race race = new Race(server.database(), List.of(table, parquet));
            Map<String, Double> speedUps = new LinkedHashMap<>();
            for (Query query : queries) {
                Race.Result result = race.runWarm(query, run.runs());
                speedUps.put(query.name(), result.speedUp());
                report.row(
                        query.name(),
                        Report.millis(result.first()),
                        Report.millis(result.aviary()),
                        Report.millis(result.peers().get(0)),
                        Report.millis(result.peers().get(1)),
                        Report.ratio(result.speedUp()));
            }
            double mean = Samples.geometricMean(speedUps.values());
            Map.Entry<String, Double> worst = Collections.min(speedUps.entrySet(), Map.Entry.comparingByValue());
            report.measure("No views, warm: geometric mean", Report.ratio(mean), "3x DuckDB", mean >= 3);
            report.measure(
                    "No views, warm: worst query",
                    Report.ratio(worst.getValue()) + " (" + worst.getKey() + ")",
                    "no slower than DuckDB",
                    worst.getValue() >= 1);
            run.reportMemory(
                    "Memory, default settings", server, Objects.requireNonNull(System.getenv("AVIARY_MEMORY")));
        }
    }

    /** The JVM and the system's page cache are warm, and Aviary's column cache holds nothing of the table. */
    void firstTouch() throws IOException {
        if (queries.isEmpty()) {
            return;
        }
        double snappy = firstTouch(Layout.SNAPPY);
        report.measure(
                "No views, first touch, Snappy: geometric mean",
                Report.ratio(snappy),
                "as fast as DuckDB",
                snappy >= 1);
        report.measure("No views, first touch, zstd: geometric mean", Report.ratio(firstTouch(Layout.ZSTD)));
    }

    private double firstTouch(Layout layout) throws IOException {
        Path files = data.files(layout);
        try (Database parquet = data.duckDbOver(files);
                AviaryServer server = run.startServer()) {
            report.table(
                    "No views, first touch of the columns, %s (ms)".formatted(files.getFileName()),
                    "Query",
                    "Aviary",
                    "DuckDB Parquet",
                    "Speed-up");
            Race race = new Race(server.database(), List.of(parquet));
            List<Double> speedUps = new ArrayList<>();
            for (Query query : queries) {
                Race.Result result =
                        race.run(query, 1, run.runs(), () -> EventsData.declare(server.database(), layout, files));
                speedUps.add(result.speedUp());
                report.row(
                        query.name(),
                        Report.millis(result.aviary()),
                        Report.millis(result.bestPeer()),
                        Report.ratio(result.speedUp()));
            }
            return Samples.geometricMean(speedUps);
        }
    }

    /** A server that is too small for the table must stay within its limit, and still answer. */
    void smallMemory(String memory) throws IOException {
        if (queries.isEmpty()) {
            return;
        }
        Path files = data.files(Layout.SNAPPY);
        long cacheBytes = Folders.bytes(files) / CACHE_SHARE_OF_TABLE;
        try (Database table = data.duckDbTable();
                AviaryServer server =
                        run.startServer("--memory", memory, "--cache", Math.max(1, cacheBytes >> 20) + "m")) {
            EventsData.declare(server.database(), Layout.SNAPPY, files);
            report.table(
                    "With --memory %s and a cache of %s, a tenth of the table's files (ms)"
                            .formatted(memory, Report.megabytes(cacheBytes)),
                    "Query",
                    "First run",
                    "Second run");
            Race race = new Race(server.database(), List.of(table));
            int answered = 0;
            for (Query query : queries) {
                try {
                    Race.Result result = race.run(query, 1, 1);
                    report.row(query.name(), Report.millis(result.first()), Report.millis(result.aviary()));
                    answered++;
                } catch (BenchmarkFailure failure) {
                    if (!refusedForMemory(failure)) {
                        throw failure;
                    }
                    report.row(query.name(), "refused", "");
                }
            }
            run.reportMemory("Memory, cache a tenth of the table", server, memory);
            report.measure("Queries answered in that memory", answered + " of " + queries.size());
        }
    }

    private static boolean refusedForMemory(BenchmarkFailure failure) {
        return failure.getCause() != null
                && String.valueOf(failure.getCause().getMessage()).contains("memory");
    }
}
