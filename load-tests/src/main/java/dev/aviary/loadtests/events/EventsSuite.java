package dev.aviary.loadtests.events;

import dev.aviary.loadtests.harness.BenchmarkFailure;
import dev.aviary.loadtests.harness.Database;
import dev.aviary.loadtests.harness.Folders;
import dev.aviary.loadtests.harness.Query;
import dev.aviary.loadtests.harness.Report;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code aviary bench events}: chooses the parts to run. Each starts a server of its own. */
@Command(
        name = "events",
        description = "Dashboards over a year of app events, with and without views, beside DuckDB.",
        showDefaultValues = true,
        sortOptions = false)
public final class EventsSuite implements Callable<Integer> {
    /** Fewer would leave some of the 5,000 partitions empty. */
    private static final long MIN_ROWS = 10_000;

    enum Part {
        WARM,
        TOUCH,
        ROUTED,
        PARTITIONS,
        REFRESH,
        MEMORY,
        LAUNCH
    }

    @Option(names = "--rows", description = "Rows in the table.")
    long rows = 100_000_000;

    @Option(names = "--part", split = ",", paramLabel = "PART", description = "The parts to run.")
    Set<Part> parts = EnumSet.allOf(Part.class);

    @Option(names = "--query", split = ",", paramLabel = "NAME", description = "Run only these queries.")
    Set<String> queryNames = new HashSet<>();

    @Option(names = "--runs", description = "Timed runs for each median.")
    int runs = 5;

    @Option(names = "--small-memory", paramLabel = "SIZE", description = "The server's --memory in the memory part.")
    String smallMemory = "3g";

    @Option(names = "--data", paramLabel = "DIR", description = "Where generated data is kept between runs.")
    Path cache = Path.of(System.getProperty("aviary.benchData", "bench-data"));

    @Override
    public Integer call() throws IOException, InterruptedException {
        checkOptions();
        EventsData data = new EventsData(cache, rows);
        Report report = new Report(System.out);
        try (Database duckDb = data.duckDbTable()) {
            report.line(String.format(
                    Locale.ROOT,
                    "events: %,d rows, %d cores, Java %s, DuckDB %s, medians of %d runs",
                    rows,
                    Runtime.getRuntime().availableProcessors(),
                    Runtime.version(),
                    duckDb.run("SELECT version()").rows().getFirst().getFirst(),
                    runs));
        }
        // Beside the data, because hard links do not cross file systems.
        Path scratch = data.folder().resolve("scratch");
        Folders.delete(scratch);
        runParts(new EventsRun(data, Files.createDirectory(scratch), report, runs, queryNames));
        report.printMeasures();
        report.line("\nEvery answer that was timed beside DuckDB's agreed with it.");
        Folders.delete(scratch);
        return 0;
    }

    private void runParts(EventsRun run) throws IOException, InterruptedException {
        for (Part part : EnumSet.copyOf(parts)) {
            switch (part) {
                case WARM -> new ScanParts(run).warm();
                case TOUCH -> new ScanParts(run).firstTouch();
                case ROUTED -> {
                    // The next part needs these figures, and takes them itself.
                    if (!parts.contains(Part.PARTITIONS)) {
                        new RoutedPart(run).measure(false);
                    }
                }
                case PARTITIONS -> new RoutedPart(run).measure(true);
                case REFRESH -> new RefreshPart(run).measure();
                case MEMORY -> new ScanParts(run).smallMemory(smallMemory);
                case LAUNCH -> new LaunchPart(run).measure();
            }
        }
    }

    private void checkOptions() {
        if (rows < MIN_ROWS || runs < 1) {
            throw new BenchmarkFailure("--rows must be at least " + MIN_ROWS + ", and --runs at least 1");
        }
        if (!smallMemory.matches("\\d{1,6}[mg]")) {
            throw new BenchmarkFailure("--small-memory takes a size such as 3g or 1536m, not '" + smallMemory + "'");
        }
        List<String> known = Stream.concat(EventsQueries.DASHBOARD.stream(), EventsQueries.ROUTED.stream())
                .map(Query::name)
                .toList();
        for (String name : queryNames) {
            if (!known.contains(name)) {
                throw new BenchmarkFailure(
                        "There is no query '%s'. The queries are: %s".formatted(name, String.join(", ", known)));
            }
        }
    }
}
