package dev.aviary.shared.catalog;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.aviary.shared.catalog.Change.AddFiles;
import dev.aviary.shared.catalog.Change.CreateDatabase;
import dev.aviary.shared.catalog.Change.DropDatabase;
import dev.aviary.shared.catalog.Change.DropRelation;
import dev.aviary.shared.catalog.Change.PutStates;
import dev.aviary.shared.catalog.Change.UpdateListing;
import dev.aviary.shared.error.AviaryException;
import dev.aviary.shared.error.ErrorCode;
import dev.aviary.shared.type.DataType;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class CatalogTest {
    private static final QualifiedName EVENTS = new QualifiedName("default", "Events");
    private static final QualifiedName DAILY = new QualifiedName("default", "daily");
    private static final ViewQuery QUERY = new ViewQuery("SELECT count(*) FROM events", "default", List.of());
    private static final ExternalSource FOLDER = new ExternalSource("/data", false, null);

    private Catalog catalog = Catalog.EMPTY;

    @Test
    void namesMatchInAnyCaseAndKeepTheirOwn() {
        commit(
                new CreateDatabase("Sales"),
                new Change.CreateLogicalView(new QualifiedName("SALES", "Top"), QUERY, false));

        assertThat(catalog.find(new QualifiedName("sales", "TOP")).name()).hasToString("Sales.Top");
        assertRefused(ErrorCode.ALREADY_EXISTS, new CreateDatabase("sales"));
        assertRefused(ErrorCode.NOT_FOUND, new Change.CreateLogicalView(new QualifiedName("other", "v"), QUERY, false));
    }

    @Test
    void aDatabaseGoesOnlyEmptyOrWithCascade() {
        commit(new CreateDatabase("sales"), createTable(new QualifiedName("sales", "t"), null, false, file("1", "a")));

        assertRefused(ErrorCode.INVALID_STATEMENT, new DropDatabase("sales", false));
        assertRefused(ErrorCode.INVALID_STATEMENT, new DropDatabase("DEFAULT", true));
        commit(new DropDatabase("SALES", true));

        assertThat(catalog.databases()).containsOnlyKeys("default");
        assertThat(catalog.relations()).isEmpty();
        assertThat(catalog.retiredFiles()).containsOnlyKeys("a");
    }

    @Test
    void newPartitionsAreNumberedInTheOrderOfTheirValues() {
        commit(createTable(EVENTS, null, false, file("10", "a"), file(null, "b"), file("2", "c"), file("-3", "d")));
        commit(new AddFiles(events().id(), List.of(file("1", "e"), file("2", "f"))));

        assertThat(events().partitions().values())
                .extracting(partition -> partition.values().getFirst())
                .containsExactly("-3", "2", "10", null, "1");
        assertThat(events().partition(List.of("2")).files())
                .extracting(DataFile::path)
                .containsExactly("c", "f");
    }

    @Test
    void whatACommitLeavesAloneKeepsItsIdentity() {
        commit(createTable(EVENTS, null, false, file("1", "a"), file("2", "b")), createView());
        commit(putStates(states(0, "s")));
        Catalog before = catalog;
        Table table = events();
        AnalyticalView view = daily();

        commit(new Change.RecordRefresh(view.id(), new RefreshOutcome(1L, 1, null)));
        assertThat(events()).isSameAs(table);
        assertThat(daily().states()).isSameAs(view.states());

        commit(new AddFiles(table.id(), List.of(file("2", "c"))));
        assertThat(events().partitions().get(0L)).isSameAs(table.partitions().get(0L));
        assertThat(events().commits()).isEqualTo(table.commits() + 1);
        assertThat(catalog.definitionsVersion()).isEqualTo(before.definitionsVersion());
        assertThat(catalog.version()).isEqualTo(before.version() + 2);
    }

    @Test
    void replacingATableRetiresItsFilesAndKeepsItsViews() {
        commit(createTable(EVENTS, null, false, file("1", "a")), createView());
        long oldId = events().id();
        assertRefused(ErrorCode.ALREADY_EXISTS, createTable(EVENTS, null, false));
        assertRefused(ErrorCode.ALREADY_EXISTS, createTable(DAILY, null, true));

        commit(createTable(EVENTS, null, true, file("1", "b")));

        assertThat(events().id()).isNotEqualTo(oldId);
        assertThat(daily()).isNotNull();
        assertThat(catalog.retiredFiles()).containsExactly(Map.entry("a", catalog.version()));
        assertThat(catalog.definitionsVersion()).isEqualTo(catalog.version());
        assertRefused(ErrorCode.NOT_FOUND, new AddFiles(oldId, List.of(file("1", "c"))));
        assertRefused(ErrorCode.CONFLICT, new AddFiles(events().id(), List.of(file("1", "a"))));
    }

    @Test
    void twoColumnsOfOneNameAreRefused() {
        List<TableColumn> columns =
                List.of(new TableColumn(0, "x", DataType.DATE), new TableColumn(1, "X", DataType.DATE));

        assertRefused(
                ErrorCode.INVALID_STATEMENT,
                new Change.CreateTable(EVENTS, columns, List.of(), null, List.of(), false));
    }

    @Test
    void aListingKeepsThePartitionOfAReplacedFileAndNeverReusesAnId() {
        commit(createTable(EVENTS, FOLDER, false, file("1", "/data/a"), file("2", "/data/b")));
        Table first = events();
        UpdateListing update = new UpdateListing(
                first.id(),
                first.commits(),
                List.of(file("1", "/data/a")),
                List.of(onlyFileOf(0), onlyFileOf(1)),
                FOLDER);

        commit(update);
        assertRefused(ErrorCode.CONFLICT, update);
        commit(new UpdateListing(first.id(), events().commits(), List.of(file("2", "/data/b")), List.of(), FOLDER));

        assertThat(events().partitions()).containsOnlyKeys(0L, 2L);
        assertThat(onlyFileOf(0).fileId())
                .isGreaterThan(first.partitions().get(1L).files().getFirst().id());
    }

    @Test
    void externalFilesAreNeverWrittenOrRetired() {
        commit(createTable(EVENTS, FOLDER, false, file("1", "/data/a")));
        Table before = events();
        assertRefused(ErrorCode.INVALID_STATEMENT, new AddFiles(before.id(), List.of(file("1", "b"))));

        commit(new UpdateListing(before.id(), before.commits(), List.of(), List.of(), FOLDER.withProblem("gone")));
        assertThat(events().external().problem()).isEqualTo("gone");
        assertThat(events().partitions()).isSameAs(before.partitions());

        commit(new DropRelation(before.id()));
        assertThat(catalog.retiredFiles()).isEmpty();
    }

    @Test
    void aStateFileIsRetiredWithItsLastPartition() {
        commit(createTable(EVENTS, null, false), createView());
        commit(putStates(states(0, "first"), states(1, "first")));
        PartitionStates stored = daily().states().get(0L);
        assertThat(stored.file().id())
                .isPositive()
                .isEqualTo(daily().states().get(1L).file().id());

        commit(putStates(states(0, "second")));
        assertThat(catalog.retiredFiles()).isEmpty();
        commit(new PutStates(daily().id(), events().id(), List.of(), List.of(1L)));
        assertThat(catalog.retiredFiles()).containsOnlyKeys("first");

        commit(new Change.ForgetFiles(List.of("first")));
        assertRefused(ErrorCode.CONFLICT, putStates(stored));
        commit(new DropRelation(daily().id()));
        assertThat(catalog.retiredFiles()).containsOnlyKeys("second");
    }

    @Test
    void statesOfADroppedTableAreNotKept() {
        commit(createTable(EVENTS, null, false), createView());
        PutStates late = putStates(states(0, "late"));

        commit(new DropRelation(events().id()), late);

        assertThat(daily().states()).isEmpty();
        assertThat(catalog.retiredFiles()).containsOnlyKeys("late");
    }

    private void commit(Change... changes) {
        catalog = catalog.apply(List.of(changes));
    }

    private void assertRefused(ErrorCode code, Change change) {
        assertThatThrownBy(() -> commit(change))
                .isInstanceOfSatisfying(
                        AviaryException.class, e -> assertThat(e.code()).isEqualTo(code));
    }

    private Table events() {
        return (Table) catalog.find(EVENTS);
    }

    private AnalyticalView daily() {
        return (AnalyticalView) catalog.find(DAILY);
    }

    private RemovedFile onlyFileOf(long partitionId) {
        return new RemovedFile(
                partitionId,
                events().partitions().get(partitionId).files().getFirst().id());
    }

    private PutStates putStates(PartitionStates... states) {
        return new PutStates(daily().id(), events().id(), List.of(states), List.of());
    }

    private static Change createTable(QualifiedName name, ExternalSource source, boolean replace, NewFile... files) {
        List<TableColumn> columns =
                List.of(new TableColumn(0, "x", DataType.BIGINT), new TableColumn(1, "day", DataType.INTEGER));
        return new Change.CreateTable(name, columns, List.of(1), source, List.of(files), replace);
    }

    private static Change createView() {
        return new Change.CreateAnalyticalView(
                DAILY, QUERY, "UTC", List.of(), new RefreshPolicy(true, 0, 10, 20, true), false);
    }

    private static NewFile file(String day, String path) {
        return new NewFile(Collections.singletonList(day), dataFile(path));
    }

    private static PartitionStates states(long partitionId, String path) {
        return new PartitionStates(partitionId, "definition", List.of(), dataFile(path), 0, 1, 1, "request");
    }

    private static DataFile dataFile(String path) {
        return new DataFile(0, path, 100, "stamp", 1, null);
    }
}
