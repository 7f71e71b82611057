package dev.aviary.coordinator.catalog;

import dev.aviary.shared.catalog.AnalyticalView;
import dev.aviary.shared.catalog.Catalog;
import dev.aviary.shared.catalog.ExternalSource;
import dev.aviary.shared.catalog.LogicalView;
import dev.aviary.shared.catalog.Partition;
import dev.aviary.shared.catalog.PartitionStates;
import dev.aviary.shared.catalog.QualifiedName;
import dev.aviary.shared.catalog.RefreshOutcome;
import dev.aviary.shared.catalog.RefreshPolicy;
import dev.aviary.shared.catalog.Relation;
import dev.aviary.shared.catalog.Table;
import dev.aviary.shared.catalog.TableColumn;
import dev.aviary.shared.catalog.ViewQuery;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.pcollections.HashTreePMap;
import org.pcollections.PSortedMap;
import org.pcollections.TreePMap;

/** A {@link CatalogState} as the snapshot store holds it: in plain collections, and without the indexes. */
record StoredCatalog(
        long version,
        long definitionsVersion,
        long nextId,
        Map<String, String> databases,
        List<StoredTable> tables,
        List<LogicalView> logicalViews,
        List<StoredView> analyticalViews,
        Map<String, String> passwordHashes,
        Map<String, Long> retiredFiles,
        Map<Long, UUID> recentCommits) {

    static StoredCatalog of(CatalogState state) {
        Catalog catalog = state.catalog();
        return new StoredCatalog(
                catalog.version(),
                catalog.definitionsVersion(),
                catalog.nextId(),
                catalog.databases(),
                catalog.all(Table.class).stream().map(StoredTable::of).toList(),
                catalog.all(LogicalView.class),
                catalog.all(AnalyticalView.class).stream().map(StoredView::of).toList(),
                catalog.passwordHashes(),
                catalog.retiredFiles(),
                state.recentCommits());
    }

    CatalogState restore() {
        List<Relation> relations = new ArrayList<>(logicalViews);
        tables.forEach(table -> relations.add(table.restore()));
        analyticalViews.forEach(view -> relations.add(view.restore()));
        Map<QualifiedName, Long> ids = relations.stream()
                .collect(Collectors.toMap(relation -> relation.name().folded(), Relation::id));
        Catalog catalog = new Catalog(
                version,
                definitionsVersion,
                nextId,
                TreePMap.from(databases),
                byId(relations, Relation::id),
                HashTreePMap.from(ids),
                TreePMap.from(passwordHashes),
                TreePMap.from(retiredFiles));
        return new CatalogState(catalog, TreePMap.from(recentCommits));
    }

    private static <T> PSortedMap<Long, T> byId(List<T> values, Function<T, Long> id) {
        SortedMap<Long, T> sorted = new TreeMap<>();
        values.forEach(value -> sorted.put(id.apply(value), value));
        return TreePMap.fromSortedMap(sorted);
    }

    record StoredTable(
            long id,
            QualifiedName name,
            List<TableColumn> columns,
            List<Integer> partitionColumnIds,
            @Nullable ExternalSource external,
            List<Partition> partitions,
            long commits,
            long nextPartitionId) {

        static StoredTable of(Table table) {
            return new StoredTable(
                    table.id(),
                    table.name(),
                    table.columns(),
                    table.partitionColumnIds(),
                    table.external(),
                    List.copyOf(table.partitions().values()),
                    table.commits(),
                    table.nextPartitionId());
        }

        Table restore() {
            return new Table(
                    id,
                    name,
                    columns,
                    partitionColumnIds,
                    external,
                    byId(partitions, Partition::id),
                    commits,
                    Table.idsByValues(partitions),
                    nextPartitionId);
        }
    }

    record StoredView(
            long id,
            QualifiedName name,
            ViewQuery query,
            String timeZone,
            List<String> partitionedBy,
            RefreshPolicy policy,
            List<PartitionStates> states,
            @Nullable RefreshOutcome lastRefresh) {

        static StoredView of(AnalyticalView view) {
            return new StoredView(
                    view.id(),
                    view.name(),
                    view.query(),
                    view.timeZone(),
                    view.partitionedBy(),
                    view.policy(),
                    List.copyOf(view.states().values()),
                    view.lastRefresh());
        }

        AnalyticalView restore() {
            return new AnalyticalView(
                    id,
                    name,
                    query,
                    timeZone,
                    partitionedBy,
                    policy,
                    byId(states, PartitionStates::partitionId),
                    lastRefresh);
        }
    }
}
