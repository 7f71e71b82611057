package dev.aviary.node.slt;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.aviary.node.TestNode;
import java.nio.file.Path;
import java.sql.SQLException;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The cases mean something only if the runner can fail. */
class CaseRunnerTest {
    private static final String SET_UP = """
            statement ok
            CREATE TABLE t AS SELECT * FROM (VALUES ('a', 1), ('b', 2), ('b', NULL)) AS v (k, x)

            statement ok
            CREATE ANALYTICAL VIEW v REFRESH MANUAL AS SELECT k, sum(x) AS s FROM t GROUP BY k

            statement ok
            REFRESH ANALYTICAL VIEW v

            """;

    private static TestNode node;

    @BeforeAll
    static void start(@TempDir Path folder) {
        node = TestNode.start(folder);
    }

    @AfterAll
    static void stop() {
        node.close();
    }

    @Test
    void passesWhatHolds() throws SQLException {
        CaseRunner.run(node, "right.slt", SET_UP + """
                query TR rowsort via=v
                SELECT k, sum(x) / 3 FROM t GROUP BY k ORDER BY k
                ----
                b\t0.6666666667
                a\t0.3333333333

                statement error
                SELECT missing FROM t
                ----
                MISSING
                """);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            query I/SELECT sum(x) FROM t/----/4                       | should give
            query R/SELECT avg(x) FROM t/----/1.500001                | should give
            query T rowsort/SELECT k FROM t/----/a/b                  | should give
            query T rowsort/SELECT k FROM t/----/a/a/b                | should give
            query T nosort/SELECT k FROM t ORDER BY k/----/b/b/a      | should give
            query II/SELECT sum(x) FROM t/----/3                      | should give
            query I via=v/SELECT max(x) FROM t/----/2                 | should use the view v
            query I via=other/SELECT sum(x) FROM t/----/3             | should use the view other
            statement ok/SELECT missing FROM t                        | failed with
            statement error/SELECT 1/----/anything                    | should fail
            statement error/SELECT missing, 4242 FROM t/----/4242     | failed with
            """)
    void failsWhatDoesNot(String record, String complaint) {
        assertThatThrownBy(() -> CaseRunner.run(node, "wrong.slt", SET_UP + record.replace('/', '\n')))
                .isInstanceOf(AssertionError.class)
                .hasMessageStartingWith("wrong.slt:10\n")
                .hasMessageContaining(complaint);
    }
}
