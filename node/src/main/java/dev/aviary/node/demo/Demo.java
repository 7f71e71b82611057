package dev.aviary.node.demo;

import dev.aviary.coordinator.session.Accounts;
import dev.aviary.node.DataFolder;
import dev.aviary.node.shell.Format;
import dev.aviary.node.shell.Progress;
import dev.aviary.node.shell.Screen;
import dev.aviary.node.shell.SqlClient;
import dev.aviary.node.shell.StatementRunner;
import dev.aviary.shared.error.AviaryException;
import dev.aviary.shared.error.ErrorCode;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The tour. Every statement goes through Flight SQL, and every time is as a client sees it. */
public final class Demo {
    private static final String QUERY = """
            SELECT platform, count(*) AS events, sum(revenue) AS revenue, CAST(avg(duration_ms) AS INT) AS mean_ms
            FROM events GROUP BY platform ORDER BY events DESC, platform""";
    private static final String VIEW = """
            CREATE ANALYTICAL VIEW daily PARTITIONED BY (year, month, day) REFRESH MANUAL AS
            SELECT platform, sdk_version, year, month, day, count(*), sum(revenue), avg(duration_ms)
            FROM events GROUP BY 1, 2, 3, 4, 5""";
    private static final String REFRESH = "REFRESH ANALYTICAL VIEW daily";

    /** A young JVM is slow at anything, so a query is repeated for about this long before its time is told. */
    private static final Duration REPEAT_FOR = Duration.ofSeconds(2);

    private static final int MAX_REPEATS = 200;

    private final SqlClient client;
    private final Screen screen;
    private final StatementRunner runner;
    private final DemoEvents events;

    public Demo(SqlClient client, Screen screen, DemoEvents events) {
        this.client = client;
        this.screen = screen;
        this.runner = new StatementRunner(client, screen, Format.TABLE, Long.MAX_VALUE);
        this.events = events;
    }

    public void run(DataFolder data) throws IOException {
        makeTable();

        step("2. A dashboard's query. The first run reads every file.");
        show(QUERY);
        Duration scan = typicalTime();
        say("\nRepeated, with its columns in memory: " + Screen.duration(scan) + ".");

        step("3. Declare an analytical view, and build it.");
        show(VIEW);
        show(REFRESH);

        step("4. The same query, unchanged.");
        show(QUERY);
        Duration routed = typicalTime();
        say(String.format(
                Locale.ROOT,
                "\nRepeated: %s, against %s without the view (%.1fx).",
                Screen.duration(routed),
                Screen.duration(scan),
                (double) scan.toNanos() / routed.toNanos()));
        explain();

        addDay();

        step("6. A refresh reads only what changed.");
        show(REFRESH);
        explain();

        sayHowToConnect(data);
    }

    private void makeTable() throws IOException {
        step("1. Write %s of events, one Parquet file for each of %d days, and declare a table over them."
                .formatted(Screen.rows(events.rowsPerDay() * DemoEvents.DAYS), DemoEvents.DAYS));
        for (String sql : List.of(
                "CREATE DATABASE IF NOT EXISTS demo",
                "USE demo",
                "DROP ANALYTICAL VIEW IF EXISTS daily",
                "DROP TABLE IF EXISTS events")) {
            fetch(sql);
        }
        events.clear();
        AtomicInteger days = new AtomicInteger();
        try (var _ = Progress.show(screen, () -> "Writing day " + days.get() + " of " + DemoEvents.DAYS)) {
            IntStream.range(0, DemoEvents.DAYS).parallel().forEach(day -> {
                events.writeDay(day);
                days.incrementAndGet();
            });
        }
        show("CREATE EXTERNAL TABLE events PARTITIONED BY (year INT, month INT, day INT)\nLOCATION '%s'"
                .formatted(events.folder().toString().replace("'", "''")));
    }

    private void addDay() throws IOException {
        step("5. A new day arrives: %s in %s. The view is behind, and the answer is still exact."
                .formatted(Screen.rows(events.rowsPerDay()), DemoEvents.path(DemoEvents.DAYS)));
        events.writeDay(DemoEvents.DAYS);
        say("Aviary notices new files within 5 seconds by itself. This looks at once:");
        show("REFRESH TABLE events");
        show(QUERY);
        explain();

        List<List<@Nullable String>> routed = fetch(QUERY);
        fetch("SET use_analytical_views = false");
        List<List<@Nullable String>> scanned = fetch(QUERY);
        fetch("SET use_analytical_views = true");
        if (!routed.equals(scanned)) {
            throw new AviaryException(
                    ErrorCode.INTERNAL, "The view gave " + routed + ", and a scan of the files " + scanned);
        }
        say("Checked: a scan of every file, with the view turned off, gives the same rows.");
    }

    private void sayHowToConnect(DataFolder data) throws IOException {
        step("The table is demo.events, and it stays there to try.");
        say("""

                  Shell    ./aviary sql --data '%1$s'
                  Server   ./aviary server --data '%1$s'
                  JDBC     jdbc:arrow-flight-sql://127.0.0.1:32010?useEncryption=false&database=demo
                  Python   adbc_driver_flightsql.dbapi.connect("grpc://127.0.0.1:32010", db_kwargs={"username": ..., "password": ...})

                The user is %2$s, and the password is in %3$s.""".formatted(
                        data.path(),
                        Accounts.ADMIN,
                        data.savedPassword() == null ? "AVIARY_ADMIN_PASSWORD" : data.passwordFile()));
    }

    /** The median of the later half of the runs. */
    private Duration typicalTime() throws IOException {
        List<Duration> times = new ArrayList<>();
        try (Progress progress = Progress.show(screen, () -> "Repeating the query")) {
            do {
                Duration before = progress.elapsed();
                fetch(QUERY);
                times.add(progress.elapsed().minus(before));
            } while (times.size() < MAX_REPEATS && progress.elapsed().compareTo(REPEAT_FOR) < 0);
        }
        List<Duration> later = times.stream().skip(times.size() / 2).sorted().toList();
        return later.get(later.size() / 2);
    }

    private void explain() throws IOException {
        for (List<@Nullable String> row : fetch("EXPLAIN " + QUERY)) {
            String line = String.valueOf(row.getLast()).strip();
            if (line.startsWith("view ")) {
                say("EXPLAIN says: " + line);
            }
        }
    }

    private List<List<@Nullable String>> fetch(String sql) throws IOException {
        return client.run(sql, result -> {
            List<List<@Nullable String>> rows = new ArrayList<>();
            for (List<@Nullable String> row = result.next(); row != null; row = result.next()) {
                rows.add(row);
            }
            return rows;
        });
    }

    private void show(String sql) throws IOException {
        say("\ndemo> " + sql.replace("\n", "\n      ") + ";");
        runner.run(sql);
    }

    private void step(String title) throws IOException {
        say("\n" + (screen.terminal() ? "\033[1m" + title + "\033[0m" : title));
    }

    private void say(String text) throws IOException {
        screen.results().append(text).append('\n').flush();
    }
}
