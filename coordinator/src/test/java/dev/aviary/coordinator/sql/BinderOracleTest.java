package dev.aviary.coordinator.sql;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.StringJoiner;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What a bound plan means is checked against DuckDB. */
class BinderOracleTest {
    private static Connection duckDb;

    @BeforeAll
    static void load() throws SQLException {
        duckDb = DriverManager.getConnection("jdbc:duckdb:");
        try (var statement = duckDb.createStatement()) {
            statement.execute("SET TimeZone = 'UTC'");
            statement.execute(Sales.TABLE);
            statement.execute(Sales.ROWS);
            for (String view : Sales.VIEWS) {
                statement.execute(view);
            }
        }
    }

    @AfterAll
    static void close() throws SQLException {
        duckDb.close();
    }

    static List<String> queries() throws IOException {
        try (InputStream script = BinderOracleTest.class.getResourceAsStream("queries.sql")) {
            return Statements.split(new String(script.readAllBytes(), StandardCharsets.UTF_8));
        }
    }

    @ParameterizedTest
    @MethodSource("queries")
    void agreesWithDuckDb(String sql) throws SQLException {
        BoundQuery query = Sales.bind(sql);

        // Aviary sums integers to a BIGINT.
        assertThat(query.fields())
                .as(sql)
                .map(field -> field.type().toString())
                .isEqualTo(ask("SELECT replace(column_type, 'HUGEINT', 'BIGINT') FROM (DESCRIBE " + sql + ")"));
        List<String> expected = ask("SELECT COLUMNS(*)::VARCHAR FROM (" + sql + ")");
        if (sql.matches(".* ORDER BY (?!.*\\) WHERE).*")) {
            assertThat(RowInterpreter.lines(query.plan())).as(sql).isEqualTo(expected);
        } else {
            assertThat(RowInterpreter.lines(query.plan())).as(sql).containsExactlyInAnyOrderElementsOf(expected);
        }
    }

    private static List<String> ask(String sql) throws SQLException {
        List<String> lines = new ArrayList<>();
        try (var statement = duckDb.createStatement();
                ResultSet rows = statement.executeQuery(sql)) {
            while (rows.next()) {
                StringJoiner line = new StringJoiner("|");
                for (int i = 1; i <= rows.getMetaData().getColumnCount(); i++) {
                    line.add(Objects.requireNonNullElse(rows.getString(i), "NULL"));
                }
                lines.add(line.toString());
            }
        }
        return lines;
    }
}
