package dev.aviary.node.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.aviary.node.AviaryProcess;
import dev.aviary.node.AviaryProcess.Finished;
import dev.aviary.node.DataFolder;
import dev.aviary.node.ServerProcess;
import java.io.IOException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.Statement;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The commands as real processes. Each test tells a whole story, since a process takes seconds to start. */
class CommandLineTest {
    @TempDir
    Path root;

    @Test
    void aServerAnswersRefusesASecondAndStopsCleanly() throws Exception {
        Path data = root.resolve("data");
        try (ServerProcess server = ServerProcess.start(data, "--set", "timezone=Asia/Tokyo")) {
            assertThat(Stream.of("/health/live", "/health/ready", "/other").map(path -> status(server, path)))
                    .containsExactly(200, 200, 404);

            Finished second = aviary("", "server", "--data", data.toString(), "--port", "0", "--http-port", "0");
            assertThat(second.exitCode()).isEqualTo(1);
            assertThat(second.output()).isEmpty();
            assertThat(second.errors())
                    .contains("in use by another Aviary server, at " + server.flightAddress())
                    .doesNotContain("\tat ");

            Finished piped = aviary(
                    "SELECT TIMESTAMPTZ '2024-05-01 20:00:00+00' AS t;\nSELECT nothing;\nSELECT 2;",
                    "sql",
                    "--data",
                    data.toString(),
                    "--format",
                    "csv");
            assertThat(piped.exitCode()).isEqualTo(1);
            assertThat(piped.output()).isEqualTo("t\n2024-05-02 05:00:00+09\n");
            assertThat(piped.errors())
                    .contains("nothing", "line 2 of standard input")
                    .doesNotContain("\tat ");

            ProcessBuilder stranger =
                    AviaryProcess.command("sql", "--url", server.flightAddress().toString(), "-c", "SELECT 1");
            assertThat(AviaryProcess.run(stranger.directory(root.toFile()), "").errors())
                    .contains("set AVIARY_PASSWORD");

            assertThat(server.stop()).isEmpty();
            assertThat(server.log()).doesNotContain(" WARN ", " ERROR ");
            assertThat(new DataFolder(data).address()).isNull();
        }
    }

    @Test
    void aShellRunsItsOwnNodeOnTheFolderOfAKilledServer() throws Exception {
        Path data = root.resolve("data");
        try (ServerProcess server = ServerProcess.start(data);
                Connection connection = server.connect();
                Statement statement = connection.createStatement()) {
            statement.execute("CREATE TABLE t AS SELECT 'é' AS x");
        }
        Path script = Files.writeString(root.resolve("script.sql"), "\uFEFF-- saved on Windows\r\nSELECT x\r\nFROM t");
        ProcessBuilder shell = AviaryProcess.command("sql", "-f", script.toString(), "--format", "json");
        shell.environment().putAll(Map.of("AVIARY_DATA", data.toString(), "LC_ALL", "C"));
        assertThat(AviaryProcess.run(shell, ""))
                .extracting(Finished::exitCode, Finished::output)
                .containsExactly(0, "[\n{\"x\":\"é\"}\n]\n");
    }

    @Test
    void theDemoCanBeRunTwice() throws Exception {
        for (int run = 0; run < 2; run++) {
            Finished demo = aviary("", "demo", "--rows", "120000", "--data", root.toString());
            assertThat(demo.exitCode()).as(demo.errors()).isZero();
            assertThat(demo.output())
                    .containsPattern("daily │ +120 │ +0 │ +0 │ +120000 │")
                    .contains("view daily: used", "gives the same rows", "jdbc:arrow-flight-sql://")
                    .containsPattern("daily │ +1 │ +0 │ +120 │ +1000 │");
        }
    }

    @Test
    void aWrongCommandLineGetsAHint() throws Exception {
        Finished misspelt = aviary("", "sevrer");
        assertThat(misspelt.exitCode()).isEqualTo(2);
        assertThat(misspelt.errors()).contains("aviary server");
    }

    @Test
    void sizesHaveUnits() {
        assertThat(Stream.of("3k", "512m", "2GB", "1TiB").map(NodeOptions::bytes))
                .containsExactly(3L << 10, 512L << 20, 2L << 30, 1L << 40);
        assertThatThrownBy(() -> NodeOptions.bytes("8")).hasMessageContaining("such as 4g");
    }

    private static Finished aviary(String input, String... arguments) throws IOException, InterruptedException {
        return AviaryProcess.run(AviaryProcess.command(arguments), input);
    }

    private static int status(ServerProcess server, String path) {
        try (HttpClient client =
                HttpClient.newBuilder().proxy(HttpClient.Builder.NO_PROXY).build()) {
            HttpRequest request =
                    HttpRequest.newBuilder(server.httpAddress().resolve(path)).build();
            return client.sendAsync(request, HttpResponse.BodyHandlers.discarding())
                    .join()
                    .statusCode();
        }
    }
}
