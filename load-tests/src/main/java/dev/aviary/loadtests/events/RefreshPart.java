package dev.aviary.loadtests.events;

import dev.aviary.loadtests.events.EventsData.Layout;
import dev.aviary.loadtests.harness.Answer;
import dev.aviary.loadtests.harness.AviaryServer;
import dev.aviary.loadtests.harness.BenchmarkFailure;
import dev.aviary.loadtests.harness.Database;
import dev.aviary.loadtests.harness.Folders;
import dev.aviary.loadtests.harness.Race;
import dev.aviary.loadtests.harness.Report;
import dev.aviary.loadtests.harness.Samples;
import java.io.IOException;
import java.nio.file.Path;

/** A view's full build, and its refresh after one new file, beside DuckDB writing the same summary to Parquet. */
final class RefreshPart {
    private static final String REFRESH = "REFRESH ANALYTICAL VIEW daily";
    private static final String ORDER = " ORDER BY 1, 2, 3, 4, 5";
    private static final int PARTITIONS_REFRESHED = 1;
    private static final int BASE_ROWS_READ = 4;

    private final EventsRun run;
    private final Report report;

    RefreshPart(EventsRun run) {
        this.run = run;
        this.report = run.report();
    }

    void measure() throws IOException {
        Path files = run.scratch().resolve("growing");
        Folders.link(run.data().files(Layout.SNAPPY), files);
        try (Database table = run.data().duckDbTable();
                Database parquet = run.data().duckDbOver(files);
                AviaryServer server = run.startServer()) {
            report.table(
                    "Building and refreshing a view (ms)", "Work", "First run", "Aviary", "DuckDB Parquet", "Speed-up");
            fullBuild(server.database(), parquet, table, files);
            oneNewFile(server.database(), parquet, files);
        }
    }

    private void fullBuild(Database aviary, Database parquet, Database table, Path files) {
        Samples ours = new Samples();
        Samples fromParquet = new Samples();
        Samples fromTable = new Samples();
        double first = build(aviary, files);
        summarise(parquet);
        summarise(table);
        for (int round = 0; round < run.runs(); round++) {
            aviary.run("DROP ANALYTICAL VIEW daily");
            ours.add(build(aviary, files));
            fromParquet.add(summarise(parquet));
            fromTable.add(summarise(table));
        }
        checkView(aviary, parquet);
        double speedUp = row("full build", first, ours, fromParquet);
        report.measure(
                "Full build of a view, columns not cached",
                Report.ratio(speedUp),
                "2x DuckDB on the same files",
                speedUp >= 2);
        report.measure("The same, against DuckDB on its own table", Report.ratio(fromTable.median() / ours.median()));
    }

    private void oneNewFile(Database aviary, Database parquet, Path files) throws IOException {
        Samples ours = new Samples();
        Samples theirs = new Samples();
        double first = addDayAndRefresh(aviary, parquet, files, 0);
        for (int day = 1; day <= run.runs(); day++) {
            ours.add(addDayAndRefresh(aviary, parquet, files, day));
            theirs.add(summarise(parquet));
        }
        checkView(aviary, parquet);
        double speedUp = row("after one new file", first, ours, theirs);
        report.measure("Refresh after one new file", Report.ratio(speedUp), "25x DuckDB's full rebuild", speedUp >= 25);
    }

    private static double build(Database aviary, Path files) {
        EventsData.declare(aviary, Layout.SNAPPY, files);
        return aviary.run(EventsQueries.CREATE_DAILY_VIEW).millis()
                + aviary.run(REFRESH).millis();
    }

    private double addDayAndRefresh(Database aviary, Database duckDb, Path files, int day) throws IOException {
        long rows = run.data().addDay(duckDb, files, day);
        Answer refresh = aviary.run(REFRESH);
        if (refresh.number(PARTITIONS_REFRESHED) != 1 || refresh.number(BASE_ROWS_READ) != rows) {
            throw new BenchmarkFailure(
                    "After one new file of %d rows the refresh reported %s".formatted(rows, refresh.rows()));
        }
        return refresh.millis();
    }

    private double summarise(Database duckDb) {
        Path summary = run.scratch().resolve("summary.parquet");
        return duckDb.run("COPY (%s) TO %s (FORMAT parquet)"
                        .formatted(EventsQueries.DAILY_SUMMARY, Database.literal(summary)))
                .millis();
    }

    private static void checkView(Database aviary, Database duckDb) {
        Race.check(aviary.run("SELECT * FROM daily" + ORDER), duckDb, EventsQueries.DAILY_SUMMARY + ORDER);
    }

    private double row(String name, double first, Samples ours, Samples theirs) {
        double speedUp = theirs.median() / ours.median();
        report.row(
                name,
                Report.millis(first),
                Report.millis(ours.median()),
                Report.millis(theirs.median()),
                Report.ratio(speedUp));
        return speedUp;
    }
}
