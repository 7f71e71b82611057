package dev.aviary.coordinator.view;

import dev.aviary.coordinator.plan.AggregateBlock;
import dev.aviary.coordinator.plan.Router;
import dev.aviary.coordinator.plan.TableBlock;
import dev.aviary.shared.catalog.AnalyticalView;
import dev.aviary.shared.catalog.Catalog;
import dev.aviary.shared.catalog.Table;
import dev.aviary.shared.coverage.Coverage;
import dev.aviary.shared.coverage.PartitionIndex;
import dev.aviary.shared.error.AviaryException;
import dev.aviary.shared.plan.Plan;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Routes the blocks of one query at one snapshot, and remembers why. */
public final class ViewRouter implements Router {
    /** Reading this many rows of states takes no time worth saving, however small the base is. */
    private static final long FEW_STATES = 10_000;

    private final Catalog catalog;
    private final ViewShapes shapes;
    private final @Nullable String whyOff;
    private final List<Supplier<String>> verdicts = new ArrayList<>();
    private final List<ViewShape> used = new CopyOnWriteArrayList<>();

    /** What a view would save one block. Rows count only in the partitions that the block needs. */
    private record Candidate(
            ViewShape shape,
            Plan.Read states,
            int withStates,
            int fromBase,
            int appended,
            long stateRows,
            long baseRows) {
        long rowsRead() {
            return stateRows + baseRows;
        }
    }

    /** @param whyOff the reason to use no view at all, if there is one */
    public ViewRouter(Catalog catalog, ViewShapes shapes, @Nullable String whyOff) {
        this.catalog = catalog;
        this.shapes = shapes;
        this.whyOff = whyOff;
    }

    /** A line for each view on the query's tables, for each time that the query reads the table. */
    public List<String> explain() {
        return verdicts.stream().map(Supplier::get).toList();
    }

    /** The views whose states the query reads. */
    public List<ViewShape> used() {
        return List.copyOf(used);
    }

    @Override
    public Plan rowsOf(TableBlock block) {
        shapes.on(block.table(), catalog)
                .forEach(shape -> refuse(shape, () -> "the query needs the table's rows, not groups"));
        return block.read(null);
    }

    @Override
    public Plan statesOf(AggregateBlock block) {
        List<Candidate> candidates = candidates(block);
        Candidate best = candidates.stream()
                .min(Comparator.comparingLong(Candidate::rowsRead))
                .orElse(null);
        if (best == null) {
            return block.statesFromRows(null);
        }
        used.add(best.shape());
        verdicts.add(() -> "view %s: used: %s from states, %d from the base%s"
                .formatted(
                        nameOf(best.shape()),
                        best.withStates() + (best.withStates() == 1 ? " partition" : " partitions"),
                        best.fromBase(),
                        best.appended() == 0 ? "" : " (%d of them only for new files)".formatted(best.appended())));
        candidates.stream()
                .filter(other -> other != best)
                .forEach(other -> refuse(other.shape(), () -> "view " + nameOf(best.shape()) + " reads no more rows"));
        return best.fromBase() == 0
                ? best.states()
                : new Plan.Union(
                        List.of(best.states(), block.statesFromRows(best.shape().key())));
    }

    private List<Candidate> candidates(AggregateBlock block) {
        Table table = block.rows().table();
        List<Candidate> candidates = new ArrayList<>();
        int[] needed = null;
        for (ViewShape shape : shapes.on(table, catalog)) {
            String off = whyOff;
            switch (off == null ? ViewMatch.of(block, shape) : new ViewMatch.Misfit(() -> off)) {
                case ViewMatch.Misfit misfit -> refuse(shape, misfit.reason());
                case ViewMatch.Fits fits -> {
                    needed = needed == null
                            ? PartitionIndex.of(table).select(block.rows().partitionFilter())
                            : needed;
                    Candidate candidate = weigh(shape, fits.states(), needed);
                    if (candidate != null) {
                        candidates.add(candidate);
                    }
                }
            }
        }
        return candidates;
    }

    /** Null if the view fits but would not help. */
    private @Nullable Candidate weigh(ViewShape shape, Plan.Read states, int[] needed) {
        Coverage coverage = shape.coverage(viewOf(shape));
        if (!coverage.hasStates()) {
            refuse(shape, () -> "it has no states for the table's current files");
            return null;
        }
        int withStates = 0;
        int fromBase = 0;
        long stateRows = 0;
        long baseRows = 0;
        long unroutedRows = 0;
        for (int ordinal : needed) {
            withStates += coverage.states(ordinal) == null ? 0 : 1;
            fromBase += coverage.behind(ordinal) ? 1 : 0;
            stateRows += coverage.stateRows(ordinal);
            baseRows += coverage.uncoveredRows(ordinal);
            unroutedRows += coverage.index().rows(ordinal);
        }
        if (stateRows > FEW_STATES && unroutedRows < stateRows) {
            refuse(shape, () -> "it has more rows than the table");
            return null;
        }
        if (withStates == 0 && needed.length > 0 && !letsInAny(shape, needed)) {
            return null;
        }
        return new Candidate(
                shape, states, withStates, fromBase, withStates + fromBase - needed.length, stateRows, baseRows);
    }

    /** Refuses the view if its filter lets in none of the partitions. A filter that fails is not the query's fault. */
    private boolean letsInAny(ViewShape shape, int[] needed) {
        try {
            if (Arrays.stream(shape.partitions()).anyMatch(ordinal -> Arrays.binarySearch(needed, ordinal) >= 0)) {
                return true;
            }
            refuse(shape, () -> "its filter leaves out every partition that the query needs");
        } catch (AviaryException e) {
            refuse(shape, () -> "its filter fails: " + e.getMessage());
        }
        return false;
    }

    private void refuse(ViewShape shape, Supplier<String> reason) {
        verdicts.add(() -> "view " + nameOf(shape) + ": not used: " + reason.get());
    }

    private AnalyticalView viewOf(ViewShape shape) {
        return catalog.analyticalView(shape.key().viewId());
    }

    private String nameOf(ViewShape shape) {
        return viewOf(shape).name().name();
    }
}
