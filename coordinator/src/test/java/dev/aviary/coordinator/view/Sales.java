package dev.aviary.coordinator.view;

import dev.aviary.coordinator.sql.Binder;
import dev.aviary.shared.catalog.AnalyticalView;
import dev.aviary.shared.catalog.Catalog;
import dev.aviary.shared.catalog.Change;
import dev.aviary.shared.catalog.DataFile;
import dev.aviary.shared.catalog.ExternalSource;
import dev.aviary.shared.catalog.NewFile;
import dev.aviary.shared.catalog.Partition;
import dev.aviary.shared.catalog.PartitionStates;
import dev.aviary.shared.catalog.QualifiedName;
import dev.aviary.shared.catalog.RefreshPolicy;
import dev.aviary.shared.catalog.RemovedFile;
import dev.aviary.shared.catalog.Table;
import dev.aviary.shared.catalog.TableColumn;
import dev.aviary.shared.catalog.ViewQuery;
import dev.aviary.shared.type.DataType;
import java.util.List;
import java.util.stream.IntStream;

/** A catalog with one table, {@code sales}, partitioned by day. Its files and states exist only as entries. */
public final class Sales {
    public static final RefreshPolicy POLICY = new RefreshPolicy(false, 60_000, 3, 20, true);

    private static final List<TableColumn> COLUMNS = List.of(
            new TableColumn(0, "region", DataType.VARCHAR),
            new TableColumn(1, "item", DataType.VARCHAR),
            new TableColumn(2, "qty", DataType.INTEGER),
            new TableColumn(3, "day", DataType.INTEGER));
    private static final ExternalSource SOURCE = new ExternalSource("/sales", false, null);

    public final Binder binder = new Binder();
    public final ViewShapes shapes = new ViewShapes(binder);

    private Catalog catalog = Catalog.EMPTY;

    public Sales() {
        replaceTable();
    }

    public Catalog catalog() {
        return catalog;
    }

    public Table table() {
        return (Table) catalog.find(name("sales"));
    }

    public AnalyticalView view(String name) {
        return (AnalyticalView) catalog.find(name(name));
    }

    public ViewShape shape(String view) {
        return shapes.of(view(view), catalog);
    }

    public void commit(Change... changes) {
        catalog = catalog.apply(List.of(changes));
    }

    public void replaceTable() {
        commit(new Change.CreateTable(name("sales"), COLUMNS, List.of(3), SOURCE, List.of(), true));
    }

    public void createView(String name, String query) {
        commit(new Change.CreateAnalyticalView(name(name), stored(query), "UTC", List.of(), POLICY, false));
    }

    public void replaceLogicalView(String name, String query) {
        commit(new Change.CreateLogicalView(name(name), stored(query), true));
    }

    public void addFile(int day, long rows) {
        NewFile file = new NewFile(List.of(Integer.toString(day)), file("/sales", rows));
        commit(new Change.UpdateListing(table().id(), table().commits(), List.of(file), List.of(), SOURCE));
    }

    public void removeOldestFile(int day) {
        Partition partition = partition(day);
        RemovedFile file =
                new RemovedFile(partition.id(), partition.files().getFirst().id());
        commit(new Change.UpdateListing(table().id(), table().commits(), List.of(), List.of(file), SOURCE));
    }

    public Partition partition(int day) {
        return table().partition(List.of(Integer.toString(day)));
    }

    /** Commits what a refresh would: that many rows of states for each day, covering its files as they are now. */
    public void storeStates(String view, String requestId, long rows, int... days) {
        DataFile file = file("views", rows * days.length);
        List<PartitionStates> states = IntStream.range(0, days.length)
                .mapToObj(i -> new PartitionStates(
                        partition(days[i]).id(),
                        shape(view).key().definition(),
                        partition(days[i]).files().stream().map(DataFile::id).toList(),
                        file,
                        i,
                        1,
                        rows,
                        requestId))
                .toList();
        commit(new Change.PutStates(view(view).id(), table().id(), states, List.of()));
    }

    private DataFile file(String folder, long rows) {
        return new DataFile(0, folder + "/" + catalog.version(), 100, "", rows, null);
    }

    private static ViewQuery stored(String query) {
        return new ViewQuery(query, Catalog.DEFAULT_DATABASE, List.of());
    }

    private static QualifiedName name(String name) {
        return new QualifiedName(Catalog.DEFAULT_DATABASE, name);
    }
}
