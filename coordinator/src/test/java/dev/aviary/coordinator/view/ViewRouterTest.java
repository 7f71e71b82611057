package dev.aviary.coordinator.view;

import static org.assertj.core.api.Assertions.assertThat;

import dev.aviary.coordinator.plan.Planner;
import dev.aviary.coordinator.session.Scope;
import dev.aviary.coordinator.session.Settings;
import dev.aviary.coordinator.sql.QueryText;
import dev.aviary.shared.catalog.Catalog;
import dev.aviary.shared.function.RunContext;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ViewRouterTest {
    private final Sales sales = new Sales();

    @BeforeEach
    void makeTwoDays() {
        sales.addFile(1, 20_000);
        sales.addFile(2, 20_000);
        sales.createView("v", "SELECT region, avg(qty) FROM sales WHERE item <> 'gift' GROUP BY region");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT count(*) FROM sales WHERE item <> 'gift'",
                "SELECT day, sum(qty) / count(qty) FROM sales WHERE item <> 'gift' GROUP BY day",
                "SELECT upper(region), avg(qty) FROM sales WHERE region LIKE 'n%' AND item <> 'gift' GROUP BY 1",
                "SELECT count(DISTINCT region), max(region), sum(day) FROM sales WHERE 'gift' <> item",
                "SELECT DISTINCT region FROM sales WHERE item <> 'gift' AND (region = 'north' OR day = 1)"
            })
    void usesAViewThatHoldsAllTheParts(String query) {
        sales.storeStates("v", "first", 4, 1, 2);

        assertThat(verdicts(query)).containsExactly("view v: used: 2 partitions from states, 0 from the base");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            SELECT count(*) FROM sales                                         | it keeps only rows where
            SELECT count(*) FROM sales WHERE item <> 'gift' AND qty > 1        | needs more than its dimensions
            SELECT item, count(*) FROM sales WHERE item <> 'gift' GROUP BY 1   | it is not grouped by item
            SELECT max(qty) FROM sales WHERE item <> 'gift'                    | it does not store max(qty)
            SELECT count(*) FROM sales WHERE item <> 'gift' AND random() < 0.5 | changes from row to row
            SELECT region FROM sales WHERE item <> 'gift'                      | needs the table's rows
            """)
    void saysWhyAViewDoesNotFit(String query, String reason) {
        sales.storeStates("v", "first", 4, 1, 2);

        assertThat(verdicts(query))
                .singleElement()
                .asString()
                .startsWith("view v: not used: ")
                .contains(reason);
    }

    @Test
    void takesTheViewThatReadsTheFewestRowsWithItsBacklog() {
        String query = "SELECT count(*) FROM sales WHERE item <> 'gift'";
        sales.createView("fine", "SELECT region, item, count(*) FROM sales GROUP BY 1, 2");
        sales.storeStates("fine", "first", 400, 1, 2);
        sales.storeStates("v", "first", 4, 1);
        assertThat(verdicts(query)).contains("view v: not used: view fine reads no more rows");

        sales.storeStates("v", "second", 4, 2);
        assertThat(verdicts(query)).contains("view fine: not used: view v reads no more rows");
    }

    @Test
    void needsStates() {
        assertThat(verdicts("SELECT count(*) FROM sales WHERE item <> 'gift'"))
                .containsExactly("view v: not used: it has no states for the table's current files");
    }

    @Test
    void passesOverManyStatesOnlyIfTheBaseIsSmaller() {
        sales.addFile(3, 1);
        sales.storeStates("v", "first", 20_001, 1);
        sales.storeStates("v", "first", 10_000, 3);
        String query = "SELECT count(*) FROM sales WHERE item <> 'gift' AND day = ";

        assertThat(verdicts(query + 1)).containsExactly("view v: not used: it has more rows than the table");
        assertThat(verdicts(query + 3)).containsExactly("view v: used: 1 partition from states, 0 from the base");
    }

    private List<String> verdicts(String query) {
        Catalog catalog = sales.catalog();
        Scope scope = new Scope("admin", Catalog.DEFAULT_DATABASE, Settings.DEFAULT);
        RunContext run = new RunContext(List.of(), Instant.EPOCH, ZoneOffset.UTC, scope.user(), scope.database());
        ViewRouter router = new ViewRouter(catalog, sales.shapes, null);
        new Planner(catalog, run, router)
                .plan(sales.binder.bind(QueryText.of(query), catalog, scope).plan());
        return router.explain();
    }
}
