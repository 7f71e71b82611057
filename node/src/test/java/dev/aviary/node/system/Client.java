package dev.aviary.node.system;

import java.math.BigDecimal;
import java.math.MathContext;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A JDBC connection, to Aviary or to DuckDB, whose answers come in one form so that they can be compared. */
record Client(Connection connection) implements AutoCloseable {
    /** Sums of floating-point numbers may differ in their last digits. */
    private static final MathContext SIGNIFICANT = new MathContext(12);

    static Client duckDb() throws SQLException {
        Client duckDb = new Client(DriverManager.getConnection("jdbc:duckdb:"));
        duckDb.run("SET autoinstall_known_extensions = false");
        duckDb.run("SET TimeZone = 'UTC'");
        return duckDb;
    }

    /** Each row of the result, if there is one, by column name and as text. */
    List<Map<String, String>> run(String sql) {
        try (Statement statement = connection.createStatement()) {
            return statement.execute(sql) ? read(statement.getResultSet()) : List.of();
        } catch (SQLException e) {
            throw new IllegalStateException(e.getMessage(), e);
        }
    }

    /** Each row as its values, with a bar between them. */
    List<String> lines(String sql) {
        return run(sql).stream().map(row -> String.join("|", row.values())).toList();
    }

    /** The lines of EXPLAIN that are about views. */
    List<String> verdicts(String query) {
        return lines("EXPLAIN " + query).stream()
                .filter(line -> line.startsWith("view "))
                .toList();
    }

    /** Refreshes a view, and words what that did. */
    String refresh(String view) {
        Map<String, String> report = run("REFRESH ANALYTICAL VIEW " + view).getFirst();
        return "%s refreshed, %s removed, %s unchanged, %s rows"
                .formatted(
                        report.get("partitions_refreshed"),
                        report.get("partitions_removed"),
                        report.get("partitions_unchanged"),
                        report.get("base_rows_read"));
    }

    /** A view's row of SHOW ANALYTICAL VIEWS. */
    Map<String, String> status(String view) {
        return run("SHOW ANALYTICAL VIEWS").stream()
                .filter(row -> view.equals(row.get("name")))
                .findAny()
                .orElseThrow();
    }

    String state(String view) {
        return status(view).get("state");
    }

    @Override
    public void close() throws SQLException {
        connection.close();
    }

    private static List<Map<String, String>> read(ResultSet result) throws SQLException {
        List<Map<String, String>> rows = new ArrayList<>();
        while (result.next()) {
            Map<String, String> row = new LinkedHashMap<>();
            for (int column = 1; column <= result.getMetaData().getColumnCount(); column++) {
                String name = result.getMetaData().getColumnLabel(column);
                row.put(row.containsKey(name) ? name + ":" + column : name, text(result.getObject(column)));
            }
            rows.add(row);
        }
        return rows;
    }

    private static String text(@Nullable Object value) {
        return switch (value) {
            case null -> "NULL";
            case Double number
            when Double.isFinite(number) && number != 0 ->
                new BigDecimal(number, SIGNIFICANT).stripTrailingZeros().toPlainString();
            default -> value.toString();
        };
    }
}
