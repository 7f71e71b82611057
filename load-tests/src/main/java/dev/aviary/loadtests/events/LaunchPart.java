package dev.aviary.loadtests.events;

import dev.aviary.loadtests.events.EventsData.Layout;
import dev.aviary.loadtests.harness.Answer;
import dev.aviary.loadtests.harness.AviaryServer;
import dev.aviary.loadtests.harness.Database;
import dev.aviary.loadtests.harness.Race;
import dev.aviary.loadtests.harness.Report;
import dev.aviary.loadtests.harness.Samples;
import java.io.IOException;
import java.nio.file.Path;

/** The time from running the launcher to the last row of a first answer. */
final class LaunchPart {
    private static final double TARGET_MILLIS = 5000;

    private final EventsRun run;

    LaunchPart(EventsRun run) {
        this.run = run;
    }

    void measure() throws IOException {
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
        report("Launch to first answer: new folder, SELECT 1", empty);
        report("Launch to first answer: restart, routed query", restart);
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

    private void report(String name, Samples samples) {
        run.report()
                .measure(name, Report.millis(samples.median() / 1000) + " s", "5 s", samples.median() <= TARGET_MILLIS);
    }
}
