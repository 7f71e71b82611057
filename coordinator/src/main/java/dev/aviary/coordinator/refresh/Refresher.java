package dev.aviary.coordinator.refresh;

import dev.aviary.coordinator.query.WorkerClient;
import dev.aviary.coordinator.table.ExternalTables;
import dev.aviary.coordinator.view.LostStates;
import dev.aviary.coordinator.view.ViewShape;
import dev.aviary.coordinator.view.ViewShapes;
import dev.aviary.shared.catalog.AnalyticalView;
import dev.aviary.shared.catalog.Catalog;
import dev.aviary.shared.catalog.Change;
import dev.aviary.shared.catalog.Commits;
import dev.aviary.shared.catalog.RefreshOutcome;
import dev.aviary.shared.catalog.Snapshots;
import dev.aviary.shared.catalog.Table;
import dev.aviary.shared.error.AviaryException;
import dev.aviary.shared.error.ErrorCode;
import dev.aviary.shared.storage.FileStore;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Carries out refresh requests. Its calls block. */
public final class Refresher implements RefreshScheduler.Work {
    /** How often one request starts over at a new snapshot because files changed or states were lost. */
    private static final int MAX_PASSES = 5;

    private final Snapshots snapshots;
    private final Commits commits;
    private final ViewShapes shapes;
    private final LostStates lostStates;
    private final ExternalTables externalTables;
    private final WorkerClient workers;
    private final FileStore files;
    private final Clock clock;
    private volatile boolean stopped;

    public Refresher(
            Snapshots snapshots,
            Commits commits,
            ViewShapes shapes,
            LostStates lostStates,
            ExternalTables externalTables,
            WorkerClient workers,
            FileStore files,
            Clock clock) {
        this.snapshots = snapshots;
        this.commits = commits;
        this.shapes = shapes;
        this.lostStates = lostStates;
        this.externalTables = externalTables;
        this.workers = workers;
        this.files = files;
        this.clock = clock;
    }

    /** Makes the view cover all that was committed before the call. A failure is recorded on the view, and thrown. */
    @Override
    public RefreshReport refresh(RefreshRequest request) {
        RefreshPass.Progress progress = new RefreshPass.Progress();
        for (int pass = 1; ; pass++) {
            try {
                lookAtFiles(request.viewId(), request.explicit() || pass > 1);
                try (Snapshots.Lease lease = snapshots.pin()) {
                    return runPass(request, lease.catalog(), progress);
                }
            } catch (AviaryException e) {
                if (e.code() != ErrorCode.FILE_CHANGED || pass == MAX_PASSES) {
                    recordFailure(request.viewId(), e);
                    throw e;
                }
            }
        }
    }

    /** The views that should be refreshed now without being asked. */
    @Override
    public List<AnalyticalView> due(Map<Long, Long> lastTriedMillis) {
        Catalog catalog = snapshots.latest();
        return catalog.all(AnalyticalView.class).stream()
                .filter(view ->
                        !view.policy().manual() && isDue(view, catalog, lastTriedMillis.getOrDefault(view.id(), 0L)))
                .toList();
    }

    /** Tells the scheduler, if it runs on this node, that the node is shutting down. */
    public void stop() {
        stopped = true;
    }

    @Override
    public boolean stopped() {
        return stopped;
    }

    private RefreshReport runPass(RefreshRequest request, Catalog catalog, RefreshPass.Progress progress) {
        AnalyticalView view = catalog.analyticalView(request.viewId());
        ViewShape shape = shapes.of(view, catalog);
        shape.table().checkListing();
        try {
            return new RefreshPass(request, catalog.version(), view, shape, workers, commits, files, progress)
                    .run(clock);
        } catch (AviaryException e) {
            // With the lost states dropped, another pass builds their partitions from the base.
            throw lostStates.dropAfter(e, shape, catalog)
                    ? new AviaryException(ErrorCode.FILE_CHANGED, e.getMessage(), e)
                    : e;
        }
    }

    private boolean isDue(AnalyticalView view, Catalog catalog, long lastTriedMillis) {
        try {
            ViewShape shape = shapes.of(view, catalog);
            RefreshOutcome last = view.lastRefresh();
            return RefreshTriggers.due(view, shape.table(), lastTriedMillis, clock.millis())
                    && (last == null
                            || last.error() != null
                            || !RefreshWork.of(view, shape, null).isEmpty());
        } catch (AviaryException invalid) {
            return false;
        }
    }

    private void lookAtFiles(long viewId, boolean now) {
        Catalog catalog = snapshots.latest();
        Table table = shapes.of(catalog.analyticalView(viewId), catalog).table();
        if (now) {
            AviaryException.await(externalTables.lookAgain(table.id()));
        } else {
            var _ = externalTables.awaitCurrent(table);
        }
    }

    private void recordFailure(long viewId, AviaryException failure) {
        if (!stopped
                && failure.code() != ErrorCode.CANCELLED
                && snapshots.latest().relations().get(viewId) instanceof AnalyticalView view) {
            RefreshOutcome last = Objects.requireNonNullElse(view.lastRefresh(), new RefreshOutcome(null, 0, null));
            RefreshOutcome failed =
                    new RefreshOutcome(last.succeededAtMillis(), last.baseCommits(), failure.getMessage());
            // The refresh's own failure is the one to report, whatever becomes of this commit.
            AviaryException.await(commits.commit(List.of(new Change.RecordRefresh(viewId, failed)))
                    .handle((_, _) -> true));
        }
    }
}
