package dev.aviary.coordinator.view;

import dev.aviary.shared.catalog.AnalyticalView;
import dev.aviary.shared.catalog.Catalog;
import dev.aviary.shared.catalog.DataFile;
import dev.aviary.shared.catalog.PartitionStates;
import dev.aviary.shared.catalog.RefreshOutcome;
import dev.aviary.shared.coverage.Coverage;
import dev.aviary.shared.error.AviaryException;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * How a view stands at one snapshot.
 *
 * @param partitions the base partitions that the view's filter lets in
 * @param rows rows of states in use
 * @param baseRows rows of those partitions
 * @param bytes of all the files that hold its states
 * @param error why it is invalid, or why its latest refresh failed
 */
public record ViewStatus(
        State state,
        long partitions,
        long partitionsBehind,
        long rows,
        long baseRows,
        long bytes,
        @Nullable String error) {

    public enum State {
        /** Nothing is stored yet. */
        UNUSABLE,
        FRESH,
        /** Behind its table: slower, and still exact. */
        STALE,
        /** Its query no longer resolves. */
        INVALID
    }

    public static ViewStatus of(AnalyticalView view, Catalog catalog, ViewShapes shapes) {
        long bytes = view.states().values().stream()
                .map(PartitionStates::file)
                .distinct()
                .mapToLong(DataFile::bytes)
                .sum();
        ViewShape shape;
        int[] partitions;
        try {
            shape = shapes.of(view, catalog);
            partitions = shape.partitions();
        } catch (AviaryException e) {
            return new ViewStatus(State.INVALID, 0, 0, 0, 0, bytes, e.getMessage());
        }
        Coverage coverage = shape.coverage(view);
        long behind = Arrays.stream(partitions).filter(coverage::behind).count();
        RefreshOutcome last = view.lastRefresh();
        boolean everBuilt = coverage.hasStates() || (last != null && last.succeededAtMillis() != null);
        return new ViewStatus(
                !everBuilt ? State.UNUSABLE : behind == 0 ? State.FRESH : State.STALE,
                partitions.length,
                behind,
                Arrays.stream(partitions).mapToLong(coverage::stateRows).sum(),
                Arrays.stream(partitions).mapToLong(coverage.index()::rows).sum(),
                bytes,
                last == null ? null : last.error());
    }
}
