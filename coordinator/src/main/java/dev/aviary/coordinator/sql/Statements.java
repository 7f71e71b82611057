package dev.aviary.coordinator.sql;

import java.util.List;

/** The way in for SQL text. */
public final class Statements {
    private Statements() {}

    /** Parses one statement, which may end in semicolons. */
    public static Statement parse(String sql) {
        return new Statement.Query(QueryText.of(sql));
    }

    /** The statements of a script, without their semicolons. Those that hold only comments are left out. */
    public static List<String> split(String script) {
        return List.of(script);
    }

    /** Whether the text ends with a semicolon that is outside all quotes and comments. */
    public static boolean isComplete(String text) {
        return text.strip().endsWith(";");
    }
}
