package dev.aviary.node.system;

import static dev.aviary.node.system.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.aviary.coordinator.table.Pace;
import dev.aviary.node.TestNode;
import dev.aviary.shared.storage.FileEntry;
import dev.aviary.shared.storage.LocalFileStore;
import dev.aviary.worker.WorkerConfig;
import dev.aviary.worker.Workers;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Gives each test a new node, a JDBC connection to it, and an empty folder of files that DuckDB also reads. */
@Timeout(180)
abstract class SystemFixture {
    static final WorkerConfig AMPLE = new WorkerConfig(256 << 20, 512 << 20, 2);

    final GatedFiles files = new GatedFiles();

    @TempDir
    Path folder;

    Lake lake;
    Client aviary;

    private TestNode node;

    interface Event {
        void happen() throws Exception;
    }

    /** A path in the reference data beside the project. The test is skipped if it is absent. */
    static Path reference(String name) {
        Path path = Path.of(System.getProperty("aviary.root"))
                .resolveSibling("shared")
                .resolve(name);
        assumeTrue(Files.exists(path), "The reference data is absent: " + path);
        return path;
    }

    WorkerConfig workerConfig() {
        return AMPLE;
    }

    /** Most tests have finished writing their files when they ask about them. */
    Pace pace() {
        return Pace.DEFAULT.withStillness(Duration.ZERO);
    }

    @BeforeEach
    final void open() throws IOException, SQLException {
        lake = Lake.in(folder);
        startNode();
    }

    @AfterEach
    final void close() throws SQLException {
        stopNode();
        lake.close();
    }

    final void restart() throws Exception {
        restart(() -> {});
    }

    final void restart(Event whileDown) throws Exception {
        stopNode();
        try {
            whileDown.happen();
        } finally {
            startNode();
        }
    }

    final Client connect() throws SQLException {
        return new Client(node.connect());
    }

    final Workers workers() {
        return node.node().workers();
    }

    /** Makes the folder a table in both engines, with its columns inferred. */
    final void declare(String table) {
        createTable(table, "");
        lake.declareInDuckDb(table);
    }

    final void createTable(String table, String clauses) {
        aviary.run("CREATE EXTERNAL TABLE %s %s LOCATION '%s'".formatted(table, clauses, lake.root()));
    }

    final void awaitState(String view, String state) {
        eventually(() -> assertThat(aviary.status(view)).containsEntry("state", state));
    }

    final void assertFails(String sql, String cause) {
        assertThatThrownBy(() -> aviary.run(sql))
                .as(sql)
                .hasMessageContaining(cause)
                .hasMessageNotContaining("Internal error");
    }

    /** The Parquet files at or below a folder of the warehouse. */
    final List<String> warehouseFiles(String below) {
        return new LocalFileStore(node.dataFolder().warehouse())
                .list("", _ -> true).stream()
                        .map(FileEntry::path)
                        .filter(path -> path.startsWith(below) && path.endsWith(".parquet"))
                        .toList();
    }

    final Path inWarehouse(String path) {
        return node.dataFolder().warehouse().resolve(path);
    }

    private void startNode() throws SQLException {
        node = TestNode.start(folder, workerConfig(), pace(), files::storeOn);
        aviary = connect();
    }

    private void stopNode() throws SQLException {
        try {
            aviary.close();
        } finally {
            node.close();
        }
    }
}
