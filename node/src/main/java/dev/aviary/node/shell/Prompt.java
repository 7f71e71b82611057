package dev.aviary.node.shell;

import dev.aviary.coordinator.sql.Statements;
import dev.aviary.shared.error.AviaryException;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Locale;
import java.util.Set;
import org.jline.reader.EOFError;
import org.jline.reader.EndOfFileException;
import org.jline.reader.LineReader;
import org.jline.reader.LineReaderBuilder;
import org.jline.reader.ParsedLine;
import org.jline.reader.UserInterruptException;
import org.jline.reader.impl.DefaultParser;
import org.jline.terminal.Terminal;
import org.jline.terminal.TerminalBuilder;
import org.jspecify.annotations.Nullable;

/** The interactive shell: line editing, history, and Ctrl-C to cancel. An error ends only its own input. */
public final class Prompt {
    private static final Set<String> QUIT = Set.of("quit", "exit", "\\q", ".quit", ".exit");
    private static final Set<String> HELP = Set.of("help", "?", "\\?", "\\h", ".help");
    private static final String HELP_TEXT = """
            End a statement with a semicolon. Ctrl-C cancels it, Ctrl-R searches the history, and Ctrl-D or quit leaves.

              SHOW DATABASES;   SHOW TABLES;   DESCRIBE t;   SHOW ANALYTICAL VIEWS;   SHOW ALL;
              CREATE EXTERNAL TABLE t LOCATION '/folder/of/parquet';
              CREATE ANALYTICAL VIEW v AS SELECT a, count(*), sum(b) FROM t GROUP BY a;
              EXPLAIN SELECT a, sum(b) FROM t GROUP BY a;""";

    private final SqlClient client;
    private final StatementRunner runner;
    private final Screen screen;
    private String database = "";

    public Prompt(SqlClient client, StatementRunner runner, Screen screen) {
        this.client = client;
        this.runner = runner;
        this.screen = screen;
    }

    /** @param where the server or folder, for the greeting */
    public void run(String where) throws IOException {
        try (Terminal terminal = TerminalBuilder.builder()
                .system(true)
                .encoding(StandardCharsets.UTF_8)
                .build()) {
            terminal.handle(Terminal.Signal.INT, _ -> client.cancel());
            LineReader reader = reader(terminal);
            screen.messages().println("Aviary on " + where + ". End statements with ; and type help for more.");
            for (String input = read(reader); !QUIT.contains(word(input)); input = read(reader)) {
                if (HELP.contains(word(input))) {
                    screen.messages().println(HELP_TEXT);
                } else {
                    execute(input);
                }
            }
        }
    }

    private void execute(String input) throws IOException {
        try {
            for (String sql : Statements.split(input)) {
                runner.run(sql);
            }
        } catch (AviaryException e) {
            screen.results().flush();
            screen.error(e.getMessage());
        }
    }

    private String read(LineReader reader) {
        try {
            database = client.database();
        } catch (AviaryException _) {
            // The prompt stays as it was, and the next statement says what is wrong.
        }
        try {
            return reader.readLine(Screen.printable(database).replace("%", "%%") + "> ");
        } catch (UserInterruptException _) {
            return "";
        } catch (EndOfFileException _) {
            return "quit";
        }
    }

    private static LineReader reader(Terminal terminal) {
        return LineReaderBuilder.builder()
                .terminal(terminal)
                .parser(new UntilSemicolon())
                .option(LineReader.Option.DISABLE_EVENT_EXPANSION, true)
                .option(LineReader.Option.INSERT_TAB, true)
                .variable(LineReader.SECONDARY_PROMPT_PATTERN, "%P > ")
                .variable(LineReader.HISTORY_FILE, historyFile())
                .build();
    }

    /** Statements may hold secrets, so the file is its owner's alone. Without one, history lasts for the session. */
    private static @Nullable Path historyFile() {
        Path file = Path.of(System.getenv().getOrDefault("HOME", System.getProperty("user.home")), ".aviary_history");
        try {
            return Files.exists(file)
                    ? file
                    : Files.createFile(
                            file, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")));
        } catch (IOException _) {
            return null;
        }
    }

    private static String word(String input) {
        return input.strip().replaceFirst("\\s*;$", "").toLowerCase(Locale.ROOT);
    }

    /** Makes Enter start a new line until the statement is complete. */
    private static final class UntilSemicolon extends DefaultParser {
        UntilSemicolon() {
            setEscapeChars(null);
        }

        @Override
        public ParsedLine parse(String input, int cursor, ParseContext context) {
            boolean whole = input.isBlank()
                    || QUIT.contains(word(input))
                    || HELP.contains(word(input))
                    || Statements.isComplete(input);
            if (context == ParseContext.ACCEPT_LINE && !whole) {
                throw new EOFError(-1, -1, "The statement goes on", "");
            }
            return super.parse(input, cursor, context);
        }
    }
}
