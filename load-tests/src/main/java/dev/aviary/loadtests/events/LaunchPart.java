package dev.aviary.loadtests.events;

import dev.aviary.loadtests.events.EventsData.Layout;
import dev.aviary.loadtests.harness.Answer;
import dev.aviary.loadtests.harness.AviaryServer;
import dev.aviary.loadtests.harness.BenchmarkFailure;
import dev.aviary.loadtests.harness.Database;
import dev.aviary.loadtests.harness.Race;
import dev.aviary.loadtests.harness.Report;
import dev.aviary.loadtests.harness.Samples;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Locale;

/** The waits that a user sits through: for a first answer, for a changed file to show, and for the demo. */
final class LaunchPart {
    private static final int LAUNCH_TARGET_SECONDS = 5;
    private static final int CHANGE_TARGET_SECONDS = 5;
    private static final int DEMO_TARGET_SECONDS = 60;
    private static final Duration DEMO_PATIENCE = Duration.ofMinutes(10);

    private final EventsRun run;

    LaunchPart(EventsRun run) {
        this.run = run;
    }

    void measure() throws IOException, InterruptedException {
        firstAnswers();
        changedFiles();
        demo();
    }

    private void firstAnswers() throws IOException {
        Path files = run.data().files(Layout.SNAPPY);
        Path used = run.newDataFolder();
        try (AviaryServer server = AviaryServer.start(used)) {
            EventsData.declare(server.database(), Layout.SNAPPY, files);
            server.database().run(EventsQueries.CREATE_DAILY_VIEW);
            server.database().run("REFRESH ALL ANALYTICAL VIEWS");
        }
        Samples empty = new Samples();
        Samples restart = new Samples();
        try (Database table = run.data().duckDbTable()) {
            for (int round = 0; round < run.runs(); round++) {
                empty.add(launch(run.newDataFolder(), "SELECT 1", table));
                restart.add(launch(used, EventsQueries.ROUTED.getFirst().sql(round), table));
            }
        }
        report("Launch to first answer: new folder, SELECT 1", empty.median(), LAUNCH_TARGET_SECONDS);
        report("Launch to first answer: restart, routed query", restart.median(), LAUNCH_TARGET_SECONDS);
    }

    /** The target is a promise for every change, so the slowest run counts. */
    private void changedFiles() throws IOException, InterruptedException {
        new WatchedFolder(run)
                .slowestMillis()
                .forEach((change, millis) -> report(
                        "A %s file shows in a query, slowest run"
                                .formatted(change.name().toLowerCase(Locale.ROOT)),
                        millis,
                        CHANGE_TARGET_SECONDS));
    }

    /** Once, and at the demo's own size, as a newcomer runs it. */
    private void demo() throws IOException, InterruptedException {
        Path log = run.scratch().resolve("demo.log");
        ProcessBuilder command = new ProcessBuilder(
                        System.getProperty("aviary.launcher"),
                        "demo",
                        "--data",
                        run.newDataFolder().toString())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile());
        long start = System.nanoTime();
        Process demo = command.start();
        try {
            if (!demo.waitFor(DEMO_PATIENCE) || demo.exitValue() != 0) {
                throw new BenchmarkFailure("The demo did not finish:\n" + Files.readString(log));
            }
            report("The demo, from launch to exit", Samples.millisSince(start), DEMO_TARGET_SECONDS);
        } finally {
            demo.destroyForcibly();
        }
    }

    private static double launch(Path data, String sql, Database peer) throws IOException {
        long start = System.nanoTime();
        try (AviaryServer server = AviaryServer.start(data)) {
            Answer answer = server.database().run(sql);
            double millis = Samples.millisSince(start);
            Race.check(answer, peer, sql);
            return millis;
        }
    }

    private void report(String name, double millis, int targetSeconds) {
        double seconds = millis / 1000;
        run.report().measure(name, Report.millis(seconds) + " s", targetSeconds + " s", seconds <= targetSeconds);
    }
}
