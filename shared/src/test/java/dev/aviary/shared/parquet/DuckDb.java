package dev.aviary.shared.parquet;

import dev.aviary.shared.type.Blob;
import dev.aviary.shared.type.DataType;
import dev.aviary.shared.type.Interval;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;

/** The oracle: writes files, and reads their columns as the single values that Aviary should. */
final class DuckDb implements AutoCloseable {
    private final Connection connection = DriverManager.getConnection("jdbc:duckdb:");

    DuckDb() throws SQLException {
        execute("SET threads = 1; SET autoinstall_known_extensions = false");
    }

    void execute(String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }

    void copy(String query, Path to, String options) throws SQLException {
        execute("COPY (%s) TO '%s' (FORMAT parquet, %s)".formatted(query, to, options));
    }

    List<Object> read(Path file, int column, DataType type) throws SQLException {
        String value = switch (type.kind()) {
            case DATE -> "c - DATE '1970-01-01'";
            case TIME, TIMESTAMP, TIMESTAMPTZ -> "epoch_us(c)";
            case FLOAT -> "c::DOUBLE";
            case BLOB -> "lower(hex(c))";
            case INTERVAL -> "array_to_string([12 * year(c) + month(c), day(c), epoch_us(TIME '0:00' + c)], ' ')";
            default -> "c";
        };
        String sql = "SELECT (%s)::VARCHAR FROM (SELECT #%d AS c FROM read_parquet('%s'))"
                .formatted(value, column + 1, file);
        return strings(sql).stream()
                .map(text -> text == null ? null : parse(text, type))
                .toList();
    }

    /** The first column of a query's result. */
    List<String> strings(String sql) throws SQLException {
        List<String> values = new ArrayList<>();
        try (Statement statement = connection.createStatement();
                ResultSet rows = statement.executeQuery(sql)) {
            while (rows.next()) {
                values.add(rows.getString(1));
            }
        }
        return values;
    }

    private static Object parse(String text, DataType type) {
        return switch (type.kind()) {
            case BOOLEAN -> Boolean.valueOf(text);
            case DECIMAL -> new BigDecimal(text);
            case FLOAT, DOUBLE ->
                text.endsWith("nan") ? Double.NaN : Double.parseDouble(text.replace("inf", "Infinity"));
            case VARCHAR -> text;
            case BLOB -> new Blob(text);
            case INTERVAL -> {
                String[] parts = text.split(" ", -1);
                yield new Interval(Integer.parseInt(parts[0]), Integer.parseInt(parts[1]), Long.parseLong(parts[2]));
            }
            default -> Long.valueOf(text);
        };
    }

    @Override
    public void close() throws SQLException {
        connection.close();
    }
}
