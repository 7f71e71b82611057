package dev.aviary.node.cli;

import dev.aviary.coordinator.session.Accounts;
import dev.aviary.node.DataFolder;
import dev.aviary.node.Node;
import dev.aviary.node.NodeConfig;
import dev.aviary.node.shell.SqlClient;
import dev.aviary.shared.error.AviaryException;
import dev.aviary.shared.error.ErrorCode;
import java.net.URI;
import java.time.Duration;

/** Finds the server and the password for a command that is a client. */
final class Connector {
    /** How long another process may hold the folder, while it starts or stops, without saying where it listens. */
    private static final Duration MAX_WAIT = Duration.ofSeconds(60);

    private static final Duration RETRY_PAUSE = Duration.ofMillis(100);

    private final NodeOptions options;
    private final DataFolder folder;
    private final String user;

    Connector(NodeOptions options, String user) {
        // A client shows each error itself, so a node inside it logs only its own faults.
        System.setProperty("aviary.logLevel", "ERROR");
        this.options = options;
        this.folder = options.folder();
        this.user = user;
    }

    /** The folder's saved password is offered only to the folder's own server. */
    SqlClient toServer(URI address) {
        return SqlClient.connect(address, user, password(address.equals(folder.address())));
    }

    /** Uses the server that runs on the data folder, or else starts a node that lives as long as this process. */
    SqlClient toFolder() throws InterruptedException {
        NodeConfig config = options.config(NodeConfig.LOOPBACK, 0, 0);
        long deadline = System.nanoTime() + MAX_WAIT.toNanos();
        while (true) {
            try {
                Node node = Node.start(config);
                Runtime.getRuntime().addShutdownHook(new Thread(node::close, "shutdown"));
                return toServer(node.flightAddress());
            } catch (AviaryException e) {
                if (e.code() != ErrorCode.CONFLICT || System.nanoTime() - deadline > 0) {
                    throw e;
                }
            }
            URI address = folder.address();
            if (address != null) {
                return toServer(address);
            }
            Thread.sleep(RETRY_PAUSE);
        }
    }

    private String password(boolean ownServer) {
        String password = NodeOptions.variable("AVIARY_PASSWORD");
        if (password == null && ownServer && user.equalsIgnoreCase(Accounts.ADMIN)) {
            password = folder.savedPassword();
            if (password == null) {
                password = NodeOptions.variable("AVIARY_ADMIN_PASSWORD");
            }
        }
        return password == null ? ask() : password;
    }

    private String ask() {
        return Main.terminal()
                .map(console -> console.readPassword("Password for %s: ", user))
                .map(String::new)
                .orElseThrow(() -> new AviaryException(
                        ErrorCode.UNAUTHENTICATED, "The password of " + user + " is needed: set AVIARY_PASSWORD"));
    }
}
