package dev.aviary.coordinator.sql;

import dev.aviary.coordinator.session.Scope;
import dev.aviary.coordinator.session.Settings;
import dev.aviary.shared.catalog.Catalog;
import dev.aviary.shared.catalog.QualifiedName;
import dev.aviary.shared.catalog.Table;
import dev.aviary.shared.catalog.TableColumn;
import dev.aviary.shared.type.DataType;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.pcollections.TreePMap;

/** Binds statements against a made-up table, with a binder of its own so that their plans reach no real cache. */
final class WarmUp {
    /** Enough for the JIT's first tier to compile the path that a known shape takes. */
    private static final int REPEATS = 300;

    private static final String DASHBOARD = """
            SELECT date_trunc('day', ts) AS d, name, count(*), sum(n) / count(DISTINCT n) AS ratio FROM t
            WHERE n BETWEEN %d AND 500 AND name IN ('a', 'b') AND ts >= TIMESTAMP '2024-01-01 00:00:00'
            GROUP BY 1, 2 HAVING count(*) > 1 ORDER BY ratio DESC LIMIT 10""";

    private WarmUp() {}

    static void run() {
        QualifiedName name = new QualifiedName(Catalog.DEFAULT_DATABASE, "t");
        List<TableColumn> columns = List.of(
                new TableColumn(0, "n", DataType.INTEGER),
                new TableColumn(1, "name", DataType.VARCHAR),
                new TableColumn(2, "ts", DataType.TIMESTAMP));
        Table table = new Table(1, name, columns, List.of(), null, TreePMap.empty(), 0);
        Catalog empty = Catalog.EMPTY;
        Catalog catalog = new Catalog(
                0,
                0,
                2,
                empty.databases(),
                empty.relations().plus(table.id(), table),
                empty.ids().plus(name, table.id()),
                empty.passwordHashes());
        Scope scope = new Scope("", Catalog.DEFAULT_DATABASE, Settings.DEFAULT);

        Binder binder = new Binder();
        Consumer<String> bind = sql -> binder.bind(((Statement.Query) Statements.parse(sql)).query(), catalog, scope);
        bind.accept("SELECT 1");
        IntStream.range(0, REPEATS).forEach(i -> bind.accept(DASHBOARD.formatted(i)));
        bind.accept("SELECT DISTINCT * FROM (SELECT CASE WHEN name LIKE 'a%' THEN n END AS k FROM t) WHERE k > 0");
        binder.bindInsert((Statement.Insert) Statements.parse("INSERT INTO t (n) VALUES (1)"), table, catalog, scope);
    }
}
