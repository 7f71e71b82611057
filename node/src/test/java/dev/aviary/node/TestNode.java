package dev.aviary.node;

import dev.aviary.coordinator.session.Accounts;
import dev.aviary.coordinator.session.Settings;
import dev.aviary.coordinator.table.Pace;
import dev.aviary.shared.cluster.ClusterOfOne;
import dev.aviary.shared.storage.FileStore;
import dev.aviary.shared.storage.LocalFileStore;
import dev.aviary.worker.WorkerConfig;
import dev.aviary.worker.run.Thresholds;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Duration;
import java.util.function.Function;

/** A node in the test's own process, on free ports. Every message between its actors goes through the serializer. */
public final class TestNode implements AutoCloseable {
    public static final String PASSWORD = "test-password";

    private static final long CACHE_BYTES = 256L << 20;
    private static final long QUERY_BYTES = 512L << 20;
    private static final int THREADS = 2;

    /** A test has finished writing its files when it asks about them, so there is nothing to wait for. */
    private static final Pace NO_WAITING = Pace.DEFAULT.withStillness(Duration.ZERO);

    private final NodeConfig config;
    private final Function<Path, FileStore> storeOn;
    private Node node;

    private TestNode(NodeConfig config, Function<Path, FileStore> storeOn) {
        this.storeOn = storeOn;
        this.config = config;
        this.node = Node.start(config, storeOn);
    }

    /** @param folder the node keeps its state in {@code data} below it, and the rest is the test's to use */
    public static TestNode start(Path folder) {
        return start(folder, Thresholds.DEFAULT);
    }

    public static TestNode start(Path folder, Thresholds thresholds) {
        return start(folder, new WorkerConfig(CACHE_BYTES, QUERY_BYTES, THREADS, thresholds), NO_WAITING);
    }

    public static TestNode start(Path folder, WorkerConfig workers, Pace pace) {
        return start(folder, workers, pace, LocalFileStore::new);
    }

    /** @param storeOn makes the file store, given the warehouse folder */
    public static TestNode start(Path folder, WorkerConfig workers, Pace pace, Function<Path, FileStore> storeOn) {
        return new TestNode(
                new NodeConfig(
                        folder.resolve("data"),
                        NodeConfig.LOOPBACK,
                        0,
                        0,
                        PASSWORD,
                        Settings.DEFAULT,
                        workers,
                        pace,
                        ClusterOfOne.SERIALIZE_MESSAGES),
                storeOn);
    }

    public static String jdbcUrl(int port) {
        return "jdbc:arrow-flight-sql://" + NodeConfig.LOOPBACK + ":" + port + "?useEncryption=false";
    }

    /** A new session as admin, through the Flight SQL JDBC driver. */
    public Connection connect() throws SQLException {
        return DriverManager.getConnection(jdbcUrl(flightPort()), Accounts.ADMIN, PASSWORD);
    }

    /** Stops the node and starts another on its folder, with new ports. Earlier connections are dead. */
    public void restart() {
        node.close();
        node = Node.start(config, storeOn);
    }

    public Node node() {
        return node;
    }

    public int flightPort() {
        return node.flightPort();
    }

    public DataFolder dataFolder() {
        return new DataFolder(config.data());
    }

    @Override
    public void close() {
        node.close();
    }
}
