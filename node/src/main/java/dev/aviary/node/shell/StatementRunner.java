package dev.aviary.node.shell;

import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Runs a statement, and shows its result and how long it took. */
public final class StatementRunner {
    private final SqlClient client;
    private final Screen screen;
    private final Format format;
    private final long maxRows;

    public StatementRunner(SqlClient client, Screen screen, Format format, long maxRows) {
        this.client = client;
        this.screen = screen;
        this.format = format;
        this.maxRows = maxRows;
    }

    /** @throws AviaryException if the statement fails, perhaps after some of its rows were written */
    public void run(String sql) throws IOException {
        try (Progress progress = Progress.show(screen, () -> "Running (Ctrl-C cancels)")) {
            Summary summary = client.run(sql, result -> {
                progress.close();
                return write(result);
            });
            screen.results().flush();
            // Scripts that ask for CSV or JSON get nothing else, unless rows were left out.
            if (format == Format.TABLE || screen.terminal() || summary.cut()) {
                screen.messages().println(summary.text() + " (" + Screen.duration(progress.elapsed()) + ")");
            }
        }
    }

    Screen screen() {
        return screen;
    }

    private record Summary(String text, boolean cut) {}

    private Summary write(Result result) throws IOException {
        if (result.fields().isEmpty()) {
            return new Summary(result.rowsWritten() > 0 ? Screen.rows(result.rowsWritten()) + " written" : "OK", false);
        }
        Format.RowWriter writer = format.start(result.fields(), screen.results());
        long rows = 0;
        List<@Nullable String> row = result.next();
        for (; row != null && rows < maxRows; row = result.next()) {
            writer.write(row);
            rows++;
        }
        writer.finish();
        return row == null
                ? new Summary(Screen.rows(rows), false)
                : new Summary("The first " + Screen.rows(rows) + " only; --max-rows 0 shows all", true);
    }
}
