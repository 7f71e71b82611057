package dev.aviary.node.shell;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.aviary.coordinator.session.Accounts;
import dev.aviary.node.TestNode;
import dev.aviary.shared.error.AviaryException;
import dev.aviary.shared.type.DataType;
import dev.aviary.shared.type.Field;
import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.io.StringReader;
import java.io.StringWriter;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ShellTest {
    private static final String AWKWARD =
            "SELECT * FROM (VALUES (1, '日本', 0.50), (200, 'a,\"b\"\nc\u001B', NULL), (3, '', -1.25)) AS v (n, s, d)";

    private static TestNode node;

    private final StringWriter results = new StringWriter();
    private final ByteArrayOutputStream messages = new ByteArrayOutputStream();
    private final Screen screen = new Screen(results, new PrintStream(messages, true, StandardCharsets.UTF_8), false);
    private final SqlClient client = SqlClient.connect(node.node().flightAddress(), Accounts.ADMIN, TestNode.PASSWORD);

    @BeforeAll
    static void start(@TempDir Path folder) {
        node = TestNode.start(folder);
    }

    @AfterAll
    static void stop() {
        node.close();
    }

    @AfterEach
    void disconnect() {
        client.close();
    }

    @Test
    void aTableAlignsWideCharactersAndSpellsOutControlCharacters() throws IOException {
        run(Format.TABLE, AWKWARD);
        assertThat(results.toString()).isEqualTo("""
                   n │ s            │     d
                ─────┼──────────────┼───────
                   1 │ 日本         │  0.50
                 200 │ a,"b"\\nc\\x1B │  NULL
                   3 │              │ -1.25
                """);
        assertThat(messages()).matches("3 rows \\([\\d.]+ m?s\\)\n");
    }

    @Test
    void csvTellsNullFromTheEmptyString() throws IOException {
        run(Format.CSV, AWKWARD);
        assertThat(results.toString()).isEqualTo("n,s,d\n1,日本,0.50\n200,\"a,\"\"b\"\"\nc\u001B\",\n3,\"\",-1.25\n");
        assertThat(messages()).isEmpty();
    }

    @Test
    void jsonKeepsTypesAndStaysValid() throws IOException {
        run(Format.JSON, """
                SELECT true AS b, CAST(-0.5 AS DECIMAL(2, 2)) AS d, CAST(0.1 AS FLOAT) AS f, CAST('nan' AS DOUBLE) AS nan,
                       DATE '2024-02-29' AS day, 'a"b' AS s, NULL AS n;
                SELECT 1 AS x WHERE false""");
        assertThat(results.toString()).isEqualTo("""
                [
                {"b":true,"d":-0.50,"f":0.1,"nan":"nan","day":"2024-02-29","s":"a\\"b","n":null}
                ]
                []
                """);
    }

    @Test
    void aLongTableIsWrittenBeforeItEnds() throws IOException {
        TableWriter table = new TableWriter(List.of(new Field("n", DataType.BIGINT)), results);
        for (int row = 0; row < TableWriter.PAGE_ROWS + 10; row++) {
            table.write(List.of(String.valueOf(row)));
        }
        assertThat(results.toString()).hasLineCount(TableWriter.PAGE_ROWS + 2);
        table.finish();
        assertThat(results.toString()).hasLineCount(TableWriter.PAGE_ROWS + 12).endsWith(" 1009\n");
    }

    @Test
    void rowsThatAreLeftOutAreAlwaysMentioned() throws IOException {
        new StatementRunner(client, screen, Format.CSV, 3).run(AWKWARD);
        assertThat(messages()).isEmpty();
        new StatementRunner(client, screen, Format.CSV, 2).run(AWKWARD);
        assertThat(messages()).startsWith("The first 2 rows only");
    }

    @Test
    void aScriptStopsAtItsFirstErrorAndSaysWhere() throws IOException {
        assertThat(run(Format.TABLE, """
                CREATE TABLE notes (note STRING); -- a comment; with a semicolon
                INSERT INTO notes VALUES ('one;
                two;'), ('three');

                SELECT count(*) AS n FROM notes; SELECT
                  nite FROM notes;
                DROP TABLE notes;""")).isFalse();
        assertThat(messages())
                .contains(
                        "OK (",
                        "2 rows written (",
                        "\"note\"",
                        "at line 2, column 3",
                        "starts on line 5 of script.sql");
        assertThat(run(Format.CSV, "SELECT * FROM notes")).isTrue();
    }

    @Test
    void aScriptInAnotherEncodingIsRefused() {
        for (Charset charset :
                List.of(StandardCharsets.ISO_8859_1, StandardCharsets.UTF_16, StandardCharsets.UTF_16LE)) {
            byte[] bytes =
                    (charset.equals(StandardCharsets.ISO_8859_1) ? "SELECT 'é';" : "SELECT 1;").getBytes(charset);
            BufferedReader text = new BufferedReader(
                    new InputStreamReader(new ByteArrayInputStream(bytes), StandardCharsets.UTF_8.newDecoder()));
            assertThatThrownBy(() -> new Script(text, "script.sql").run(runner(Format.CSV)))
                    .hasMessageContaining("script.sql is not UTF-8");
        }
    }

    @Test
    void aCancelEndsOneStatementAndNotTheSession() throws IOException {
        // A result larger than the connection's buffers is still on its way when the cancel comes.
        run(
                Format.CSV,
                "CREATE TABLE big AS SELECT '" + "x".repeat(1000) + "' AS x;"
                        + "INSERT INTO big SELECT * FROM big UNION ALL SELECT * FROM big;".repeat(10));
        assertThatThrownBy(() -> client.run("SELECT * FROM big", result -> {
                    client.cancel();
                    return Stream.generate(result::next)
                            .takeWhile(Objects::nonNull)
                            .count();
                }))
                .hasMessage("The statement was cancelled");
        assertThat(run(Format.CSV, "DROP TABLE big")).isTrue();
    }

    @Test
    void aWrongPasswordIsSaidPlainly() {
        assertThatThrownBy(() -> SqlClient.connect(node.node().flightAddress(), Accounts.ADMIN, "wrong"))
                .isInstanceOf(AviaryException.class)
                .hasMessageContaining("password")
                .hasMessageNotContaining("No answer");
    }

    private boolean run(Format format, String script) throws IOException {
        return new Script(new BufferedReader(new StringReader(script)), "script.sql").run(runner(format));
    }

    private StatementRunner runner(Format format) {
        return new StatementRunner(client, screen, format, Long.MAX_VALUE);
    }

    private String messages() {
        return messages.toString(StandardCharsets.UTF_8);
    }
}
