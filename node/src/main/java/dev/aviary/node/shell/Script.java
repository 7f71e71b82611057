package dev.aviary.node.shell;

import dev.aviary.coordinator.sql.Statements;
import dev.aviary.shared.error.AviaryException;
import dev.aviary.shared.error.ErrorCode;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import org.jspecify.annotations.Nullable;

/** Statements from a stream of text. Each runs as soon as it has been read, and the first error ends the script. */
public final class Script {
    private final BufferedReader text;
    private final String name;

    /** Read but not yet run. */
    private final StringBuilder pending = new StringBuilder();

    private long linesRun;

    /** @param name what an error calls the source */
    public Script(BufferedReader text, String name) {
        this.text = text;
        this.name = name;
    }

    /** Returns whether every statement succeeded. The last needs no semicolon. */
    public boolean run(StatementRunner runner) throws IOException {
        for (String line = readLine(); line != null; line = readLine()) {
            pending.append(line).append('\n');
            if (line.contains(";") && Statements.isComplete(pending.toString()) && !runPending(runner)) {
                return false;
            }
        }
        return runPending(runner);
    }

    private boolean runPending(StatementRunner runner) throws IOException {
        String statements = pending.toString();
        pending.setLength(0);
        int offset = 0;
        for (String sql : Statements.split(statements)) {
            offset = statements.indexOf(sql, offset);
            try {
                runner.run(sql);
            } catch (AviaryException e) {
                long line = linesRun + lineBreaks(statements, offset) + 1;
                runner.screen().results().flush();
                runner.screen()
                        .error(e.getMessage()
                                + (line == 1 ? "" : "\nin the statement that starts on line " + line + " of " + name));
                return false;
            }
            offset += sql.length();
        }
        linesRun += lineBreaks(statements, statements.length());
        return true;
    }

    private @Nullable String readLine() throws IOException {
        try {
            String line = text.readLine();
            // ASCII in UTF-16 is valid UTF-8 too, with a zero beside each letter.
            if (line != null && line.indexOf('\0') >= 0) {
                throw new CharacterCodingException();
            }
            return line;
        } catch (CharacterCodingException e) {
            throw new AviaryException(
                    ErrorCode.INVALID_ARGUMENT, "The text of " + name + " is not UTF-8. Save it as UTF-8", e);
        }
    }

    private static long lineBreaks(String text, int end) {
        return text.chars().limit(end).filter(c -> c == '\n').count();
    }
}
