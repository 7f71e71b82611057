package dev.aviary.worker.scan;

import dev.aviary.shared.column.Batch;
import dev.aviary.shared.column.BatchStream;
import dev.aviary.shared.column.Chunk;
import dev.aviary.shared.column.Column;
import dev.aviary.shared.expr.Expr;
import dev.aviary.shared.plan.StepProfile.Counter;
import dev.aviary.worker.filter.ChunkFilter;
import dev.aviary.worker.filter.Pruning;
import dev.aviary.worker.filter.Selection;
import dev.aviary.worker.run.Run;
import dev.aviary.worker.run.StepCounters;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One thread of a scan. It filters a whole row group into a mask first, loads the other columns only if a row is left,
 * and unpacks just the selected rows, so batches are dense however selective the filter is.
 */
final class Scanner implements BatchStream {
    private final Job job;
    private final Supplier<@Nullable RowGroup> rowGroups;
    private final ColumnReader[] readers;
    private final Chunk[] chunks;
    private final IdentityHashMap<Expr, RowCondition> conditions = new IdentityHashMap<>();
    private final Selection selection = new Selection();
    private final Window window = new Window();

    /**
     * What a scan's threads share.
     *
     * @param keys the columns by which rows will be grouped
     */
    record Job(
            ScanFilter filter,
            List<Expr.ColumnRef> columns,
            Set<Expr> keys,
            @Nullable Cutoff cutoff,
            Run run,
            StepCounters counters) {}

    Scanner(Job job, Supplier<@Nullable RowGroup> rowGroups) {
        this.job = job;
        this.rowGroups = rowGroups;
        readers = job.columns().stream()
                .map(column -> new ColumnReader(column.type()))
                .toArray(ColumnReader[]::new);
        chunks = new Chunk[readers.length];
    }

    @Override
    public @Nullable Batch next() {
        while (selection.count() == 0 || !window.advance(selection)) {
            RowGroup rowGroup = rowGroups.get();
            if (rowGroup == null) {
                return null;
            }
            begin(rowGroup);
        }
        job.run().checkpoint();
        Column[] columns = new Column[readers.length];
        for (int c = 0; c < columns.length; c++) {
            columns[c] = readers[c].read(chunks[c], window);
        }
        return new Batch(window.count, columns);
    }

    private void begin(RowGroup rowGroup) {
        job.run().checkpoint();
        ScanFilter filter = job.filter();
        if (!Pruning.mayPass(filter.condition(), column -> rowGroup.bounds(filter.column(column)))) {
            job.counters().add(Counter.ROW_GROUPS_SKIPPED, 1);
            selection.selectAll(0);
            return;
        }
        job.counters().add(Counter.ROW_GROUPS_SCANNED, 1);
        job.counters().add(Counter.ROWS_SCANNED, rowGroup.rows());
        select(rowGroup);
        window.rewind();
        for (int c = 0; c < chunks.length && selection.count() > 0; c++) {
            Expr.ColumnRef column = job.columns().get(c);
            chunks[c] =
                    job.keys().contains(column) ? rowGroup.keyChunk(column, selection.count()) : rowGroup.chunk(column);
        }
    }

    /**
     * A term that can raise an error takes the general way, in the order of the SQL, after all that cannot. So it never
     * sees a row that a term before it excludes.
     */
    private void select(RowGroup rowGroup) {
        selection.selectAll(rowGroup.rows());
        if (job.cutoff() != null && selection.count() > 0) {
            job.cutoff().apply(rowGroup, selection);
        }
        ScanFilter filter = job.filter();
        List<ScanFilter.Term> terms = filter.terms();
        boolean[] applied = new boolean[terms.size()];
        for (int t : filter.quickOrder()) {
            ChunkFilter quick = Objects.requireNonNull(terms.get(t).onChunk());
            applied[t] = selection.count() > 0 && quick.apply(rowGroup.chunk(filter.column(quick.column())), selection);
        }
        for (int t = 0; t < applied.length && selection.count() > 0; t++) {
            if (!applied[t]) {
                conditions
                        .computeIfAbsent(terms.get(t).condition(), RowCondition::new)
                        .apply(rowGroup, selection, job.run());
            }
        }
    }
}
