package dev.aviary.coordinator.sql;

import static dev.aviary.coordinator.sql.Sales.bind;
import static org.assertj.core.api.Assertions.assertThat;

import dev.aviary.shared.catalog.ViewQuery;
import dev.aviary.shared.expr.Expr;
import dev.aviary.shared.function.Constants;
import dev.aviary.shared.function.ExprText;
import dev.aviary.shared.plan.Plan;
import dev.aviary.shared.plan.SortKey;
import dev.aviary.shared.type.DataType;
import dev.aviary.shared.type.Field;
import java.time.ZoneOffset;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The names, parameters and shapes of bound plans. */
class BinderTest {
    @Test
    void anExpressionIsNamedByItsText() {
        BoundQuery query = bind("""
                SELECT COUNT(*), sum( qty ), ITEM, item, -1, (1 +
                  2) * 3, max(qty)::TEXT, CAST(1 AS INT), count(*) FILTER (WHERE paid), 'a' IN ('b'), NULL,
                  CASE WHEN true THEN 1 END, DATE '2024-01-01', item IS NULL, INTERVAL 1 DAY, `region` AS `a b`
                FROM default.sales GROUP BY default.sales.item, region""");

        assertThat(query.fields())
                .map(Field::name)
                .containsExactly(
                        "count_star()",
                        "sum( qty )",
                        "Item",
                        "Item",
                        "-1",
                        "(1 + 2) * 3",
                        "max(qty)::TEXT",
                        "CAST(1 AS INT)",
                        "count(*) FILTER (WHERE paid)",
                        "'a' IN ('b')",
                        "NULL",
                        "CASE WHEN true THEN 1 END",
                        "DATE '2024-01-01'",
                        "item IS NULL",
                        "INTERVAL 1 DAY",
                        "a b");
        assertThat(query.fields().get(10).type()).isEqualTo(DataType.INTEGER);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            SELECT ?                                                      | [VARCHAR]
            SELECT ? + ?, ? IS NULL, ?::DATE                              | [BIGINT, BIGINT, VARCHAR, DATE]
            SELECT 1 FROM sales WHERE qty = ? AND ? < time AND ? = 1.5    | [INTEGER, TIMESTAMP, DECIMAL(2,1)]
            SELECT 1 FROM sales WHERE year IN (1, ?) AND item LIKE ? OR ? | [SMALLINT, VARCHAR, BOOLEAN]
            SELECT 1 FROM sales WHERE price BETWEEN ? AND ?               | [DECIMAL(8,2), DECIMAL(8,2)]
            SELECT sum(?) FROM sales LIMIT ? OFFSET ?                     | [BIGINT, BIGINT, BIGINT]
            SELECT 1 FROM sales WHERE +? = 1                              | [INTEGER]
            SELECT 1 FROM (SELECT qty + ? FROM sales)                     | [INTEGER]
            INSERT INTO sales (time, qty) VALUES (?, ?), (?, 1)           | [TIMESTAMP, INTEGER, TIMESTAMP]
            """)
    void parametersTakeTheTypeOfTheirUse(String sql, String types) {
        assertThat(bind(sql).parameters()).hasToString(types);
    }

    @Test
    void filtersReachTheScanThroughViewsAndConstantKeysStay() {
        BoundQuery query = bind("SELECT count(*) FROM recent WHERE qty > 1 GROUP BY year, region HAVING region = 'x'");

        assertThat(outline(query.plan()))
                .isEqualTo("Project(Aggregate[$2, $0](Filter[$2 = 2024 AND $1 > 1 AND $0 = 'x'](Scan[10, 12, 15])))");
    }

    @Test
    void countingReadsNoColumnAndSortsNothing() {
        assertThat(outline(bind("SELECT count(*) FROM logs").plan())).isEqualTo("Aggregate[](Scan[])");
        assertThat(outline(bind("SELECT count(*) FROM (SELECT * FROM sales ORDER BY 1)")
                        .plan()))
                .isEqualTo("Aggregate[](Scan[])");
        assertThat(outline(bind("SELECT 1").plan())).isEqualTo("Values()");
    }

    @Test
    void aRandomValueIsDrawnOnceWhereItIsWritten() {
        assertThat(outline(bind("SELECT r, r FROM (SELECT random() r FROM sales) WHERE r < 0.5e0")
                        .plan()))
                .isEqualTo("Project(Filter[$0 < 0.5](Project(Scan[])))");
        Plan.Sort sort = (Plan.Sort)
                bind("SELECT random(), random() FROM sales ORDER BY 2").plan();
        assertThat(sort.keys()).containsExactly(new SortKey(1, false, false));
    }

    @Test
    void anInsertGivesEveryColumnInTheTablesOrder() {
        assertThat(RowInterpreter.lines(bind("INSERT INTO sales (qty, REGION) VALUES ('1', 2), (DEFAULT, 'b')")
                        .plan()))
                .containsExactly("2|NULL|1|NULL|NULL|NULL|NULL|NULL|NULL", "b|NULL|NULL|NULL|NULL|NULL|NULL|NULL|NULL");
        assertThat(RowInterpreter.lines(
                        bind("INSERT INTO sales (time, price) SELECT NULL, qty FROM sales WHERE qty = 7")
                                .plan()))
                .containsExactly("NULL|NULL|NULL|7.00|NULL|NULL|NULL|NULL|NULL");
    }

    @Test
    void aStoredViewHasItsOwnColumnNames() {
        ViewQuery view =
                new ViewQuery("SELECT region, count(*), count(*) FROM sales GROUP BY 1", "default", List.of("r"));

        assertThat(new Binder().bindView(view, ZoneOffset.UTC, Sales.CATALOG).fields())
                .map(Field::name)
                .containsExactly("r", "count_star()", "count_star()_1");
    }

    @Test
    void warmsUp() {
        new Binder().warmUp();
    }

    private static String outline(Plan plan) {
        return switch (plan) {
            case Plan.Scan scan -> "Scan" + scan.columnIds();
            case Plan.Filter filter -> "Filter[" + text(filter.condition()) + "](" + outline(filter.input()) + ")";
            case Plan.Aggregate aggregate ->
                "Aggregate" + aggregate.keys().stream().map(BinderTest::text).toList() + "("
                        + outline(aggregate.input()) + ")";
            default ->
                plan.getClass().getSimpleName() + "(" + (plan instanceof Plan.Unary step ? outline(step.input()) : "")
                        + ")";
        };
    }

    private static String text(Expr expression) {
        return ExprText.format(Constants.fold(expression), column -> "$" + column)
                .replaceAll("[()]", "");
    }
}
