package dev.aviary.loadtests.harness;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import org.jspecify.annotations.Nullable;

/** A JDBC connection that times what it runs. Aviary and its peers are all measured through this one class. */
public final class Database implements AutoCloseable {
    private final String name;
    private final Connection connection;

    private Database(String name, Connection connection) {
        this.name = name;
        this.connection = connection;
    }

    public static Database connect(String name, String url, Map<String, String> settings) {
        Properties properties = new Properties();
        properties.putAll(settings);
        try {
            return new Database(name, DriverManager.getConnection(url, properties));
        } catch (SQLException e) {
            throw new BenchmarkFailure("Cannot connect to " + name, e);
        }
    }

    /** Quotes a path for use in a statement. */
    public static String literal(Path path) {
        return "'" + path.toAbsolutePath().toString().replace("'", "''") + "'";
    }

    public String name() {
        return name;
    }

    /** Runs any statement and reads every value of its result. */
    public Answer run(String sql) {
        List<List<@Nullable Object>> rows = new ArrayList<>();
        long start = System.nanoTime();
        try (Statement statement = connection.createStatement()) {
            if (statement.execute(sql)) {
                ResultSet result = statement.getResultSet();
                int columns = result.getMetaData().getColumnCount();
                while (result.next()) {
                    List<@Nullable Object> row = new ArrayList<>(columns);
                    for (int c = 1; c <= columns; c++) {
                        row.add(result.getObject(c));
                    }
                    rows.add(row);
                }
            }
            return new Answer(rows, Samples.millisSince(start));
        } catch (SQLException e) {
            throw new BenchmarkFailure(name + " failed on " + sql, e);
        }
    }

    @Override
    public void close() {
        try {
            connection.close();
        } catch (SQLException e) {
            throw new BenchmarkFailure("Cannot close " + name, e);
        }
    }
}
