package dev.aviary.coordinator.refresh;

import static org.assertj.core.api.Assertions.assertThat;

import dev.aviary.coordinator.view.Sales;
import dev.aviary.shared.catalog.Change;
import dev.aviary.shared.catalog.QualifiedName;
import dev.aviary.shared.catalog.RefreshOutcome;
import dev.aviary.shared.catalog.RefreshPolicy;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class RefreshTriggersTest {
    private static final long NEVER = 0;
    private static final long THEN = 1_000_000;
    private static final long INTERVAL = Sales.POLICY.intervalMillis();

    private final Sales sales = new Sales();

    @BeforeEach
    void createView() {
        sales.createView("v", "SELECT count(*) FROM sales");
    }

    @Test
    void aNewViewIsDueAtOnceButIsNotTriedWithoutPause() {
        assertThat(due(NEVER, THEN)).isTrue();
        assertThat(due(THEN, THEN + INTERVAL - 1)).isFalse();
        assertThat(due(THEN, THEN + INTERVAL)).isTrue();
    }

    @Test
    void aViewIsDueAfterItsInterval() {
        recordRefresh(null);

        assertThat(due(NEVER, THEN + INTERVAL - 1)).isFalse();
        assertThat(due(NEVER, THEN + INTERVAL)).isTrue();
    }

    @Test
    void enoughCommitsSinceTheLastRefreshMakeItDueSooner() {
        sales.addFile(1, 1);
        recordRefresh(null);
        commitFiles(Sales.POLICY.commitsPerRefresh() - 1);
        assertThat(due(THEN, THEN)).isFalse();

        commitFiles(1);
        assertThat(due(THEN, THEN)).isTrue();
    }

    @Test
    void afterAFailureOnlyTimeBringsAnotherTry() {
        recordRefresh("bad file");
        commitFiles(Sales.POLICY.commitsPerRefresh());

        assertThat(due(THEN + 5, THEN + INTERVAL)).isFalse();
        assertThat(due(THEN + 5, THEN + 5 + INTERVAL)).isTrue();
    }

    @Test
    void aManualViewIsNeverDue() {
        QualifiedName name = sales.view("v").name();
        RefreshPolicy manual = new RefreshPolicy(true, 1, 1, 20, true);
        sales.commit(new Change.CreateAnalyticalView(name, sales.view("v").query(), "UTC", List.of(), manual, true));
        commitFiles(2);

        assertThat(due(NEVER, Long.MAX_VALUE)).isFalse();
    }

    private void commitFiles(int commits) {
        IntStream.range(0, commits).forEach(day -> sales.addFile(day, 1));
    }

    private void recordRefresh(@Nullable String error) {
        sales.commit(new Change.RecordRefresh(
                sales.view("v").id(), new RefreshOutcome(THEN, sales.table().commits(), error)));
    }

    private boolean due(long lastTriedMillis, long nowMillis) {
        return RefreshTriggers.due(sales.view("v"), sales.table(), lastTriedMillis, nowMillis);
    }
}
