package dev.aviary.coordinator.view;

import dev.aviary.shared.catalog.AnalyticalView;
import dev.aviary.shared.catalog.Catalog;
import dev.aviary.shared.catalog.Change;
import dev.aviary.shared.catalog.Commits;
import dev.aviary.shared.catalog.DataFile;
import dev.aviary.shared.catalog.PartitionStates;
import dev.aviary.shared.catalog.Snapshots;
import dev.aviary.shared.error.AviaryException;
import dev.aviary.shared.error.ErrorCode;
import dev.aviary.shared.storage.FileStore;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Takes the states in deleted or corrupt files out of their view. It is then merely behind: queries read those
 * partitions from the base, and any refresh builds them again.
 */
public final class LostStates {
    private static final Logger LOG = LoggerFactory.getLogger(LostStates.class);

    private final Snapshots snapshots;
    private final Commits commits;
    private final FileStore files;

    public LostStates(Snapshots snapshots, Commits commits, FileStore files) {
        this.snapshots = snapshots;
        this.commits = commits;
        this.files = files;
    }

    /**
     * Drops the states whose file caused a failure. It blocks.
     *
     * @param shape of a view whose states the failed work read
     * @param snapshot at which it read them
     * @return false if the failure was not about one of the view's files
     */
    public boolean dropAfter(AviaryException failure, ViewShape shape, Catalog snapshot) {
        long viewId = shape.key().viewId();
        if (snapshot.analyticalView(viewId).warehousePaths().noneMatch(path -> isAbout(failure, path))) {
            return false;
        }
        if (snapshots.latest().relations().get(viewId) instanceof AnalyticalView view) {
            LOG.warn("The view {} has lost states: {}", view.name(), failure.getMessage());
            Change drop = new Change.PutStates(viewId, shape.table().id(), List.of(), lostPartitionIds(view, failure));
            // If this commit fails, whoever meets the file next tries again.
            AviaryException.await(commits.commit(List.of(drop)).handle((_, _) -> true));
        }
        return true;
    }

    /** Files seldom go missing alone, so it looks for the view's others too. */
    private List<Long> lostPartitionIds(AnalyticalView view, AviaryException failure) {
        Set<DataFile> lost = view.states().values().stream()
                .map(PartitionStates::file)
                .distinct()
                .filter(file -> isAbout(failure, file.path()) || isGone(file))
                .collect(Collectors.toSet());
        return view.states().values().stream()
                .filter(states -> lost.contains(states.file()))
                .map(PartitionStates::partitionId)
                .toList();
    }

    /** These errors always name their file, and no warehouse path is part of another. */
    private static boolean isAbout(AviaryException failure, String path) {
        return (failure.code() == ErrorCode.FILE_CHANGED || failure.code() == ErrorCode.BAD_FILE)
                && failure.getMessage().contains(path);
    }

    private boolean isGone(DataFile file) {
        try {
            files.open(file.path(), file.bytes(), file.stamp()).close();
            return false;
        } catch (AviaryException e) {
            return e.code() == ErrorCode.FILE_CHANGED;
        }
    }
}
