package dev.aviary.node.clients;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Each kind of statement, through the JDBC driver. */
class JdbcStatementTest extends JdbcFixture {
    @Test
    void databasesComeAndGo() throws SQLException {
        assertThat(update("CREATE SCHEMA Shop")).isZero();
        assertRefused("CREATE DATABASE shop", "already exists");
        update("CREATE DATABASE IF NOT EXISTS SHOP; USE shop; CREATE TABLE t (n INT)");
        assertThat(query("SHOW DATABASES")).contains("default", "Shop");
        assertRefused("DROP DATABASE shop", "CASCADE");
        update("DROP DATABASE shop CASCADE; DROP DATABASE IF EXISTS shop");
        assertRefused("DROP DATABASE shop", "does not exist");
        assertThat(query("SELECT current_database()")).containsExactly("default");
    }

    @Test
    void aPartitionedTableIsWrittenListedAndDescribed() throws SQLException {
        update("CREATE TABLE t (label STRING) PARTITIONED BY (day INT)");
        assertThat(update("INSERT INTO t VALUES ('a', 10), ('b', 9), ('c', 10), ('d', NULL)"))
                .isEqualTo(4);
        assertThat(update("INSERT INTO t (day) SELECT day FROM t WHERE day = 9"))
                .isOne();
        assertThat(update("INSERT INTO t SELECT * FROM t WHERE day = 0")).isZero();
        assertThat(query("SHOW PARTITIONS t"))
                .map(line -> line.substring(0, line.lastIndexOf('|')))
                .containsExactly("day=9|2|2", "day=10|1|2", "day=NULL|1|1");
        assertThat(query("DESCRIBE t")).containsExactly("label|VARCHAR|false", "day|INTEGER|true");
        assertThat(query("DESCRIBE SELECT count(*) AS n FROM t")).containsExactly("n|BIGINT|false");
    }

    @Test
    void createTableAsKeepsOrReplaces() throws SQLException {
        assertThat(update("CREATE TABLE t PARTITIONED BY (p) AS SELECT 1 AS p, 2 AS n, NULL AS nothing"))
                .isOne();
        assertThat(query("DESCRIBE t")).contains("nothing|INTEGER|false");
        assertRefused("CREATE TABLE t AS SELECT 3 AS n", "already exists");
        assertThat(update("CREATE TABLE IF NOT EXISTS t AS SELECT 3 AS n")).isZero();
        update("CREATE OR REPLACE TABLE t AS SELECT n + 10 AS n FROM t");
        assertRefused("CREATE OR REPLACE TABLE t AS SELECT CAST(n * 100 AS TINYINT) AS n FROM t", "TINYINT");
        assertThat(query("SELECT * FROM t")).containsExactly("12");
    }

    @Test
    void aTableThatCannotBeIsRefused() throws SQLException {
        assertRefused("CREATE TABLE t (n INT) PARTITIONED BY (n)", "needs a column");
        assertRefused("CREATE TABLE t (n INT, region STRING) PARTITIONED BY (regoin)", "Did you mean \"region\"?");
        assertRefused("CREATE TABLE t (n INT, p INT) PARTITIONED BY (p DATE)", "cannot also be DATE");
        assertRefused("CREATE TABLE t PARTITIONED BY (p INT) AS SELECT 1 AS n", "no column \"p\"");
        assertRefused("CREATE TABLE t AS SELECT 1 AS n, 2 AS N", "two columns");
        assertRefused("CREATE TABLE t (n INT) WITH (time_to_live = '1')", "time_to_live");
        assertThat(query("SHOW TABLES")).isEmpty();
    }

    @Test
    void eachKindIsListedAndDroppedAsItself(@TempDir Path folder) throws SQLException {
        update("""
                CREATE TABLE own (n INT) WITH (replication_num = '3');
                CREATE EXTERNAL TABLE lake (n INT) LOCATION '%s';
                CREATE VIEW plain (m) AS SELECT n FROM own;
                CREATE ANALYTICAL VIEW summary AS SELECT count(*) AS c FROM own""".formatted(folder));
        assertThat(query("SHOW TABLES"))
                .containsExactly(
                        "lake|EXTERNAL TABLE|" + folder,
                        "own|TABLE|null",
                        "plain|VIEW|null",
                        "summary|ANALYTICAL VIEW|null");
        assertThat(query("SHOW VIEWS")).hasSize(2).contains("plain|VIEW|SELECT n FROM own");
        assertThat(query("DESCRIBE plain")).containsExactly("m|INTEGER|false");

        assertRefused("INSERT INTO lake VALUES (1)", "external table");
        assertRefused("INSERT INTO plain VALUES (1)", "is a view");
        assertRefused("DROP TABLE plain", "use DROP VIEW");
        assertRefused("DROP VIEW IF EXISTS summary", "use DROP ANALYTICAL VIEW");
        assertRefused("DROP ANALYTICAL VIEW own", "use DROP TABLE");
        assertRefused("CREATE OR REPLACE VIEW own AS SELECT 1", "already exists");

        update("REFRESH TABLE lake; DROP TABLE lake; DROP VIEW plain; DROP ANALYTICAL VIEW summary; DROP TABLE own");
        update("DROP TABLE IF EXISTS own; DROP VIEW IF EXISTS nowhere.plain");
        assertThat(query("SHOW TABLES")).isEmpty();
    }

    @Test
    void preparingRunsNothing() throws SQLException {
        update("CREATE TABLE t (n INT)");
        for (String sql : List.of("INSERT INTO t VALUES (1)", "DROP TABLE t", "CREATE TABLE u AS SELECT 1 AS n")) {
            connection.prepareStatement(sql).close();
        }
        assertThat(query("SHOW TABLES")).hasSize(1);
        assertThat(query("SELECT * FROM t")).isEmpty();
        assertFails(() -> connection.prepareStatement("SELECT m FROM t").close(), "line 1, column 8");
    }

    @Test
    void aPreparedStatementFollowsItsTable() throws SQLException {
        update("CREATE TABLE t AS SELECT 1 AS n");
        try (PreparedStatement all = connection.prepareStatement("SELECT * FROM t")) {
            assertThat(lines(all.executeQuery())).containsExactly("1");
            update("CREATE OR REPLACE TABLE t AS SELECT 'a' AS s, 2 AS n");
            assertThat(lines(all.executeQuery())).containsExactly("a|2");
            update("DROP TABLE t");
            assertFails(all::executeQuery, "no table or view");
        }
    }

    @Test
    void aRefreshRunsOnceHoweverItIsCalled() throws SQLException {
        update("""
                CREATE TABLE t (n INT) PARTITIONED BY (p INT);
                CREATE ANALYTICAL VIEW v REFRESH MANUAL AS SELECT p, sum(n) AS s FROM t GROUP BY p""");
        String insert = "INSERT INTO t VALUES (1, 1)";
        String refresh = "REFRESH ANALYTICAL VIEW v";
        try (Statement statement = connection.createStatement();
                PreparedStatement prepared = connection.prepareStatement(refresh)) {
            // A second run would have found nothing left to do.
            update(insert);
            assertThat(lines(statement.executeQuery(refresh), "partitions_refreshed"))
                    .containsExactly("1");
            update(insert);
            assertThat(prepared.execute()).isTrue();
            assertThat(lines(prepared.getResultSet(), "partitions_refreshed")).containsExactly("1");

            update(insert);
            statement.executeUpdate(refresh);
            assertThat(lines(prepared.executeQuery(), "partitions_refreshed")).containsExactly("0");
            update(insert);
            prepared.executeUpdate();
            assertThat(lines(prepared.executeQuery(), "partitions_refreshed")).containsExactly("0");
        }
    }

    @Test
    void explainGivesARowForEachLine() throws SQLException {
        update("CREATE TABLE t AS SELECT 1 AS n");
        for (String explain : List.of("EXPLAIN", "EXPLAIN ANALYZE")) {
            assertThat(query(explain + " SELECT n, count(*) FROM t GROUP BY n"))
                    .hasSizeGreaterThan(1)
                    .noneMatch(line -> line.contains("\n"));
        }
    }

    @Test
    void aScriptStopsAtItsFirstError() throws SQLException {
        assertRefused("CREATE TABLE t (n INT); DORP TABLE t", "Statement 2 of 2");
        assertThat(query("SHOW TABLES")).isEmpty();
        assertRefused(
                "CREATE TABLE t AS SELECT 'x' AS s; SELECT CAST(s AS INT) FROM t; DROP TABLE t", "Statement 2 of 3");
        assertThat(query("SELECT * FROM t;;")).containsExactly("x");
    }
}
