package dev.aviary.coordinator.table;

import static org.assertj.core.api.Assertions.assertThat;

import dev.aviary.coordinator.catalog.TestCatalog;
import dev.aviary.shared.catalog.Change;
import dev.aviary.shared.catalog.Partition;
import dev.aviary.shared.catalog.Table;
import dev.aviary.shared.error.AviaryException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Real folders, watched through a real catalog. */
class ExternalTablesTest {
    private static final Pace QUICK = Pace.DEFAULT.withStillness(Duration.ofMillis(50));

    @TempDir
    Path temporary;

    private ParquetFolder folder;
    private TestCatalog catalog;
    private ExternalTables tables;
    private long id;

    @BeforeEach
    void start() throws IOException, SQLException {
        folder = new ParquetFolder(temporary.resolve("events"));
        write("day=1/a.parquet", 1);
        write("day=2/a.parquet", 20);
        catalog = TestCatalog.start(temporary.resolve("data"));
        watch();
        id = catalog.commit(tables.define(folder.inferredTable()))
                .all(Table.class)
                .getFirst()
                .id();
    }

    @AfterEach
    void stop() throws SQLException {
        tables.close();
        catalog.close();
        folder.close();
    }

    @Test
    void aLookSeesWhatWasAddedReplacedAndRemoved() throws Exception {
        Partition untouched = catalog.latest().table(id).partition(List.of("2"));
        write("day=3/a.parquet", 300);
        assertThat(rows(lookAgain())).isEqualTo(321);
        write("day=1/a.parquet", 2);
        assertThat(rows(lookAgain())).isEqualTo(322);
        Files.delete(folder.root().resolve("day=3/a.parquet"));
        assertThat(rows(lookAgain())).isEqualTo(22);

        assertThat(lookAgain().partition(List.of("2"))).isSameAs(untouched);
        assertThat(lookAgain().commits()).isEqualTo(4);
    }

    @Test
    void changesAndAMissingRootAreNoticedWithNoCommand() throws Exception {
        write("day=3/a.parquet", 300);
        catalog.await(latest -> rows(latest.table(id)) == 321);

        Path away = Files.move(folder.root(), temporary.resolve("away"));
        Table missing = catalog.await(latest -> latest.table(id).external().problem() != null)
                .table(id);
        assertThat(missing.external().problem()).contains(folder.root().toString());

        Files.move(away, folder.root());
        Table back = catalog.await(latest -> latest.table(id).external().problem() == null)
                .table(id);
        assertThat(back.partitions()).isSameAs(missing.partitions());
    }

    @Test
    void aFileBeingWrittenIsLeftForLaterAndOneThatIsNotParquetIsNamed() throws Exception {
        byte[] whole = Files.readAllBytes(folder.root().resolve("day=2/a.parquet"));
        Path growing = Files.write(folder.root().resolve("day=1/b.parquet"), Arrays.copyOf(whole, whole.length / 2));
        Path text = Files.writeString(folder.root().resolve("day=2/notes.txt"), "These are not rows at all");

        Table table = lookAgain();
        assertThat(table.partition(List.of("1")).files()).hasSize(1);
        assertThat(table.partition(List.of("2")).files().getLast().problem()).contains(text.toString());

        Files.write(growing, whole);
        assertThat(rows(lookAgain())).isEqualTo(41);
    }

    @Test
    void afterARestartATableIsNotCurrentUntilItHasBeenListed() throws Exception {
        tables.close();
        Table before = catalog.latest().table(id);
        Files.delete(folder.root().resolve("day=1/a.parquet"));
        write("day=3/a.parquet", 300);
        watch();

        assertThat(tables.awaitCurrent(before)).isFalse();

        Table after = catalog.latest().table(id);
        assertThat(rows(after)).isEqualTo(320);
        assertThat(tables.awaitCurrent(after)).isTrue();
        catalog.commit(new Change.DropRelation(id));
        assertThat(tables.awaitCurrent(after)).isFalse();
        assertThat(folder.root().resolve("day=3/a.parquet")).exists();
    }

    private void watch() {
        tables = ExternalTables.start(
                catalog.service().snapshots(),
                catalog.service().commits(),
                catalog.store(),
                temporary.resolve("data/warehouse"),
                QUICK);
    }

    private void write(String path, int rows) throws IOException, SQLException {
        folder.write(path, "SELECT * FROM range(" + rows + ")");
    }

    private Table lookAgain() {
        return AviaryException.await(tables.lookAgain(id)).table(id);
    }

    private static long rows(Table table) {
        return table.partitions().values().stream().mapToLong(Partition::rows).sum();
    }
}
