package dev.aviary.coordinator.sql;

import dev.aviary.coordinator.session.Scope;
import dev.aviary.coordinator.session.Settings;
import dev.aviary.coordinator.sql.bind.Binding;
import dev.aviary.coordinator.sql.parse.Lexemes;
import dev.aviary.shared.catalog.Catalog;
import dev.aviary.shared.catalog.QualifiedName;
import dev.aviary.shared.catalog.Table;
import dev.aviary.shared.catalog.TableColumn;
import dev.aviary.shared.function.CallContext;
import dev.aviary.shared.type.DataType;
import java.time.ZoneOffset;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.pcollections.HashTreePMap;
import org.pcollections.TreePMap;

/** Binds statements against a made-up table, with a binder of its own so that their plans reach no real cache. */
final class WarmUp {
    /** Enough for the JIT's first tier to compile the path that a known shape takes. */
    private static final int REPEATS = 300;

    private static final String DASHBOARD = """
            SELECT date_trunc('day', ts) AS d, name, count(*), sum(n) / count(DISTINCT n) AS ratio FROM t
            WHERE n BETWEEN %d AND 500 AND name IN ('a', 'b') AND ts >= TIMESTAMP '2024-01-01 00:00:00'
            GROUP BY 1, 2 HAVING count(*) > 1 ORDER BY ratio DESC LIMIT 10""";

    private static final QualifiedName NAME = new QualifiedName(Catalog.DEFAULT_DATABASE, "t");
    private static final Table TABLE = new Table(
            1,
            NAME,
            List.of(
                    new TableColumn(0, "n", DataType.INTEGER),
                    new TableColumn(1, "name", DataType.VARCHAR),
                    new TableColumn(2, "ts", DataType.TIMESTAMP)),
            List.of(),
            null,
            TreePMap.empty(),
            0);
    private static final Catalog CATALOG = new Catalog(
            0,
            0,
            2,
            Catalog.EMPTY.databases(),
            TreePMap.singleton(TABLE.id(), TABLE),
            HashTreePMap.singleton(NAME, TABLE.id()),
            TreePMap.empty());

    private static boolean loaded;

    private WarmUp() {}

    /**
     * Plans the first query while all others wait. Calcite's classes initialize one another in cycles, and two threads
     * that enter a cycle at different classes deadlock.
     */
    static synchronized void loadCalcite() {
        if (!loaded) {
            new Binding(CATALOG, new CallContext(ZoneOffset.UTC), false)
                    .template(Lexemes.of(QueryText.of(DASHBOARD.formatted(0))), Catalog.DEFAULT_DATABASE);
            loaded = true;
        }
    }

    static void run() {
        Scope scope = new Scope("", Catalog.DEFAULT_DATABASE, Settings.DEFAULT);
        Binder binder = new Binder();
        Consumer<String> bind = sql -> binder.bind(((Statement.Query) Statements.parse(sql)).query(), CATALOG, scope);
        bind.accept("SELECT 1");
        binder.bindInsert((Statement.Insert) Statements.parse("INSERT INTO t (n) VALUES (1)"), TABLE, CATALOG, scope);
        bind.accept("SELECT DISTINCT * FROM (SELECT CASE WHEN name LIKE 'a%' THEN n END AS k FROM t) WHERE k > 0");
        IntStream.range(0, REPEATS).forEach(i -> bind.accept(DASHBOARD.formatted(i)));
    }
}
