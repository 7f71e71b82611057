package dev.aviary.coordinator.refresh;

import dev.aviary.coordinator.session.Settings;
import dev.aviary.shared.catalog.AnalyticalView;
import dev.aviary.shared.catalog.RefreshPolicy;
import java.util.UUID;

/**
 * A refresh that was asked for and has not ended. The journal stores it.
 *
 * @param full rebuild every partition, except those whose states bear this request's id
 * @param explicit asked for by a statement, which promises to look for changed files first
 */
public record RefreshRequest(
        String id, long viewId, boolean full, boolean explicit, int partitionsPerBatch, boolean restartable) {

    static RefreshRequest inBackground(AnalyticalView view) {
        RefreshPolicy policy = view.policy();
        return new RefreshRequest(
                UUID.randomUUID().toString(),
                view.id(),
                false,
                false,
                policy.partitionsPerBatch(),
                policy.restartable());
    }

    /** A setting that the session has moved off its default overrides the one that the view was made with. */
    static RefreshRequest explicit(AnalyticalView view, boolean full, Settings session) {
        int batch = session.maxPartitionsPerRefreshInsert();
        return new RefreshRequest(
                UUID.randomUUID().toString(),
                view.id(),
                full,
                true,
                batch == Settings.DEFAULT.maxPartitionsPerRefreshInsert()
                        ? view.policy().partitionsPerBatch()
                        : batch,
                session.refreshRestartability() && view.policy().restartable());
    }
}
