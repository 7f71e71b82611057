package dev.aviary.coordinator.catalog;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.aviary.shared.catalog.Catalog;
import dev.aviary.shared.catalog.Change;
import dev.aviary.shared.catalog.DataFile;
import dev.aviary.shared.catalog.NewFile;
import dev.aviary.shared.catalog.QualifiedName;
import dev.aviary.shared.catalog.Snapshots;
import dev.aviary.shared.catalog.TableColumn;
import dev.aviary.shared.error.AviaryException;
import dev.aviary.shared.storage.LocalFileStore;
import dev.aviary.shared.type.DataType;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.apache.pekko.actor.typed.Props;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CatalogServiceTest {
    private static final QualifiedName TABLE = new QualifiedName("default", "t");
    private static final String FREQUENT_SNAPSHOTS = "aviary.catalog { events-per-snapshot = 5, snapshots-kept = 1 }";

    @TempDir
    Path folder;

    @Test
    void concurrentCommitsAreEachDoneOrRefusedAndSurviveARestart() {
        Path data = folder.resolve("odd ?name% é");
        Catalog before;
        try (TestCatalog catalog = TestCatalog.start(data)) {
            List<CompletableFuture<Catalog>> commits = IntStream.range(0, 200)
                    .mapToObj(i -> catalog.service()
                            .commits()
                            .commit(List.of(new Change.CreateDatabase("d" + i / 2)))
                            .toCompletableFuture())
                    .toList();
            List<String> outcomes = commits.stream()
                    .map(commit -> commit.handle((_, failure) -> failure == null
                                    ? "done"
                                    : AviaryException.from(failure).code().name())
                            .join())
                    .toList();
            assertThat(outcomes).filteredOn("done"::equals).hasSize(100);
            assertThat(outcomes).filteredOn("ALREADY_EXISTS"::equals).hasSize(100);

            before = catalog.commit(createTable(
                    IntStream.range(0, 10_000).mapToObj(i -> "file-" + i).toList()));
            assertThat(catalog.latest()).isSameAs(before);
            assertThat(data.resolve("journal.db-wal")).exists();
        }
        try (TestCatalog catalog = TestCatalog.start(data)) {
            assertThat(catalog.latest()).isEqualTo(before);
            assertThat(catalog.commit(new Change.CreateDatabase("more")).version())
                    .isEqualTo(102);
        }
    }

    @Test
    void oldEventsAreDeletedBehindASnapshotAndAReplicaThatNeededThemStillCatchesUp() throws SQLException {
        Catalog before;
        try (TestCatalog catalog = TestCatalog.start(journal(), warehouse(), FREQUENT_SNAPSHOTS)) {
            Catalog first = catalog.commit(createTable(List.of("a")));
            for (int i = 0; i < 30; i++) {
                catalog.commit(new Change.SetPasswordHash("user" + i, "hash"));
            }
            Catalog recent = catalog.latest();
            before = catalog.commit(new Change.CreateDatabase("last"));
            assertThat(query("SELECT min(sequence_number) FROM event_journal")).isGreaterThan(2);

            for (Catalog start : List.of(first, recent)) {
                Replica remote = new Replica(start);
                catalog.system()
                        .systemActorOf(
                                JournalFollower.create(remote, Duration.ofMillis(20)),
                                "remote-" + start.version(),
                                Props.empty());
                assertThat(remote.at(before.version())).isEqualTo(before);
            }
        }
        try (TestCatalog catalog = TestCatalog.start(folder)) {
            assertThat(catalog.latest()).isEqualTo(before);
        }
    }

    @Test
    void aRetiredFileOutlivesItsLeasesAndAFailedWriteIsSweptAtTheNextStart() throws IOException {
        try (TestCatalog catalog =
                TestCatalog.start(journal(), warehouse(), "aviary.catalog.cleanup-interval = 10ms")) {
            for (String name : List.of("first", "second", "third", "uncommitted")) {
                Files.writeString(warehouse().resolve(name), name);
            }
            catalog.commit(createTable(List.of("first")));
            Snapshots.Lease needsFirst = catalog.service().snapshots().pin();
            catalog.commit(createTable(List.of("second")));
            Snapshots.Lease needsSecond = catalog.service().snapshots().pin();
            catalog.commit(createTable(List.of("third")));
            assertThat(catalog.service().snapshots().at(1)).isSameAs(needsFirst.catalog());

            needsFirst.close();
            catalog.await(latest -> !latest.retiredFiles().containsKey("first"));
            assertThat(warehouse().toFile().list())
                    .containsOnly(Warehouse.OWNER_FILE, "second", "third", "uncommitted");
            assertThat(catalog.service().snapshots().at(2)).isSameAs(needsSecond.catalog());
            assertThatThrownBy(() -> catalog.service().snapshots().at(1)).hasMessageContaining("no longer held");
        }
        try (TestCatalog catalog = TestCatalog.start(folder)) {
            assertThat(warehouse().toFile().list()).containsOnly(Warehouse.OWNER_FILE, "third");
            catalog.await(latest -> latest.retiredFiles().isEmpty());
        }
    }

    @Test
    void aWarehouseOfAnotherJournalOrOfNobodyIsRefusedAndLeftAlone() throws IOException {
        Warehouse owned = new Warehouse(new LocalFileStore(warehouse()));
        owned.open("one journal", Catalog.EMPTY);
        Path file = Files.writeString(warehouse().resolve("data.parquet"), "rows");

        assertThatThrownBy(() -> owned.open("another", Catalog.EMPTY)).hasMessageContaining("one journal");
        Files.delete(warehouse().resolve(Warehouse.OWNER_FILE));
        assertThatThrownBy(() -> owned.open("another", Catalog.EMPTY)).hasMessageContaining("did not put there");
        assertThat(file).exists();

        Files.delete(file);
        assertThatThrownBy(() -> owned.open("one journal", Catalog.EMPTY.apply(List.of(createTable(List.of("a"))))))
                .hasMessageContaining("is empty");
    }

    @Test
    void aNewerFormatIsRefused() throws SQLException {
        try (TestCatalog catalog = TestCatalog.start(folder)) {
            catalog.commit(new Change.CreateDatabase("d"));
        }
        query("UPDATE event_journal SET event_ser_manifest = 'commit/2' RETURNING 1");
        assertThatThrownBy(() -> TestCatalog.start(folder)).hasMessageContaining("format version 2");

        query("UPDATE aviary_journal SET format_version = 3 RETURNING 1");
        assertThatThrownBy(() -> Journal.sqlite(journal())).hasMessageContaining("format version 3");
    }

    private Path journal() {
        return folder.resolve("journal.db");
    }

    private Path warehouse() {
        return folder.resolve("warehouse");
    }

    private long query(String sql) throws SQLException {
        try (Connection connection = DriverManager.getConnection("jdbc:sqlite:" + journal());
                Statement statement = connection.createStatement();
                ResultSet row = statement.executeQuery(sql)) {
            row.next();
            return row.getLong(1);
        }
    }

    private static Change createTable(List<String> paths) {
        List<NewFile> files = paths.stream()
                .map(path -> new NewFile(List.of(path), new DataFile(0, path, 1, "stamp", 1, null)))
                .toList();
        return new Change.CreateTable(
                TABLE, List.of(new TableColumn(0, "name", DataType.VARCHAR)), List.of(0), null, files, true);
    }
}
