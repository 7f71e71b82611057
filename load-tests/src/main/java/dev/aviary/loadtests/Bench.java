package dev.aviary.loadtests;

import dev.aviary.loadtests.events.EventsSuite;
import dev.aviary.loadtests.harness.BenchmarkFailure;
import java.util.logging.Level;
import java.util.logging.Logger;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ScopeType;

/** The entry point. Each suite is a subcommand. */
@Command(
        name = "aviary bench",
        description =
                "Runs Aviary and its peer by turns, checks that their answers agree, and prints medians and ratios.",
        synopsisSubcommandLabel = "SUITE",
        commandListHeading = "Suites:%n",
        subcommands = EventsSuite.class)
public final class Bench {
    @CommandLine.Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = ScopeType.INHERIT,
            description = "Show this help.")
    boolean help;

    private Bench() {}

    public static void main(String[] arguments) {
        // The JDBC driver tells of its allocator otherwise.
        Logger.getLogger("").setLevel(Level.WARNING);
        System.exit(new CommandLine(new Bench())
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setExecutionExceptionHandler((failure, command, _) -> {
                    if (!(failure instanceof BenchmarkFailure)) {
                        throw failure;
                    }
                    command.getErr().println("Error: " + failure.getMessage());
                    return 1;
                })
                .execute(arguments));
    }
}
