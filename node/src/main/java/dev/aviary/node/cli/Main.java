package dev.aviary.node.cli;

import dev.aviary.node.shell.Screen;
import dev.aviary.shared.error.AviaryException;
import java.io.BufferedWriter;
import java.io.Console;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Objects;
import java.util.Optional;
import org.slf4j.LoggerFactory;
import org.slf4j.bridge.SLF4JBridgeHandler;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.UnmatchedArgumentException;

/** The entry point. It exits with 0 on success, 1 on an error, and 2 if the command line itself is wrong. */
@Command(
        name = "aviary",
        description = "A SQL cluster that makes dashboards over partitioned Parquet instant, and never stale.",
        subcommands = {DemoCommand.class, ServerCommand.class, SqlCommand.class},
        synopsisSubcommandLabel = "COMMAND",
        footer = {
            "  test    Run the format and static checks, and every test.",
            "  bench   Measure Aviary beside a peer."
        })
public final class Main {
    static final int FAILED = 1;

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = ScopeType.INHERIT,
            description = "Show this help.")
    boolean help;

    @Option(
            names = {"-V", "--version"},
            versionHelp = true,
            description = "Show the version.")
    boolean version;

    private Main() {}

    public static void main(String[] arguments) {
        // Results are UTF-8 whatever the locale says, and so are the messages that quote them.
        System.setErr(new PrintStream(new FileOutputStream(FileDescriptor.err), true, StandardCharsets.UTF_8));
        SLF4JBridgeHandler.removeHandlersForRootLogger();
        SLF4JBridgeHandler.install();
        CommandLine commandLine = new CommandLine(new Main())
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setExpandAtFiles(false)
                .setParameterExceptionHandler((mistake, _) -> explain(mistake))
                .setExecutionExceptionHandler((failure, _, _) -> report(failure));
        commandLine.getCommandSpec().version("Aviary " + Main.class.getPackage().getImplementationVersion());
        System.exit(commandLine.execute(arguments.length == 0 ? new String[] {"--help"} : arguments));
    }

    /** Unlike {@code System.out}, it fails when its reader has gone. */
    static Screen screen() {
        return new Screen(
                new BufferedWriter(
                        new OutputStreamWriter(new FileOutputStream(FileDescriptor.out), StandardCharsets.UTF_8)),
                System.err,
                terminal().isPresent());
    }

    /** Present if standard input and output are both a terminal. */
    static Optional<Console> terminal() {
        return Optional.ofNullable(System.console()).filter(Console::isTerminal);
    }

    private static int explain(ParameterException mistake) {
        CommandLine command = mistake.getCommandLine();
        System.err.println("Error: " + String.valueOf(mistake.getMessage()).replaceFirst("^Error: ", ""));
        UnmatchedArgumentException.printSuggestions(mistake, System.err);
        System.err.println("See: " + command.getCommandSpec().qualifiedName() + " --help");
        return CommandLine.ExitCode.USAGE;
    }

    private static int report(Exception failure) {
        String message = switch (failure) {
            case UncheckedIOException unchecked ->
                Objects.requireNonNull(unchecked.getCause()).getMessage();
            case IOException checked -> checked.getMessage();
            default -> AviaryException.from(failure).getMessage();
        };
        // A reader such as head has had all that it wants.
        if (!"Broken pipe".equals(message)) {
            System.err.println("Error: " + message);
        }
        LoggerFactory.getLogger(Main.class).debug("The command failed", failure);
        return FAILED;
    }
}
