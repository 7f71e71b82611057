package dev.aviary.coordinator.refresh;

import dev.aviary.shared.catalog.AnalyticalView;
import dev.aviary.shared.catalog.RefreshOutcome;
import dev.aviary.shared.catalog.RefreshPolicy;
import dev.aviary.shared.catalog.Table;
import java.util.Objects;

/** Decides when a view is refreshed without being asked. */
final class RefreshTriggers {
    private RefreshTriggers() {}

    /**
     * Whether a view may be refreshed now, if it is behind.
     *
     * @param lastTriedMillis when this scheduler last saw one of its refreshes end; 0 if it has not
     */
    static boolean due(AnalyticalView view, Table table, long lastTriedMillis, long nowMillis) {
        RefreshPolicy policy = view.policy();
        RefreshOutcome last = view.lastRefresh();
        if (policy.manual()) {
            return false;
        }
        if (last == null) {
            return lastTriedMillis == 0 || nowMillis - lastTriedMillis >= policy.intervalMillis();
        }
        long lastEndMillis = Math.max(lastTriedMillis, Objects.requireNonNullElse(last.succeededAtMillis(), 0L));
        // After a failure only time brings another try, or every commit to the table would.
        boolean enoughCommits =
                last.error() == null && table.commits() - last.baseCommits() >= policy.commitsPerRefresh();
        return enoughCommits || nowMillis - lastEndMillis >= policy.intervalMillis();
    }
}
