package dev.aviary.node;

import dev.aviary.coordinator.session.Accounts;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** {@code aviary server} as a JVM of its own, on free ports, which a test can kill as a crash would. */
public final class ServerProcess implements AutoCloseable {
    private static final Pattern READY =
            Pattern.compile("Aviary ready: (grpc://127\\.0\\.0\\.1:\\d+) (http://127\\.0\\.0\\.1:\\d+)");
    private static final long START_LIMIT_SECONDS = 120;

    private final Process process;
    private final DataFolder folder;
    private final Path log;
    private final URI flightAddress;
    private final URI httpAddress;

    private ServerProcess(Path data, String... options) throws IOException {
        folder = new DataFolder(data);
        log = Files.createTempFile(folder.path().getParent(), "server", ".log");
        ProcessBuilder command =
                AviaryProcess.command("server", "--data", data.toString(), "--port", "0", "--http-port", "0");
        command.command().addAll(List.of(options));
        process = command.redirectError(log.toFile()).start();
        String line = CompletableFuture.supplyAsync(
                        () -> process.inputReader().lines().findFirst().orElse("nothing"))
                .completeOnTimeout("nothing in time", START_LIMIT_SECONDS, TimeUnit.SECONDS)
                .join();
        Matcher ready = READY.matcher(line);
        if (!ready.matches()) {
            kill();
            throw new AssertionError("The server printed " + line + ". Its log:\n" + log());
        }
        flightAddress = URI.create(ready.group(1));
        httpAddress = URI.create(ready.group(2));
    }

    /** Returns once the server has printed its ready line. Its log goes beside the data folder. */
    public static ServerProcess start(Path data, String... options) throws IOException {
        return new ServerProcess(data, options);
    }

    /** A new session as admin, with the password that the server saved. */
    public Connection connect() throws SQLException {
        return DriverManager.getConnection(
                TestNode.jdbcUrl(flightAddress.getPort()), Accounts.ADMIN, folder.savedPassword());
    }

    public URI flightAddress() {
        return flightAddress;
    }

    public URI httpAddress() {
        return httpAddress;
    }

    public String log() throws IOException {
        return Files.readString(log);
    }

    /** Sends SIGTERM, and returns what else the server printed on standard output before it ended. */
    public List<String> stop() {
        process.toHandle().destroy();
        List<String> rest = process.inputReader().lines().toList();
        process.onExit().join();
        return rest;
    }

    /** Sends SIGKILL, and waits until the process is gone. */
    public void kill() {
        process.toHandle().destroyForcibly();
        process.onExit().join();
    }

    @Override
    public void close() {
        kill();
    }
}
