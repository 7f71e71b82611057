package dev.aviary.coordinator.catalog;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.aviary.shared.catalog.Change;
import dev.aviary.shared.catalog.DataFile;
import dev.aviary.shared.catalog.ExternalSource;
import dev.aviary.shared.catalog.NewFile;
import dev.aviary.shared.catalog.PartitionStates;
import dev.aviary.shared.catalog.QualifiedName;
import dev.aviary.shared.catalog.RefreshOutcome;
import dev.aviary.shared.catalog.RefreshPolicy;
import dev.aviary.shared.catalog.RemovedFile;
import dev.aviary.shared.catalog.TableColumn;
import dev.aviary.shared.catalog.ViewQuery;
import dev.aviary.shared.type.DataType;
import java.io.IOException;
import java.io.InputStream;
import java.util.Collections;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.Test;

/** Pins the stored format. If this fails, journals in use can no longer be read: keep the files, and add a version. */
class JournalSerializerTest {
    private static final ViewQuery QUERY = new ViewQuery("SELECT count(*) FROM own", "Sales", List.of("n"));
    private static final List<TableColumn> COLUMNS =
            List.of(new TableColumn(0, "price", DataType.decimal(9, 2)), new TableColumn(1, "day", DataType.DATE));

    private static final Committed EVENT = new Committed(
            new UUID(1, 2),
            List.of(
                    new Change.CreateDatabase("Sales"),
                    new Change.CreateDatabase("old"),
                    new Change.DropDatabase("old", true),
                    new Change.CreateTable(name("own"), COLUMNS, List.of(1), null, List.of(), false),
                    new Change.AddFiles(1, List.of(file("2001-01-02", "t/a"))),
                    new Change.CreateTable(
                            name("outside"),
                            COLUMNS,
                            List.of(1),
                            new ExternalSource("/data", true, null),
                            List.of(file("2001-01-03", "/data/b")),
                            true),
                    new Change.UpdateListing(
                            3,
                            1,
                            List.of(file(null, "/data/c")),
                            List.of(new RemovedFile(0, 4)),
                            new ExternalSource("/data", true, "why", 5)),
                    new Change.CreateLogicalView(name("plain"), QUERY, false),
                    new Change.CreateAnalyticalView(
                            name("daily"),
                            QUERY,
                            "UTC",
                            List.of("day"),
                            new RefreshPolicy(false, 60_000, 10, 20, true),
                            false),
                    new Change.PutStates(
                            7,
                            1,
                            List.of(new PartitionStates(
                                    0, "f00d", List.of(2L), file(null, "v/s").file(), 3, 1, 5, "r1")),
                            List.of(9L)),
                    new Change.RecordRefresh(7, new RefreshOutcome(1000L, 1, null)),
                    new Change.CreateTable(name("gone"), COLUMNS, List.of(1), null, List.of(file(null, "t/d")), false),
                    new Change.RequireUnchanged(9, 1),
                    new Change.DropRelation(9),
                    new Change.SetPasswordHash("Admin", "hash"),
                    new Change.ForgetFiles(List.of("t/e"))));

    private final JournalSerializer serializer = new JournalSerializer();

    @Test
    void anEventWithEveryKindOfChange() throws IOException {
        assertThat(EVENT.changes().stream().<Class<?>>map(Change::getClass))
                .contains(Change.class.getPermittedSubclasses());
        assertStoredAs(EVENT, "commit/1", "commit-1.json");
    }

    @Test
    void aSnapshot() throws IOException {
        assertStoredAs(CatalogState.EMPTY.after(EVENT), "catalog/1", "catalog-1.json");
    }

    private void assertStoredAs(Object value, String manifest, String resource) throws IOException {
        try (InputStream in = getClass().getResourceAsStream("/journal/" + resource)) {
            byte[] pinned = in.readAllBytes();
            ObjectMapper json = new ObjectMapper();
            assertThat(serializer.manifest(value)).isEqualTo(manifest);
            assertThat(json.readTree(serializer.toBinary(value))).isEqualTo(json.readTree(pinned));
            assertThat(serializer.fromBinary(pinned, manifest)).isEqualTo(value);
        }
    }

    private static QualifiedName name(String name) {
        return new QualifiedName("sales", name);
    }

    private static NewFile file(String day, String path) {
        return new NewFile(Collections.singletonList(day), new DataFile(0, path, 100, "stamp", 7, null));
    }
}
