package dev.aviary.shared.function;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;

/** DuckDB, asked for the type of an expression and for its outcome in each row. */
public final class Oracle implements AutoCloseable {
    /** The outcome of a row that raises an error. Any other is the value as text, or null. */
    public static final String ERROR = "<error>";

    public record Answer(String type, List<String> outcomes) {}

    private final Connection connection;

    /** The rows come from a query that has an id column to order them by. */
    public Oracle(ZoneId zone, String rows) throws SQLException {
        connection = DriverManager.getConnection("jdbc:duckdb:");
        try (Statement statement = connection.createStatement()) {
            statement.execute("SET threads = 1; SET TimeZone = '" + zone + "'; CREATE TABLE t AS " + rows);
            // The optimizer moves constants across operators, which changes the rows that overflow.
            statement.execute("PRAGMA disable_optimizer");
        }
    }

    /** Null if DuckDB refuses the expression as a whole. */
    public Answer ask(String expression) {
        String sql = String.format(
                "SELECT typeof(TRY(%1$s)), CAST(TRY(%1$s) AS VARCHAR), TRY((%1$s) IS NULL) IS NULL FROM t ORDER BY id",
                expression);
        try (Statement statement = connection.createStatement();
                ResultSet rows = statement.executeQuery(sql)) {
            String type = "";
            List<String> outcomes = new ArrayList<>();
            while (rows.next()) {
                type = rows.getString(1);
                outcomes.add(rows.getBoolean(3) ? ERROR : rows.getString(2));
            }
            return new Answer(type, outcomes);
        } catch (SQLException refused) {
            return null;
        }
    }

    @Override
    public void close() throws SQLException {
        connection.close();
    }
}
