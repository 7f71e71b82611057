package dev.aviary.node.clients;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.math.BigDecimal;
import java.sql.Date;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Time;
import java.sql.Timestamp;
import java.sql.Types;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.Calendar;
import java.util.Collections;
import java.util.List;
import java.util.TimeZone;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Types, parameters and batches, through the JDBC driver. */
class JdbcValuesTest extends JdbcFixture {
    private record Sample(String type, int jdbcType, Object value) {}

    private static final List<Sample> SAMPLES = List.of(
            new Sample("BOOLEAN", Types.BOOLEAN, true),
            new Sample("TINYINT", Types.TINYINT, Byte.MIN_VALUE),
            new Sample("SMALLINT", Types.SMALLINT, Short.MIN_VALUE),
            new Sample("INTEGER", Types.INTEGER, Integer.MIN_VALUE),
            new Sample("BIGINT", Types.BIGINT, Long.MAX_VALUE),
            new Sample("DECIMAL(9,2)", Types.DECIMAL, new BigDecimal("-1.50")),
            new Sample("DECIMAL(38,1)", Types.DECIMAL, new BigDecimal("9".repeat(37) + ".9")),
            new Sample("FLOAT", Types.FLOAT, (double) 0.1f),
            new Sample("DOUBLE", Types.DOUBLE, 0.1),
            new Sample("VARCHAR", Types.VARCHAR, "naïve 🐦"),
            new Sample("BLOB", Types.VARBINARY, new byte[] {0, -1}),
            new Sample("DATE", Types.DATE, Date.valueOf(LocalDate.of(2024, 2, 29))),
            new Sample("TIME", Types.TIME, Time.valueOf(LocalTime.of(12, 34, 56))),
            new Sample(
                    "TIMESTAMP", Types.TIMESTAMP, Timestamp.valueOf(LocalDateTime.parse("2024-02-29T01:02:03.456"))));

    @Test
    void everyTypeGoesInAsAParameterAndComesBack() throws SQLException {
        update(IntStream.range(0, SAMPLES.size())
                .mapToObj(i -> "c" + i + " " + SAMPLES.get(i).type())
                .collect(Collectors.joining(", ", "CREATE TABLE t (", ")")));
        String marks = String.join(", ", Collections.nCopies(SAMPLES.size(), "?"));
        try (PreparedStatement insert = connection.prepareStatement("INSERT INTO t VALUES (" + marks + ")")) {
            for (boolean nulls : new boolean[] {false, true}) {
                for (int i = 0; i < SAMPLES.size(); i++) {
                    insert.setObject(i + 1, nulls ? null : SAMPLES.get(i).value());
                }
                assertThat(insert.executeUpdate()).isOne();
            }
        }
        try (Statement statement = connection.createStatement();
                ResultSet result = statement.executeQuery("SELECT * FROM t ORDER BY c0")) {
            ResultSetMetaData columns = result.getMetaData();
            assertThat(List.of(columns.getPrecision(6), columns.getScale(6))).containsExactly(9, 2);
            for (boolean nulls : new boolean[] {false, true}) {
                assertThat(result.next()).isTrue();
                for (int i = 0; i < SAMPLES.size(); i++) {
                    Sample sample = SAMPLES.get(i);
                    assertThat(columns.getColumnType(i + 1)).isEqualTo(sample.jdbcType());
                    assertThat(result.getObject(i + 1)).as(sample.type()).isEqualTo(nulls ? null : sample.value());
                }
            }
        }
    }

    @Test
    void instantsIntervalsAndBareNulls() throws SQLException {
        Calendar utc = Calendar.getInstance(TimeZone.getTimeZone(ZoneOffset.UTC));
        Timestamp instant = Timestamp.from(Instant.parse("2024-02-29T01:02:03.456Z"));
        update("SET TIME ZONE 'Asia/Tokyo'");
        try (PreparedStatement select =
                connection.prepareStatement("SELECT CAST(? AS TIMESTAMPTZ), CAST(? AS INTERVAL), NULL")) {
            select.setTimestamp(1, instant, utc);
            select.setString(2, "2 months 3 days 04:00:00");
            try (ResultSet result = select.executeQuery()) {
                assertThat(result.next()).isTrue();
                assertThat(result.getTimestamp(1, utc).toInstant()).isEqualTo(instant.toInstant());
                assertThat(result.getObject(1, Instant.class)).isEqualTo(instant.toInstant());
                assertThat(result.getObject(1, OffsetDateTime.class).toInstant())
                        .isEqualTo(instant.toInstant());
                assertThatThrownBy(() -> result.getObject(1))
                        .as("a fault of the driver")
                        .hasMessageContaining("not implemented");
                assertThat(result.getString(2)).isEqualTo("P2M3DT4H");
                assertThat(result.getObject(3)).isNull();
            }
        }
    }

    @Test
    void aBatchOfInsertsThatEachHaveManyRows() throws SQLException {
        int rows = 500;
        int columns = 10;
        int batch = 100;
        update("CREATE TABLE t (a INT, b INT, c INT, d INT, e INT, f INT, g INT, h INT, i INT, j INT)");
        String values = "(?, ?, ?, ?, ?, ?, ?, ?, ?, ?), ".repeat(rows) + "(0, 0, 0, 0, 0, 0, 0, 0, 0, 0)";
        try (PreparedStatement insert = connection.prepareStatement("INSERT INTO t VALUES " + values)) {
            for (int run = 0; run < batch; run++) {
                for (int parameter = 1; parameter <= rows * columns; parameter++) {
                    insert.setInt(parameter, run * rows * columns + parameter);
                }
                insert.addBatch();
            }
            insert.executeBatch();
        }
        assertThat(query("SELECT count(*), count(DISTINCT a), max(j), sum(j - a) FROM t"))
                .containsExactly("50100|50001|500000|450000");
    }

    @Test
    void aQueryIsRunAgainWithOtherParameters() throws SQLException {
        update("CREATE TABLE t (n INT, s STRING); INSERT INTO t VALUES (1, 'ab'), (2, 'ac'), (3, 'b')");
        try (PreparedStatement select =
                connection.prepareStatement("SELECT n FROM t WHERE n >= ? AND s LIKE ? ORDER BY n LIMIT ?")) {
            select.setInt(1, 1);
            select.setString(2, "a%");
            select.setInt(3, 5);
            assertThat(lines(select.executeQuery())).containsExactly("1", "2");
            select.setInt(3, 1);
            assertThat(lines(select.executeQuery())).containsExactly("1");
            select.setLong(1, 1L << 32);
            assertThat(lines(select.executeQuery())).isEmpty();
        }
        assertRefused("SELECT n FROM t WHERE n = ?", "has 1 parameter, and was given 0");
    }

    @Test
    void aBatchIsOneWriteOfAllItsRowsOrNone() throws SQLException {
        update("CREATE TABLE t (n INT, twice BIGINT, s STRING)");
        try (PreparedStatement insert = connection.prepareStatement("INSERT INTO t (n, twice) VALUES (?, ? * 2)")) {
            assertThat(insert.executeBatch()).containsExactly(0);
            for (int n = 1; n <= 10_000; n++) {
                addRow(insert, n, n);
            }
            assertThat(insert.executeBatch()).containsExactly(10_000);

            addRow(insert, 1, 1);
            addRow(insert, 1L << 32, 1);
            assertFails(insert::executeBatch, "INTEGER");
        }
        assertThat(query("SELECT count(*), sum(n), sum(twice), count(s) FROM t"))
                .containsExactly("10000|50005000|100010000|0");
        assertThat(query("SHOW PARTITIONS t")).singleElement().asString().startsWith("|1|10000|");
    }

    @Test
    void everyRunOfABatchThatQueriesSeesOneSnapshot() throws SQLException {
        update("CREATE TABLE t (n INT); INSERT INTO t VALUES (1), (2)");
        try (PreparedStatement copy = connection.prepareStatement("INSERT INTO t SELECT n + ? FROM t WHERE n >= ?")) {
            addRow(copy, 10, 1);
            addRow(copy, 20, 2);
            assertThat(copy.executeBatch()).containsExactly(3);
        }
        assertThat(query("SELECT n FROM t ORDER BY n")).containsExactly("1", "2", "11", "12", "22");
    }

    private static void addRow(PreparedStatement statement, long first, long second) throws SQLException {
        statement.setLong(1, first);
        statement.setLong(2, second);
        statement.addBatch();
    }
}
