package dev.aviary.node.clients;

import static org.assertj.core.api.Assertions.assertThat;

import dev.aviary.node.TestNode;
import java.lang.reflect.Method;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import org.junit.jupiter.api.Test;

/** Logins, settings, and what a schema browser asks. */
class JdbcSessionTest extends JdbcFixture {
    @Test
    void aWrongLoginIsRefusedWithoutSayingWhichPartIsWrong() {
        assertFails(
                () -> DriverManager.getConnection(url(""), "admin", "wrong").close(), "Wrong user name or password");
        assertFails(
                () -> DriverManager.getConnection(url(""), "nobody", TestNode.PASSWORD)
                        .close(),
                "Wrong user name or password");
    }

    @Test
    void theUrlChoosesTheDatabaseAndSettings() throws SQLException {
        update("CREATE TABLE t (n INT)");
        try (Connection other = open("&database=" + database + "&USE_ANALYTICAL_VIEWS=false&TimeZone=Asia/Tokyo")) {
            assertThat(query(other, "SELECT count(*) FROM t")).containsExactly("0");
            assertThat(query(other, "SELECT CAST(TIMESTAMPTZ '2024-01-01 00:00:00+00' AS VARCHAR)"))
                    .containsExactly("2024-01-01 09:00:00+09");
            assertThat(query(other, "SET use_analytical_views = true; SHOW use_analytical_views"))
                    .containsExactly("true");
            assertThat(query(other, "RESET ALL; SHOW use_analytical_views")).containsExactly("false");
        }
        assertThat(query("SHOW TimeZone")).as("another session").containsExactly("UTC");
        assertFails(() -> open("&database=defualt").close(), "Did you mean \"default\"?");
        assertFails(() -> open("&refresh_restartability=7").close(), "true or false");
    }

    @Test
    void setChecksNamesAndValues() throws SQLException {
        assertThat(update("SET MAX_PARTITIONS_PER_REFRESH_INSERT = 5")).isZero();
        assertThat(query("SHOW ALL")).anyMatch(line -> line.startsWith("max_partitions_per_refresh_insert|5|"));
        assertRefused("SET use_analytic_views = false", "Did you mean \"use_analytical_views\"?");
        assertRefused("SET number_of_inserts_for_refresh = 0", "a whole number");
        assertRefused("USE nowhere", "does not exist");
    }

    @Test
    void aBrowserSeesDatabasesTablesAndColumns() throws SQLException {
        update("""
                CREATE TABLE sale_lines (id BIGINT, price DECIMAL(9,2));
                CREATE TABLE saleXlines (n INT);
                CREATE VIEW prices AS SELECT price FROM sale_lines;
                CREATE VIEW broken AS SELECT n FROM saleXlines;
                CREATE OR REPLACE TABLE saleXlines (m INT)""");
        DatabaseMetaData metadata = connection.getMetaData();
        assertThat(lines(metadata.getSchemas(null, database))).containsExactly(database + "|aviary");
        assertThat(lines(metadata.getTables("aviary", database, "SALE\\_%", null), "TABLE_NAME", "TABLE_TYPE"))
                .containsExactly("sale_lines|TABLE");
        assertThat(lines(metadata.getTables(null, database, null, new String[] {"VIEW"}), "TABLE_NAME"))
                .containsExactly("broken", "prices");
        assertThat(lines(
                        metadata.getColumns(null, database, "%", "%"),
                        "TABLE_NAME",
                        "COLUMN_NAME",
                        "TYPE_NAME",
                        "COLUMN_SIZE",
                        "DECIMAL_DIGITS"))
                .containsExactlyInAnyOrder(
                        "prices|price|DECIMAL|9|2",
                        "sale_lines|id|BIGINT|19|0",
                        "sale_lines|price|DECIMAL|9|2",
                        "saleXlines|m|INTEGER|10|0");
        assertThat(lines(metadata.getPrimaryKeys(null, database, "sale_lines"))).isEmpty();

        String fullName = "aviary." + database + ".sale_lines";
        update("INSERT INTO " + fullName + " VALUES (1, 2)");
        assertThat(query("SELECT id FROM " + fullName)).containsExactly("1");
    }

    @Test
    void everyQuestionAboutTheServerHasAnAnswer() throws Exception {
        DatabaseMetaData metadata = connection.getMetaData();
        assertThat(metadata.getDatabaseProductName()).isEqualTo("Aviary");
        assertThat(metadata.supportsTransactions()).isFalse();
        for (Method question : metadata.getClass().getDeclaredMethods()) {
            if (question.getParameterCount() == 0
                    && question.canAccess(metadata)
                    && question.invoke(metadata) instanceof ResultSet result) {
                lines(result);
            }
        }
    }

    private static String url(String properties) {
        return "jdbc:arrow-flight-sql://127.0.0.1:" + node.flightPort() + "/?useEncryption=false" + properties;
    }

    private static Connection open(String properties) throws SQLException {
        return DriverManager.getConnection(url(properties), "admin", TestNode.PASSWORD);
    }
}
