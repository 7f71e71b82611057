package dev.aviary.loadtests.events;

import dev.aviary.loadtests.events.EventsData.Layout;
import dev.aviary.loadtests.harness.Answer;
import dev.aviary.loadtests.harness.AviaryServer;
import dev.aviary.loadtests.harness.BenchmarkFailure;
import dev.aviary.loadtests.harness.Database;
import dev.aviary.loadtests.harness.Folders;
import dev.aviary.loadtests.harness.Race;
import dev.aviary.loadtests.harness.Samples;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.EnumMap;
import java.util.Map;

/** Changes a file under a table, and times how long a query takes to show it when nobody tells the server. */
final class WatchedFolder {
    private static final Duration POLL_PAUSE = Duration.ofMillis(50);
    private static final Duration PATIENCE = Duration.ofMinutes(1);
    /** The longest time between the server's listings. The runs are spread over it, so that some just miss one. */
    private static final Duration LISTING_PERIOD = Duration.ofMillis(2500);

    private static final String QUERY =
            "SELECT count(*), max(time) FROM events WHERE year = %d AND month = %d AND day = %d"
                    .formatted(
                            EventsGenerator.FIRST_DAY.getYear(),
                            EventsGenerator.FIRST_DAY.getMonthValue(),
                            EventsGenerator.FIRST_DAY.getDayOfMonth());

    /** In this order they leave the folder as it was. */
    enum Change {
        NEW,
        REPLACED,
        REMOVED
    }

    private final EventsRun run;
    private final Path files;
    private final Path changing;

    WatchedFolder(EventsRun run) {
        this.run = run;
        this.files = run.scratch().resolve("watched");
        this.changing = EventsData.dayFolder(files, 0).resolve("late.parquet");
    }

    Map<Change, Double> slowestMillis() throws IOException, InterruptedException {
        Folders.link(run.data().files(Layout.SNAPPY), files);
        Map<Change, Double> slowest = new EnumMap<>(Change.class);
        try (Database peer = run.data().duckDbOver(files);
                AviaryServer server = run.startServer()) {
            EventsData.declare(server.database(), Layout.SNAPPY, files);
            for (int round = 0; round < run.runs(); round++) {
                for (Change change : Change.values()) {
                    Thread.sleep(LISTING_PERIOD.multipliedBy(round).dividedBy(run.runs()));
                    slowest.merge(change, millisUntilSeen(change, server.database(), peer), Math::max);
                }
            }
        }
        return slowest;
    }

    private double millisUntilSeen(Change change, Database aviary, Database peer)
            throws IOException, InterruptedException {
        Answer before = aviary.run(QUERY);
        switch (change) {
            case NEW -> putCopyOfDay(1);
            case REPLACED -> putCopyOfDay(2);
            case REMOVED -> Files.delete(changing);
        }
        long start = System.nanoTime();
        while (Samples.millisSince(start) < PATIENCE.toMillis()) {
            Answer answer = aviary.run(QUERY);
            if (answer.differenceFrom(before) != null) {
                double millis = Samples.millisSince(start);
                Race.check(answer, peer, QUERY);
                return millis;
            }
            Thread.sleep(POLL_PAUSE);
        }
        throw new BenchmarkFailure(
                "After %d s no query had seen that %s was %s".formatted(PATIENCE.toSeconds(), changing, change));
    }

    /** By renaming, so that the change happens at one moment. */
    private void putCopyOfDay(int day) throws IOException {
        Path source = EventsData.dayFolder(files, day).resolve("data.parquet");
        Path copy = Files.copy(source, run.scratch().resolve("copy.parquet"));
        Files.move(copy, changing, StandardCopyOption.ATOMIC_MOVE);
    }
}
