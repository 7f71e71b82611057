package dev.aviary.shared.catalog;

import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.pcollections.HashTreePMap;
import org.pcollections.PMap;
import org.pcollections.PSortedMap;

/**
 * A named query with stored aggregate states.
 *
 * @param timeZone the zone in which the query is read when states are built
 * @param partitionedBy as declared. States always follow the base table's partitions
 * @param states by the id of the base partition
 * @param lastRefresh null until a refresh has ended
 * @param stateFiles the files that hold the states, by path
 */
public record AnalyticalView(
        long id,
        QualifiedName name,
        ViewQuery query,
        String timeZone,
        List<String> partitionedBy,
        RefreshPolicy policy,
        PSortedMap<Long, PartitionStates> states,
        @Nullable RefreshOutcome lastRefresh,
        PMap<String, StateFile> stateFiles)
        implements Relation {

    /** Works out the state files from the states. */
    public AnalyticalView(
            long id,
            QualifiedName name,
            ViewQuery query,
            String timeZone,
            List<String> partitionedBy,
            RefreshPolicy policy,
            PSortedMap<Long, PartitionStates> states,
            @Nullable RefreshOutcome lastRefresh) {
        this(id, name, query, timeZone, partitionedBy, policy, states, lastRefresh, filesOf(states.values()));
    }

    @Override
    public Stream<String> warehousePaths() {
        return stateFiles.keySet().stream();
    }

    AnalyticalView withStates(PSortedMap<Long, PartitionStates> newStates, PMap<String, StateFile> files) {
        return new AnalyticalView(id, name, query, timeZone, partitionedBy, policy, newStates, lastRefresh, files);
    }

    AnalyticalView withLastRefresh(RefreshOutcome outcome) {
        return new AnalyticalView(id, name, query, timeZone, partitionedBy, policy, states, outcome, stateFiles);
    }

    private static PMap<String, StateFile> filesOf(Collection<PartitionStates> states) {
        Map<String, StateFile> files = new HashMap<>();
        for (PartitionStates partition : states) {
            files.merge(
                    partition.file().path(),
                    new StateFile(partition.file().id(), 1),
                    (known, _) -> new StateFile(known.id(), known.partitions() + 1));
        }
        return HashTreePMap.from(files);
    }
}
