package dev.aviary.coordinator.refresh;

import dev.aviary.coordinator.plan.AggregateBlock;
import dev.aviary.coordinator.view.ViewShape;
import dev.aviary.shared.catalog.AnalyticalView;
import dev.aviary.shared.catalog.Partition;
import dev.aviary.shared.catalog.PartitionStates;
import dev.aviary.shared.coverage.Coverage;
import dev.aviary.shared.coverage.PartitionIndex;
import dev.aviary.shared.expr.Expr;
import dev.aviary.shared.plan.Plan;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a refresh has to do at one snapshot.
 *
 * @param removedPartitionIds partitions that have states but are gone, or are outside the view's filter
 */
record RefreshWork(List<Task> tasks, List<Long> removedPartitionIds, int partitions) {
    /** @param append merge the partition's new files into its states; otherwise build them from all its files */
    record Task(Partition partition, boolean append, long baseRows) {}

    static RefreshWork of(AnalyticalView view, ViewShape shape, @Nullable String fullRequestId) {
        Coverage coverage = shape.coverage(view);
        PartitionIndex index = coverage.index();
        int[] wanted = shape.partitions();
        List<Task> tasks = new ArrayList<>();
        for (int ordinal : wanted) {
            PartitionStates states = coverage.states(ordinal);
            if (states == null || (fullRequestId != null && !fullRequestId.equals(states.requestId()))) {
                tasks.add(new Task(index.partition(ordinal), false, index.rows(ordinal)));
            } else if (coverage.behind(ordinal)) {
                tasks.add(new Task(index.partition(ordinal), true, coverage.uncoveredRows(ordinal)));
            }
        }
        List<Long> removed = view.states().keySet().stream()
                .filter(id -> Arrays.binarySearch(wanted, index.ordinalOf(id)) < 0)
                .toList();
        return new RefreshWork(tasks, removed, wanted.length);
    }

    boolean isEmpty() {
        return tasks.isEmpty() && removedPartitionIds.isEmpty();
    }

    /** The plan that gives one partition's new states. */
    static Plan plan(ViewShape shape, boolean append) {
        AggregateBlock block = shape.block();
        Plan states = append
                ? new Plan.Union(List.of(
                        shape.read(Expr.Literal.TRUE, Expr.Literal.TRUE, shape.storedColumns()),
                        block.statesFromRows(shape.key())))
                : block.statesFromRows(null);
        return new Plan.MergeStates(states, block.layout(), false);
    }
}
