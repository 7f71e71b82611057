package dev.aviary.coordinator.plan;

import static org.assertj.core.api.Assertions.assertThat;

import dev.aviary.coordinator.session.Scope;
import dev.aviary.coordinator.session.Settings;
import dev.aviary.coordinator.sql.QueryText;
import dev.aviary.coordinator.view.Sales;
import dev.aviary.coordinator.view.ViewRouter;
import dev.aviary.shared.catalog.Catalog;
import dev.aviary.shared.function.RunContext;
import dev.aviary.shared.plan.Plan;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import org.junit.jupiter.api.Test;

class FragmentsTest {
    private final Sales sales = new Sales();

    @Test
    void workersBuildStatesAndTheRootMergesThem() {
        Fragments fragments = cut("SELECT region, avg(qty) FROM sales GROUP BY 1");

        assertThat(steps(fragments.root())).endsWith("MergeStates", "Receive");
        assertThat(steps(fragments.leaves().getFirst())).containsExactly("BuildStates", "Read");
    }

    @Test
    void aViewThatIsBehindMeetsTheBaseInOneFragment() {
        sales.addFile(1, 10);
        sales.createView("v", "SELECT count(*) FROM sales");
        sales.storeStates("v", "first", 1, 1);
        sales.addFile(2, 10);

        assertThat(cut("SELECT count(*) FROM sales").leaves())
                .map(FragmentsTest::steps)
                .containsExactly(List.of("Union", "Read", "BuildStates", "Read"));
    }

    @Test
    void eachWorkerSendsItsBestRowsUpToTheEndOfTheLimit() {
        Plan leaf = cut("SELECT qty FROM sales ORDER BY qty LIMIT 5 OFFSET 3")
                .leaves()
                .getFirst();

        assertThat(steps(leaf)).containsExactly("Limit", "Sort", "Read");
        assertThat(((Plan.Limit) leaf).offsetRows()).isZero();
        assertThat(((Plan.Limit) leaf).endRow()).isEqualTo(8);
    }

    @Test
    void aQueryWithoutATableNeedsNoWorker() {
        assertThat(cut("SELECT 1 + 1").leaves()).isEmpty();
    }

    private Fragments cut(String query) {
        Catalog catalog = sales.catalog();
        Scope scope = new Scope("admin", Catalog.DEFAULT_DATABASE, Settings.DEFAULT);
        RunContext run = new RunContext(List.of(), Instant.EPOCH, ZoneOffset.UTC, scope.user(), scope.database());
        Planner planner = new Planner(catalog, run, new ViewRouter(catalog, sales.shapes, null));
        return Fragments.cut(planner.plan(
                sales.binder.bind(QueryText.of(query), catalog, scope).plan()));
    }

    private static List<String> steps(Plan plan) {
        return plan.steps().stream()
                .map(step -> step.getClass().getSimpleName())
                .toList();
    }
}
