package dev.aviary.coordinator.sql;

import static org.assertj.core.api.Assertions.assertThat;

import dev.aviary.coordinator.session.Scope;
import dev.aviary.coordinator.session.Settings;
import dev.aviary.shared.catalog.Catalog;
import dev.aviary.shared.error.AviaryException;
import java.io.IOException;
import java.time.ZoneId;
import java.util.List;
import java.util.Random;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class PlanCacheTest {
    private static final Pattern LITERAL = Pattern.compile("'[^']*'|\\b\\d+(\\.\\d+)?\\b");
    private static final List<String> NUMBERS = List.of("0", "1", "2", "2.5", "300", "70000", "3000000000", "1e3");
    private static final List<String> STRINGS = List.of("'north'", "''", "'2024-02-01'", "'day'", "'7'", "'%'");

    private final Binder binder = new Binder();

    /** Every query, with some of its literals changed, gives what a new binder gives: the same plan or error. */
    @Test
    void aKnownShapeBindsAsFromScratch() throws IOException {
        Random random = new Random(1);
        for (String query : BinderOracleTest.queries()) {
            for (int i = 0; i < 10; i++) {
                String sql = LITERAL.matcher(query).replaceAll(literal -> {
                    List<String> others = literal.group().startsWith("'") ? STRINGS : NUMBERS;
                    return random.nextInt(3) > 0 ? literal.group() : others.get(random.nextInt(others.size()));
                });
                assertThat(outcome(binder, sql)).as(sql).isEqualTo(outcome(new Binder(), sql));
            }
        }
    }

    /** A view's literals are never lifted, so it shows what the plan would be without holes. */
    @Test
    void holesLeaveNoTrace() {
        String sql = """
                SELECT region, sum(qty) FROM sales WHERE year IN (2023, 2024) AND time >= DATE '2024-01-01'
                AND price BETWEEN -1 AND 2.5 AND item LIKE 'n%' GROUP BY 1 HAVING sum(qty) > 2""";
        Catalog catalog = Sales.withView(Sales.CATALOG, "CREATE VIEW v AS " + sql);

        assertThat(Sales.bind(binder, sql, catalog)).isEqualTo(Sales.bind(binder, "SELECT * FROM v", catalog));
    }

    /** Planning makes a new list of fields, so the same list shows that there was none. */
    @Test
    void newLiteralsInFiltersAreNotPlannedAgain() {
        String shape =
                "SELECT qty + %s FROM sales WHERE time > TIMESTAMP %s - INTERVAL 1 DAY AND year IN (1, -%s) GROUP BY 1 HAVING count(*) > %s";
        BoundQuery first = bind(shape.formatted(1, "'2024-01-01'", 2, 3));

        assertThat(bind(shape.formatted(1, "'2024-01-01'", 2, 3))).isSameAs(first);
        assertThat(bind(shape.formatted(1, "'2025-01-01'", 70_000, 0.5)).fields())
                .isSameAs(first.fields());
        assertThat(bind(shape.formatted(2, "'2024-01-01'", 2, 3)).fields()).isNotEqualTo(first.fields());
    }

    @Test
    void aPlanIsForOneVersionOfTheDefinitionsAndOneZone() {
        String sql = "SELECT * FROM recent";
        Catalog replaced = Sales.withView(Sales.CATALOG, "CREATE VIEW recent AS SELECT 1");
        assertThat(bind(sql).fields()).hasSize(3);
        assertThat(Sales.bind(binder, sql, replaced).fields()).hasSize(1);

        QueryText zoned = QueryText.of("SELECT 1 FROM sales WHERE time < TIMESTAMPTZ '2024-01-01'");
        Scope tokyo = new Scope("admin", "default", new Settings(ZoneId.of("Asia/Tokyo"), true, 20, 10, true));
        assertThat(binder.bind(zoned, Sales.CATALOG, tokyo))
                .isNotEqualTo(binder.bind(zoned, Sales.CATALOG, Sales.SCOPE));
    }

    private BoundQuery bind(String sql) {
        return Sales.bind(binder, sql, Sales.CATALOG);
    }

    private static Object outcome(Binder binder, String sql) {
        try {
            return Sales.bind(binder, sql, Sales.CATALOG);
        } catch (AviaryException e) {
            return e.getMessage();
        }
    }
}
