package dev.aviary.coordinator.sql;

import static dev.aviary.coordinator.sql.Statements.parse;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.aviary.coordinator.sql.Statement.IfExists;
import dev.aviary.shared.error.AviaryException;
import dev.aviary.shared.error.ErrorCode;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StatementsTest {
    @Test
    void externalTableTakesItsClausesInAnyOrder() {
        var table = (Statement.CreateExternalTable) parse("""
                \uFEFF-- events
                CREATE EXTERNAL TABLE IF NOT EXISTS default.events (event_id STRING, time TIMESTAMP, `a b` DECIMAL(8,2))
                location '/warehouse/it''s' TBLPROPERTIES ('Wait_For_Success' = 'true') STORED AS parquet
                PARTITIONED BY (year INT, month INT, day INT);;""");

        assertThat(table.name()).hasToString("default.events");
        assertThat(table.ifExists()).isEqualTo(IfExists.KEEP);
        assertThat(table.columns())
                .map(column -> column.name() + " " + column.type())
                .containsExactly("event_id VARCHAR", "time TIMESTAMP", "a b DECIMAL(8,2)");
        assertThat(table.partitionedBy()).map(column -> column.name().text()).containsExactly("year", "month", "day");
        assertThat(table.location()).isEqualTo("/warehouse/it's");
        assertThat(table.options()).isEqualTo(Map.of("wait_for_success", "true"));
    }

    @Test
    void analyticalViewKeepsItsQueryAsWritten() {
        var view = (Statement.CreateAnalyticalView) parse("""
                CREATE OR REPLACE MATERIALIZED VIEW v REFRESH EVERY 5 minutes PARTITIONED BY (year, month)
                STORED AS PARQUET AS (SELECT count(*), year, month FROM events GROUP BY 2, 3); -- done""");

        assertThat(view.ifExists()).isEqualTo(IfExists.REPLACE);
        assertThat(view.every()).isEqualTo(Duration.ofMinutes(5));
        assertThat(Name.texts(view.partitionedBy())).containsExactly("year", "month");
        assertThat(view.query().sql()).isEqualTo("(SELECT count(*), year, month FROM events GROUP BY 2, 3)");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            select 1;                                   | Query[query=select 1]
            EXPLAIN ANALYZE SELECT 1                    | Explain[query=SELECT 1, analyze=true]
            EXPLAIN (SELECT 1)                          | Explain[query=(SELECT 1), analyze=false]
            EXPLAIN VALUES (1)                          | Explain[query=VALUES (1), analyze=false]
            CREATE SCHEMA IF NOT EXISTS s               | CreateDatabase[name=s, ifNotExists=true]
            DROP DATABASE IF EXISTS "a""b" CASCADE      | DropDatabase[name=a"b, ifExists=true, cascade=true]
            USE default                                 | Use[database=default]
            USE database                                | Use[database=database]
            INSERT INTO t (a, b) VALUES (1, 2)          | Insert[table=t, columns=[a, b], query=VALUES (1, 2)]
            INSERT INTO d.t (SELECT 1)                  | Insert[table=d.t, columns=[], query=(SELECT 1)]
            CREATE VIEW v (a) AS WITH w AS (SELECT 1) x | CreateView[name=v, ifExists=FAIL, columns=[a], query=WITH w AS (SELECT 1) x]
            DROP TABLE t                                | Drop[kind=TABLE, name=t, ifExists=false]
            DROP MATERIALIZED VIEW IF EXISTS v          | Drop[kind=ANALYTICAL_VIEW, name=v, ifExists=true]
            REFRESH TABLE t                             | RefreshTable[table=t]
            REFRESH FULL ANALYTICAL VIEW v              | RefreshViews[view=v, full=true]
            REFRESH ALL ANALYTICAL VIEWS                | RefreshViews[view=null, full=false]
            SHOW SCHEMAS                                | ShowDatabases[]
            SHOW TABLES                                 | ShowTables[database=null]
            SHOW VIEWS IN d                             | ShowViews[database=d]
            SHOW ANALYTICAL VIEWS                       | ShowAnalyticalViews[]
            SHOW PARTITIONS t                           | ShowPartitions[table=t]
            SHOW COLUMNS FROM t                         | Describe[relation=t]
            SHOW ALL                                    | ShowSettings[setting=null]
            SHOW TIME ZONE                              | ShowSettings[setting=TimeZone]
            DESC TABLE d.t                              | Describe[relation=d.t]
            DESCRIBE SELECT 1                           | DescribeQuery[query=SELECT 1]
            SET use_analytical_views = false            | Set[setting=use_analytical_views, value=false]
            SET SESSION x TO -3                         | Set[setting=x, value=-3]
            SET TIME ZONE 'Asia/Tokyo'                  | Set[setting=TimeZone, value=Asia/Tokyo]
            SET x = DEFAULT                             | Reset[setting=x]
            RESET ALL                                   | Reset[setting=null]
            """)
    void parses(String sql, String expected) {
        String parsed = parse(sql).toString().replaceAll("QueryText\\[source=.*, start=(\\d+), end=(\\d+)]", "<$1:$2>");
        var range = java.util.regex.Pattern.compile("<(\\d+):(\\d+)>").matcher(parsed);
        assertThat(range.replaceAll(at -> sql.substring(Integer.parseInt(at.group(1)), Integer.parseInt(at.group(2)))))
                .isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            TEXT                        | VARCHAR
            character varying(20)       | VARCHAR
            INT8                        | BIGINT
            FLOAT                       | FLOAT
            FLOAT(53)                   | DOUBLE
            DOUBLE PRECISION            | DOUBLE
            DECIMAL                     | DECIMAL(18,3)
            NUMERIC(30)                 | DECIMAL(30,0)
            DATETIME                    | TIMESTAMP
            TIMESTAMP WITHOUT TIME ZONE | TIMESTAMP
            TIMESTAMP(3) WITH TIME ZONE | TIMESTAMP WITH TIME ZONE
            """)
    void knowsTheAliasesOfTypes(String written, String type) {
        var table = (Statement.CreateTable) parse("CREATE TABLE t (a " + written + ") PARTITIONED BY (a)");
        assertThat(table.columns().getFirst().type()).hasToString(type);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            UPDATE t SET a = 1                                  | NOT_SUPPORTED     | UPDATE is not
            BEGIN                                               | NOT_SUPPORTED     | BEGIN is not
            CREATE TABLE t (a INT PRIMARY KEY)                  | NOT_SUPPORTED     | PRIMARY KEY is not
            CREATE TABLE t (a INT, PRIMARY KEY (a))             | NOT_SUPPORTED     | PRIMARY KEY is not
            CREATE TABLE t (a INT NOT NULL)                     | NOT_SUPPORTED     | NOT NULL is not
            CREATE TABLE t (a INT DEFAULT 0)                    | NOT_SUPPORTED     | DEFAULT is not
            CREATE TABLE t (a INT) UNIQUE KEY (a)               | NOT_SUPPORTED     | UNIQUE KEY is not
            CREATE TABLE t (a INT[])                            | NOT_SUPPORTED     | LIST is not
            CREATE TEMP TABLE t (a INT)                         | NOT_SUPPORTED     | CREATE TEMP is not
            CREATE TABLE t (a INT) STORED AS kudu               | NOT_SUPPORTED     | STORED AS kudu
            INSERT OVERWRITE t VALUES (1)                       | NOT_SUPPORTED     | INSERT OVERWRITE is not
            INSERT INTO t PARTITION (p = 1) VALUES (1)          | NOT_SUPPORTED     | PARTITION is not
            SELCT 1                                             | SYNTAX_ERROR      | Did you mean "SELECT"?
            CREATE TABEL t (a INT)                              | SYNTAX_ERROR      | Did you mean "TABLE"?
            CREATE ANALITICAL VIEW v AS SELECT 1                | SYNTAX_ERROR      | Did you mean "ANALYTICAL"?
            SHOW ANALITICAL VIEWS                               | SYNTAX_ERROR      | Did you mean "ANALYTICAL" in place
            CREATE VIEW v AS SELEC 1                            | SYNTAX_ERROR      | expected a query. Did you mean "SELECT"?
            CREATE TABLE t (order INT)                          | SYNTAX_ERROR      | expected a name (a reserved word
            CREATE TABLE t (a INT                               | SYNTAX_ERROR      | a ")" is missing
            DROP TABLE                                          | SYNTAX_ERROR      | the end of the statement: expected a name
            SELECT 'a                                           | SYNTAX_ERROR      | string is never closed
            SELECT 1; SELECT 2                                  | SYNTAX_ERROR      | second statement
            ; -- nothing                                        | SYNTAX_ERROR      | empty
            CREATE TABLE t (a INTEGR)                           | NOT_FOUND         | Did you mean "INTEGER"?
            CREATE TABLE t (a DECIMAL(40,2))                    | INVALID_ARGUMENT  | precision
            CREATE TABLE t (a INT, A INT)                       | INVALID_STATEMENT | named twice
            CREATE EXTERNAL TABLE t (a INT)                     | INVALID_STATEMENT | LOCATION
            CREATE EXTERNAL TABLE t LOCATION 'a' LOCATION 'b'   | INVALID_STATEMENT | given twice
            CREATE OR REPLACE TABLE IF NOT EXISTS t (a INT)     | INVALID_STATEMENT | contradict
            """)
    void refuses(String sql, ErrorCode code, String message) {
        assertThatThrownBy(() -> parse(sql))
                .hasMessageContaining(message)
                .hasMessageContaining("at line 1, column")
                .isInstanceOfSatisfying(
                        AviaryException.class, e -> assertThat(e.code()).isEqualTo(code));
    }

    @Test
    void anErrorShowsItsLineWithACaret() {
        assertThatThrownBy(() -> parse("CREATE TABLE t (\n\ta INT,\n\tb STRNG\n)"))
                .hasMessage("""
                        Type "STRNG" does not exist. Did you mean "STRING"?
                        at line 3, column 4:
                         b STRNG
                           ^""");
    }

    @Test
    void splitsScriptsOutsideQuotesAndComments() {
        assertThat(Statements.split("SELECT ';' /* ; /* ; */ */;; -- a;\n SELECT \";\"; -- end"))
                .containsExactly("SELECT ';'", "SELECT \";\"");
        assertThat(Statements.isComplete("SELECT 1; -- done")).isTrue();
        assertThat(Statements.isComplete("SELECT 'a;")).isFalse();
        assertThat(Statements.isComplete("SELECT 1; /* ;")).isFalse();
    }
}
