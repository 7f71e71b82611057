package dev.aviary.loadtests.harness;

import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** {@code aviary server} as a process of its own, with a connection through the Flight SQL JDBC driver. */
public final class AviaryServer implements AutoCloseable {
    private static final Pattern READY = Pattern.compile("Aviary ready: grpc://(\\S+) .*");
    private static final Pattern PEAK = Pattern.compile("VmHWM:\\s*(\\d+) kB");
    private static final String PASSWORD = UUID.randomUUID().toString();
    private static final Duration STOP_TIME = Duration.ofSeconds(30);

    private final Process process;
    private final Thread stopOnExit;
    private final Database database;

    private AviaryServer(Process process, Thread stopOnExit, Database database) {
        this.process = process;
        this.stopOnExit = stopOnExit;
        this.database = database;
    }

    /** Starts a server on free ports and waits until it is ready. Its log goes to a file beside the data folder. */
    public static AviaryServer start(Path data, String... options) throws IOException {
        List<String> command = new ArrayList<>(List.of(
                System.getProperty("aviary.launcher"),
                "server",
                "--data",
                data.toString(),
                "--port",
                "0",
                "--http-port",
                "0"));
        command.addAll(List.of(options));
        Path log = data.resolveSibling(data.getFileName() + ".log");
        ProcessBuilder builder = new ProcessBuilder(command).redirectError(log.toFile());
        builder.environment().put("AVIARY_ADMIN_PASSWORD", PASSWORD);
        Process process = builder.start();
        Thread stopOnExit = new Thread(process::destroyForcibly);
        Runtime.getRuntime().addShutdownHook(stopOnExit);

        BufferedReader output = process.inputReader();
        Matcher ready = READY.matcher(String.valueOf(output.readLine()));
        if (!ready.matches()) {
            throw new BenchmarkFailure("The server did not start:\n" + Files.readString(log));
        }
        Database database = Database.connect(
                "Aviary",
                "jdbc:arrow-flight-sql://" + ready.group(1),
                Map.of("user", "admin", "password", PASSWORD, "useEncryption", "false"));
        return new AviaryServer(process, stopOnExit, database);
    }

    public Database database() {
        return database;
    }

    /** The most memory that the process has held so far, or null where the system does not tell. */
    public @Nullable Long peakResidentBytes() throws IOException {
        Path status = Path.of("/proc", String.valueOf(process.pid()), "status");
        Matcher peak = PEAK.matcher(Files.exists(status) ? Files.readString(status) : "");
        return peak.find() ? Long.valueOf(Long.parseLong(peak.group(1)) << 10) : null;
    }

    @Override
    public void close() {
        try {
            database.close();
        } finally {
            process.destroy();
            process.onExit()
                    .completeOnTimeout(process, STOP_TIME.toSeconds(), TimeUnit.SECONDS)
                    .join();
            process.destroyForcibly();
            Runtime.getRuntime().removeShutdownHook(stopOnExit);
        }
    }
}
