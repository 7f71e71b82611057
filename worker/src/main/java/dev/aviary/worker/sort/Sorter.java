package dev.aviary.worker.sort;

import dev.aviary.shared.column.Batch;
import dev.aviary.shared.column.BatchStream;
import dev.aviary.shared.column.LongColumn;
import dev.aviary.shared.plan.Plan;
import dev.aviary.shared.type.DataType;
import dev.aviary.worker.run.RowBuffer;
import dev.aviary.worker.run.Run;
import dev.aviary.worker.run.Streams;
import dev.aviary.worker.scan.Cutoff;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.jspecify.annotations.Nullable;

/**
 * Gathers rows and gives the first {@code limit} of them in order. With a small limit it holds few: whenever enough have
 * gathered it sorts and trims them, and from then on turns away rows that rank below the last one kept.
 */
public final class Sorter {
    private final List<SortWords> keys;
    private final int firstColumn;
    private final long limit;
    private final @Nullable Cutoff cutoff;
    private final Run run;
    private final Run.Reservation memory;
    private final int[] admitted = new int[Batch.MAX_ROWS];
    private RowBuffer rows = new RowBuffer();
    private long worstRank = Long.MAX_VALUE;

    private Sorter(Plan.Sort sort, long limit, @Nullable Cutoff cutoff, Run run) {
        List<DataType> types = sort.types();
        keys = sort.keys().stream()
                .map(key -> new SortWords(key, types.get(key.column())))
                .toList();
        firstColumn = sort.keys().getFirst().column();
        this.limit = limit;
        this.cutoff = cutoff;
        this.run = run;
        memory = run.reserve("sorting");
    }

    /**
     * Reads all the input before it returns.
     *
     * @param limit at least 1
     * @param cutoff told of the first key's last value that can still matter
     */
    public static BatchStream sort(
            List<BatchStream> inputs, Plan.Sort sort, long limit, @Nullable Cutoff cutoff, Run run) {
        Queue<Sorter> parts = new ConcurrentLinkedQueue<>();
        run.inParallel(inputs, input -> {
            Sorter part = new Sorter(sort, limit, cutoff, run);
            Streams.forEach(input, part::add);
            parts.add(part);
        });
        Sorter all = Objects.requireNonNullElseGet(parts.poll(), () -> new Sorter(sort, limit, cutoff, run));
        for (Sorter part = parts.poll(); part != null; part = parts.poll()) {
            Streams.forEach(part.rows.stream(), all::add);
            part.rows = new RowBuffer();
            part.memory.resize(0);
        }
        return all.sorted();
    }

    private void add(Batch batch) {
        if (worstRank == Long.MAX_VALUE) {
            rows.append(batch);
        } else {
            SortWords first = keys.getFirst();
            first.load(batch);
            int count = 0;
            for (int row = 0; row < batch.rows(); row++) {
                if (first.rank(row) <= worstRank) {
                    admitted[count++] = row;
                }
            }
            if (count == 0) {
                return;
            }
            rows.append(batch, admitted, count);
        }
        memory.resize(rows.retainedBytes());
        if (rows.rows() - limit >= Math.max(limit, run.thresholds().sortBufferRows())) {
            trim();
        }
    }

    private void trim() {
        Batch all = rows.batch();
        int[] order = order();
        int last = order[(int) limit - 1];
        worstRank = keys.getFirst().rank(last);
        if (cutoff != null && !all.column(firstColumn).isNull(last)) {
            cutoff.tighten(((LongColumn) all.column(firstColumn)).get(last));
        }
        rows = new RowBuffer();
        rows.append(all, order, (int) limit);
    }

    private int[] order() {
        memory.resize(rows.retainedBytes() + RowSorter.scratchBytes(rows.rows(), keys));
        return RowSorter.sort(rows.batch(), keys, run);
    }

    private BatchStream sorted() {
        if (rows.rows() == 0) {
            return () -> null;
        }
        Batch all = rows.batch();
        int[] order = order();
        int end = (int) Math.min(limit, order.length);
        RowBuffer slice = new RowBuffer();
        int[] next = {0};
        return () -> {
            int count = Math.min(Batch.MAX_ROWS, end - next[0]);
            System.arraycopy(order, next[0], admitted, 0, count);
            next[0] += count;
            return count == 0 ? null : slice.gather(all, admitted, count);
        };
    }
}
