package dev.aviary.coordinator.statement;

import dev.aviary.coordinator.session.Rows;
import dev.aviary.coordinator.session.Scope;
import dev.aviary.coordinator.session.Setting;
import dev.aviary.coordinator.session.Signature;
import dev.aviary.coordinator.sql.Binder;
import dev.aviary.coordinator.sql.Lookup;
import dev.aviary.coordinator.sql.Name;
import dev.aviary.coordinator.sql.QueryText;
import dev.aviary.coordinator.sql.RelationName;
import dev.aviary.shared.catalog.AnalyticalView;
import dev.aviary.shared.catalog.Catalog;
import dev.aviary.shared.catalog.DataFile;
import dev.aviary.shared.catalog.LogicalView;
import dev.aviary.shared.catalog.Partition;
import dev.aviary.shared.catalog.PartitionOrder;
import dev.aviary.shared.catalog.Relation;
import dev.aviary.shared.catalog.Snapshots;
import dev.aviary.shared.catalog.Table;
import dev.aviary.shared.catalog.TableColumn;
import dev.aviary.shared.type.DataType;
import dev.aviary.shared.type.Field;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** SHOW and DESCRIBE. */
final class Listings {
    private static final List<Field> SETTINGS = texts("name", "value", "description");
    private static final List<Field> DATABASES = texts("name");
    private static final List<Field> TABLES = texts("name", "kind", "location");
    private static final List<Field> VIEWS = texts("name", "kind", "query");
    private static final List<Field> COLUMNS = List.of(
            new Field("column_name", DataType.VARCHAR),
            new Field("column_type", DataType.VARCHAR),
            new Field("is_partition_column", DataType.BOOLEAN));
    private static final List<Field> PARTITIONS = List.of(
            new Field("partition", DataType.VARCHAR),
            new Field("files", DataType.BIGINT),
            new Field("rows", DataType.BIGINT),
            new Field("bytes", DataType.BIGINT));

    private final Snapshots snapshots;
    private final Binder binder;

    Listings(Snapshots snapshots, Binder binder) {
        this.snapshots = snapshots;
        this.binder = binder;
    }

    static <T> Rows rows(List<Field> fields, Stream<T> items, Function<T, List<@Nullable Object>> row) {
        return new Rows(fields, items.map(row).toList());
    }

    static Action settings(Scope scope) {
        return Action.listing(rows(
                SETTINGS,
                Stream.of(Setting.values()),
                setting -> List.of(setting.sqlName(), setting.get(scope.settings()), setting.description())));
    }

    static Action setting(Setting setting, Scope scope) {
        return Action.listing(rows(texts(setting.sqlName()), Stream.of(setting.get(scope.settings())), List::of));
    }

    Action databases() {
        return Action.listing(rows(DATABASES, snapshots.latest().databases().values().stream(), List::of));
    }

    /** Views too, since a query can name them alike. */
    Action tables(@Nullable Name database, Scope scope) {
        return Action.listing(rows(TABLES, relations(database, scope), table -> row(table, location(table))));
    }

    Action views(@Nullable Name database, Scope scope) {
        Stream<Relation> views = relations(database, scope).filter(relation -> !(relation instanceof Table));
        return Action.listing(rows(VIEWS, views, view -> row(view, query(view))));
    }

    Action partitions(RelationName name, Scope scope) {
        Table table = Lookup.relation(snapshots.latest(), name, scope.database(), Table.class);
        return new Action.Read(new Signature(PARTITIONS, List.of()), _ -> {
            table.checkListing();
            List<TableColumn> columns = table.partitionColumns();
            Stream<Partition> partitions = table.partitions().values().stream()
                    .sorted(Comparator.comparing(Partition::values, new PartitionOrder(columns)));
            return rows(PARTITIONS, partitions, partition -> row(partition, columns)).stream();
        });
    }

    Action describe(RelationName name, Scope scope) {
        Catalog catalog = snapshots.latest();
        Relation relation = Lookup.relation(catalog, name, scope.database());
        List<String> partitionedBy = switch (relation) {
            case Table table ->
                table.partitionColumns().stream().map(TableColumn::name).toList();
            case AnalyticalView view -> view.partitionedBy();
            case LogicalView _ -> List.of();
        };
        return columns(CatalogDirectory.columns(relation, catalog, binder, scope), partitionedBy);
    }

    Action describe(QueryText query, Scope scope) {
        return columns(binder.bind(query, snapshots.latest(), scope).fields(), List.of());
    }

    private static Action columns(List<Field> fields, List<String> partitionedBy) {
        return Action.listing(rows(
                COLUMNS,
                fields.stream(),
                field -> List.of(
                        field.name(),
                        field.type().toString(),
                        partitionedBy.stream().anyMatch(field.name()::equalsIgnoreCase))));
    }

    private Stream<Relation> relations(@Nullable Name database, Scope scope) {
        Catalog catalog = snapshots.latest();
        String name = database == null ? scope.database() : Lookup.database(catalog, database);
        return CatalogDirectory.inOrder(catalog)
                .filter(relation -> relation.name().database().equalsIgnoreCase(name));
    }

    private static List<@Nullable Object> row(Relation relation, @Nullable String detail) {
        return Arrays.asList(
                relation.name().name(), CatalogDirectory.kind(relation).label(), detail);
    }

    private static @Nullable String location(Relation relation) {
        return relation instanceof Table table && table.external() != null
                ? table.external().location()
                : null;
    }

    private static @Nullable String query(Relation relation) {
        return switch (relation) {
            case LogicalView view -> view.query().sql();
            case AnalyticalView view -> view.query().sql();
            case Table _ -> null;
        };
    }

    private static List<@Nullable Object> row(Partition partition, List<TableColumn> columns) {
        String name = IntStream.range(0, columns.size())
                .mapToObj(i -> columns.get(i).name() + "="
                        + Objects.requireNonNullElse(partition.values().get(i), "NULL"))
                .collect(Collectors.joining("/"));
        long bytes = partition.files().stream().mapToLong(DataFile::bytes).sum();
        return List.of(name, (long) partition.files().size(), partition.rows(), bytes);
    }

    private static List<Field> texts(String... names) {
        return Stream.of(names).map(name -> new Field(name, DataType.VARCHAR)).toList();
    }
}
