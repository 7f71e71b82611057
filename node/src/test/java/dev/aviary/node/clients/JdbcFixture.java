package dev.aviary.node.clients;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.aviary.node.TestNode;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.concurrent.atomic.AtomicInteger;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** One node for each test class, and for each test a connection to an empty database. */
@Timeout(60)
abstract class JdbcFixture {
    private static final AtomicInteger DATABASES = new AtomicInteger();

    static TestNode node;

    final String database = "test" + DATABASES.incrementAndGet();
    Connection connection;

    @BeforeAll
    static void startNode(@TempDir Path folder) {
        node = TestNode.start(folder);
    }

    @AfterAll
    static void stopNode() {
        node.close();
    }

    @BeforeEach
    void connect() throws SQLException {
        connection = node.connect();
        update("CREATE DATABASE " + database + "; USE " + database);
    }

    @AfterEach
    void disconnect() throws SQLException {
        connection.close();
    }

    long update(String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            return statement.executeLargeUpdate(sql);
        }
    }

    List<String> query(String sql) throws SQLException {
        return query(connection, sql);
    }

    static List<String> query(Connection connection, String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            return lines(statement.executeQuery(sql));
        }
    }

    /** Each row as its values with a bar between them: those of the named columns, or else of all. */
    static List<String> lines(ResultSet result, String... columns) throws SQLException {
        try (result) {
            List<String> lines = new ArrayList<>();
            while (result.next()) {
                StringJoiner line = new StringJoiner("|");
                int count = columns.length > 0
                        ? columns.length
                        : result.getMetaData().getColumnCount();
                for (int i = 0; i < count; i++) {
                    line.add(result.getString(columns.length > 0 ? result.findColumn(columns[i]) : i + 1));
                }
                lines.add(line.toString());
            }
            return lines;
        }
    }

    void assertRefused(String sql, String message) {
        assertFails(
                () -> {
                    try (Statement statement = connection.createStatement()) {
                        if (statement.execute(sql)) {
                            lines(statement.getResultSet());
                        }
                    }
                },
                message);
    }

    /** The driver wraps some failures without their message, and lets others through unwrapped. */
    static void assertFails(ThrowingCallable call, String message) {
        assertThatThrownBy(call).hasStackTraceContaining(message);
    }
}
