package dev.aviary.node.cli;

import dev.aviary.coordinator.session.Accounts;
import dev.aviary.node.shell.Format;
import dev.aviary.node.shell.Prompt;
import dev.aviary.node.shell.Screen;
import dev.aviary.node.shell.Script;
import dev.aviary.node.shell.SqlClient;
import dev.aviary.node.shell.StatementRunner;
import dev.aviary.shared.type.ValueText;
import java.io.BufferedReader;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.StringReader;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** {@code aviary sql}: chooses the server, the source of statements and the format. */
@Command(
        name = "sql",
        description = "Run SQL at a prompt, or from an argument, a file or standard input.",
        sortOptions = false)
@SuppressWarnings("NullAway.Init") // picocli fills the fields
final class SqlCommand implements Callable<Integer> {
    /** More than anyone reads at a prompt. */
    private static final long PROMPT_MAX_ROWS = 1000;

    @Spec
    CommandSpec spec;

    @Option(
            names = "--url",
            paramLabel = "grpc://HOST:PORT",
            description =
                    "The server. Without it: the one that runs on the data folder, or else a node inside this process.")
    @Nullable
    String url;

    @Option(
            names = "--user",
            paramLabel = "NAME",
            defaultValue = "${env:AVIARY_USER:-" + Accounts.ADMIN + "}",
            description =
                    "Who logs in (AVIARY_USER; now ${DEFAULT-VALUE}). The password comes from AVIARY_PASSWORD, the data folder or a prompt.")
    String user;

    @Option(
            names = {"-c", "--command"},
            paramLabel = "SQL",
            description = "Run these statements.")
    @Nullable
    String command;

    @Option(
            names = {"-f", "--file"},
            paramLabel = "FILE",
            description = "Run the statements in a UTF-8 file.")
    @Nullable
    Path file;

    @Option(
            names = "--format",
            paramLabel = "table|csv|json",
            defaultValue = "table",
            description = "How results are written.")
    Format format;

    @Option(
            names = "--max-rows",
            paramLabel = "N",
            description = "Show only a result's first rows; 0 shows all (by default " + PROMPT_MAX_ROWS
                    + " at the prompt, else all).")
    @Nullable
    Long maxRows;

    @Mixin
    NodeOptions options;

    @Override
    public Integer call() throws IOException, InterruptedException {
        refuseTogether("--url", "--data");
        refuseTogether("-c", "-f");
        if (maxRows != null && maxRows < 0) {
            throw new ParameterException(spec.commandLine(), "--max-rows cannot be negative");
        }
        Screen screen = Main.screen();
        if (command == null && file == null && screen.terminal()) {
            try (SqlClient client = connect()) {
                new Prompt(client, runner(client, screen, PROMPT_MAX_ROWS), screen)
                        .run(url == null ? options.folder().path().toString() : url);
                return 0;
            }
        }
        try (BufferedReader text = open();
                SqlClient client = connect()) {
            Script script = new Script(
                    text, command != null ? "the command" : file != null ? file.toString() : "standard input");
            return script.run(runner(client, screen, 0)) ? 0 : Main.FAILED;
        }
    }

    private StatementRunner runner(SqlClient client, Screen screen, long defaultMaxRows) {
        long limit = Objects.requireNonNullElse(maxRows, defaultMaxRows);
        return new StatementRunner(client, screen, format, limit == 0 ? Long.MAX_VALUE : limit);
    }

    private SqlClient connect() throws InterruptedException {
        Connector connector = new Connector(options, user);
        return url == null ? connector.toFolder() : connector.toServer(address(url));
    }

    private URI address(String text) {
        if (!text.matches("(grpc(\\+tcp)?://)?([\\w.-]+|\\[[\\p{XDigit}:]+]):\\d{1,5}/?")) {
            throw new ParameterException(
                    spec.commandLine(), "--url takes grpc://HOST:PORT, not " + ValueText.quote(text));
        }
        return URI.create("grpc://" + text.replaceAll("^.*://|/$", ""));
    }

    private BufferedReader open() throws IOException {
        if (command != null) {
            return new BufferedReader(new StringReader(command));
        }
        InputStream bytes =
                file == null || file.toString().equals("-") ? System.in : new FileInputStream(file.toFile());
        // A decoder of its own reports bad bytes, where a charset would replace them in silence.
        return new BufferedReader(new InputStreamReader(bytes, StandardCharsets.UTF_8.newDecoder()));
    }

    private void refuseTogether(String one, String other) {
        if (spec.commandLine().getParseResult().hasMatchedOption(one)
                && spec.commandLine().getParseResult().hasMatchedOption(other)) {
            throw new ParameterException(spec.commandLine(), "Give " + one + " or " + other + ", not both");
        }
    }
}
