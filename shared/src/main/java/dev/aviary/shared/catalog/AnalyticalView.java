package dev.aviary.shared.catalog;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.pcollections.PSortedMap;

/**
 * A named query with stored aggregate states.
 *
 * @param timeZone the zone in which the query is read when states are built
 * @param partitionedBy as declared. States always follow the base table's partitions
 * @param states by the id of the base partition
 * @param lastRefresh null until a refresh has ended
 */
public record AnalyticalView(
        long id,
        QualifiedName name,
        ViewQuery query,
        String timeZone,
        List<String> partitionedBy,
        RefreshPolicy policy,
        PSortedMap<Long, PartitionStates> states,
        @Nullable RefreshOutcome lastRefresh)
        implements Relation {}
