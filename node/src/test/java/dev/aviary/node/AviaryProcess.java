package dev.aviary.node;

import dev.aviary.node.cli.Main;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.lang.management.ManagementFactory;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** The command line as a JVM of its own, on the tests' class path, with none of the caller's {@code AVIARY_*} variables. */
public final class AviaryProcess {
    private static final Duration LIMIT = Duration.ofMinutes(3);

    /** What a command left behind. */
    public record Finished(int exitCode, String output, String errors) {}

    private AviaryProcess() {}

    public static ProcessBuilder command(String... arguments) {
        return command(Main.class, arguments);
    }

    /** The same JVM with another entry point. */
    public static ProcessBuilder command(Class<?> main, String... arguments) {
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        ManagementFactory.getRuntimeMXBean().getInputArguments().stream()
                .filter(flag -> flag.startsWith("--"))
                .forEach(command::add);
        // These processes are short-lived, so the quick compiler serves them best.
        command.addAll(List.of(
                "-Xmx768m",
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-cp",
                System.getProperty("java.class.path"),
                main.getName()));
        command.addAll(List.of(arguments));
        ProcessBuilder builder = new ProcessBuilder(command);
        builder.environment().keySet().removeIf(name -> name.startsWith("AVIARY_"));
        return builder;
    }

    /** Runs a command to its end, with some text as its standard input. */
    public static Finished run(ProcessBuilder command, String input) throws IOException, InterruptedException {
        Process process = command.start();
        try (ExecutorService readers = Executors.newVirtualThreadPerTaskExecutor()) {
            CompletableFuture<String> output =
                    CompletableFuture.supplyAsync(() -> text(process.getInputStream()), readers);
            CompletableFuture<String> errors =
                    CompletableFuture.supplyAsync(() -> text(process.getErrorStream()), readers);
            try (Writer writer = process.outputWriter(StandardCharsets.UTF_8)) {
                writer.write(input);
            }
            if (!process.waitFor(LIMIT)) {
                process.toHandle().destroyForcibly();
                throw new AssertionError("The command did not end. Its errors:\n" + errors.join());
            }
            return new Finished(process.exitValue(), output.join(), errors.join());
        }
    }

    private static String text(InputStream stream) {
        try {
            return new String(stream.readAllBytes(), StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
