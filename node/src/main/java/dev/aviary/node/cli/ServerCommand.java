package dev.aviary.node.cli;

import dev.aviary.coordinator.session.Accounts;
import dev.aviary.node.Node;
import dev.aviary.node.NodeConfig;
import dev.aviary.shared.error.AviaryException;
import dev.aviary.shared.error.ErrorCode;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code aviary server}: runs a node until the process is told to stop. */
@Command(name = "server", description = "Run a server.", sortOptions = false)
@SuppressWarnings("NullAway.Init") // picocli fills the fields
final class ServerCommand implements Callable<Integer> {
    private static final int MAX_PORT = 65535;

    @Mixin
    NodeOptions options;

    @Option(
            names = "--bind",
            paramLabel = "HOST",
            defaultValue = "${env:AVIARY_BIND:-" + NodeConfig.LOOPBACK + "}",
            description = "The address to listen on (AVIARY_BIND; now ${DEFAULT-VALUE}).")
    String bind;

    @Option(
            names = "--port",
            paramLabel = "PORT",
            defaultValue = "${env:AVIARY_PORT:-32010}",
            description = "The Flight SQL port, or 0 for a free one (AVIARY_PORT; now ${DEFAULT-VALUE}).")
    int port;

    @Option(
            names = "--http-port",
            paramLabel = "PORT",
            defaultValue = "${env:AVIARY_HTTP_PORT:-32011}",
            description = "The HTTP port, or 0 for a free one (AVIARY_HTTP_PORT; now ${DEFAULT-VALUE}).")
    int httpPort;

    @Override
    public Integer call() throws InterruptedException {
        Node node = Node.start(options.config(bind, checked("--port", port), checked("--http-port", httpPort)));
        Runtime.getRuntime().addShutdownHook(new Thread(node::close, "shutdown"));
        if (options.folder().savedPassword() != null) {
            System.err.println("The password of " + Accounts.ADMIN + " is in "
                    + options.folder().passwordFile());
        }
        System.out.println("Aviary ready: " + node.flightAddress() + " " + node.httpAddress());
        node.warmUp();
        // Only a signal ends the process.
        Thread.currentThread().join();
        return 0;
    }

    private static int checked(String option, int port) {
        if (port < 0 || port > MAX_PORT) {
            throw new AviaryException(
                    ErrorCode.INVALID_ARGUMENT,
                    "%s takes a number from 0 to %d, not %d".formatted(option, MAX_PORT, port));
        }
        return port;
    }
}
