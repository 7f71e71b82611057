package dev.aviary.coordinator.table;

import dev.aviary.shared.catalog.QualifiedName;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** A folder that DuckDB writes and reads. */
final class ParquetFolder implements AutoCloseable {
    private final Path root;
    private final Connection duckDb;

    ParquetFolder(Path root) throws SQLException {
        this.root = root;
        this.duckDb = DriverManager.getConnection("jdbc:duckdb:");
    }

    Path root() {
        return root;
    }

    Path write(String path, String query) throws IOException, SQLException {
        Path file = root.resolve(path);
        Files.createDirectories(file.getParent());
        try (Statement statement = duckDb.createStatement()) {
            statement.execute("COPY (%s) TO '%s' (FORMAT parquet)".formatted(query, file));
        }
        return file;
    }

    /** The first column of the answer, as text. */
    List<String> query(String sql) throws SQLException {
        try (Statement statement = duckDb.createStatement();
                ResultSet rows = statement.executeQuery(sql)) {
            List<String> values = new ArrayList<>();
            while (rows.next()) {
                values.add(rows.getString(1));
            }
            return values;
        }
    }

    ExternalTableSpec inferredTable() {
        return new ExternalTableSpec(
                new QualifiedName("default", "t"), List.of(), List.of(), root.toString(), Map.of(), false);
    }

    @Override
    public void close() throws SQLException {
        duckDb.close();
    }
}
