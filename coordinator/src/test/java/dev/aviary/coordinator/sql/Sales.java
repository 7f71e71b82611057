package dev.aviary.coordinator.sql;

import dev.aviary.coordinator.session.Scope;
import dev.aviary.coordinator.session.Settings;
import dev.aviary.shared.catalog.Catalog;
import dev.aviary.shared.catalog.LogicalView;
import dev.aviary.shared.catalog.QualifiedName;
import dev.aviary.shared.catalog.Relation;
import dev.aviary.shared.catalog.Table;
import dev.aviary.shared.catalog.TableColumn;
import dev.aviary.shared.type.DataType;
import java.util.ArrayList;
import java.util.List;
import org.pcollections.TreePMap;

/** A small catalog, made by hand, and the rows of its one readable table. */
final class Sales {
    static final Scope SCOPE = new Scope("admin", "default", Settings.DEFAULT);

    static final String TABLE = """
            CREATE TABLE sales (region STRING, Item STRING, qty INT, price DECIMAL(8,2), time TIMESTAMP, year SMALLINT,
            value DOUBLE, "user" STRING, paid BOOLEAN)""";

    static final String ROWS = """
            INSERT INTO sales VALUES
            ('north', 'nail', 3, 2.50, '2024-01-30 08:00:00', 2024, 0.5, 'ann', true),
            ('north', 'nail', 4, 2.5, '2024-01-31 23:59:59', 2024, -1e3, 'bob', false),
            ('north', 'Saw', 1, 19.99, '2023-01-31 09:30:00', 2023, 2, 'ann', NULL),
            ('south', 'nail', NULL, 2.75, '2024-02-29 10:00:00', 2024, NULL, NULL, true),
            (NULL, 'saw', 2, NULL, NULL, NULL, 4, 'Zoë', true),
            ('east', 'drill', 7, 80, '2024-03-02 07:15:00', 2024, 8, '5%', false)""";

    static final List<String> VIEWS = List.of(
            "CREATE VIEW recent AS SELECT region, qty, year FROM sales WHERE year = 2024",
            "CREATE VIEW counts AS (SELECT count(*), region FROM recent GROUP BY 2)",
            "CREATE VIEW renamed (r) AS SELECT region, qty, qty FROM sales");

    static final Catalog CATALOG = catalog();

    private Sales() {}

    static BoundQuery bind(String sql) {
        return bind(new Binder(), sql, CATALOG);
    }

    static BoundQuery bind(Binder binder, String sql, Catalog catalog) {
        return switch (Statements.parse(sql)) {
            case Statement.Query query -> binder.bind(query.query(), catalog, SCOPE);
            case Statement.Insert insert ->
                binder.bindInsert(
                        insert, Lookup.relation(catalog, insert.table(), "default", Table.class), catalog, SCOPE);
            case Statement.CreateAnalyticalView view -> binder.checkAnalyticalDefinition(view, catalog, SCOPE);
            case Statement.CreateView view -> binder.checkDefinition(view, catalog, SCOPE);
            default -> throw new IllegalArgumentException(sql);
        };
    }

    static Catalog withView(Catalog catalog, String sql) {
        var view = (Statement.CreateView) Statements.parse(sql);
        return with(catalog, new LogicalView(catalog.nextId(), view.name().in("default"), view.stored("default")));
    }

    private static Catalog catalog() {
        List<TableColumn> columns = new ArrayList<>();
        for (var column : ((Statement.CreateTable) Statements.parse(TABLE)).columns()) {
            columns.add(new TableColumn(10 + columns.size(), column.name().text(), column.type()));
        }
        Catalog catalog = withTable(Catalog.EMPTY, "sales", columns);
        catalog = withTable(
                catalog,
                "logs",
                List.of(new TableColumn(0, "id", DataType.BIGINT), new TableColumn(1, "tags", DataType.NESTED)));
        for (String view : VIEWS) {
            catalog = withView(catalog, view);
        }
        return catalog;
    }

    private static Catalog withTable(Catalog catalog, String name, List<TableColumn> columns) {
        return with(
                catalog,
                new Table(
                        catalog.nextId(),
                        new QualifiedName("default", name),
                        columns,
                        List.of(),
                        null,
                        TreePMap.empty(),
                        0));
    }

    private static Catalog with(Catalog catalog, Relation relation) {
        return new Catalog(
                catalog.version() + 1,
                catalog.definitionsVersion() + 1,
                catalog.nextId() + 1,
                catalog.databases(),
                catalog.relations().plus(relation.id(), relation),
                catalog.ids().plus(relation.name(), relation.id()),
                catalog.passwordHashes());
    }
}
