package dev.aviary.worker.aggregate;

import dev.aviary.shared.column.Batch;
import dev.aviary.shared.column.BatchStream;
import dev.aviary.shared.plan.StateLayout;
import dev.aviary.worker.key.KeyHasher;
import dev.aviary.worker.run.RowBuffer;
import dev.aviary.worker.run.Run;
import dev.aviary.worker.run.Streams;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.Stream;

/**
 * Merges rows of states so that each group comes out once.
 *
 * <p>A few rows are merged on the calling thread. Many are split by the hash of their keys into buckets, each small
 * enough for the processor's cache, which threads then merge independently.
 */
public final class StateMerger {
    private static final int BUCKET_BITS = 6;

    private final StateLayout layout;
    private final Run run;
    private final List<Bucket> buckets = new ArrayList<>();

    private StateMerger(StateLayout layout, Run run) {
        this.layout = layout;
        this.run = run;
    }

    /** Reads all the input before it returns. */
    public static List<BatchStream> merge(List<BatchStream> inputs, StateLayout layout, boolean finish, Run run) {
        int fewRows = run.thresholds().radixRows();
        Aggregator few = new Aggregator(layout, run, Batch.MAX_ROWS);
        long rows = 0;
        for (int i = 0; i < inputs.size(); i++) {
            BatchStream input = inputs.get(i);
            for (Batch batch = input.next(); batch != null; batch = input.next()) {
                few.merge(batch);
                rows += batch.rows();
                if (rows > fewRows) {
                    List<BatchStream> rest = new ArrayList<>(inputs.subList(i, inputs.size()));
                    rest.set(0, Streams.concat(List.of(few.states(), input)));
                    return new StateMerger(layout, run).mergeInBuckets(rest, finish);
                }
            }
        }
        if (finish && layout.keyTypes().isEmpty()) {
            few.ensureTotalRow();
        }
        return List.of(finish ? few.results() : few.states());
    }

    private List<BatchStream> mergeInBuckets(List<BatchStream> inputs, boolean finish) {
        for (int b = 0; b < 1 << BUCKET_BITS; b++) {
            buckets.add(new Bucket());
        }
        run.inParallel(inputs, this::scatter);
        Queue<Bucket> unmerged = new ConcurrentLinkedQueue<>(buckets);
        buckets.clear();
        return Stream.generate(() -> Streams.concat(() -> {
                    Bucket bucket = unmerged.poll();
                    return bucket == null ? null : bucket.drain(finish);
                }))
                .limit(run.threads())
                .toList();
    }

    private void scatter(BatchStream input) {
        KeyHasher hasher = new KeyHasher(layout.keyTypes());
        int[][] positions = new int[buckets.size()][Batch.MAX_ROWS];
        int[] counts = new int[buckets.size()];
        Streams.forEach(input, batch -> {
            run.check();
            long[] hashes = hasher.hash(batch);
            Arrays.fill(counts, 0);
            for (int row = 0; row < batch.rows(); row++) {
                // The top bits, because the tables inside a bucket use the bottom ones.
                int bucket = (int) (hashes[row] >>> -BUCKET_BITS);
                positions[bucket][counts[bucket]++] = row;
            }
            for (int b = 0; b < counts.length; b++) {
                if (counts[b] > 0) {
                    buckets.get(b).add(batch, positions[b], counts[b]);
                }
            }
        });
    }

    /**
     * Holds rows, which are far smaller than a table of them. They are merged whenever they have doubled, or sooner if
     * memory is short, so a bucket's size follows its groups and not its input.
     */
    private final class Bucket {
        private final Run.Reservation memory = run.reserve("grouping");
        private final Queue<Batch> batches = new ArrayDeque<>();
        private RowBuffer filling = new RowBuffer();
        private long rows;
        private long bytes;
        private long rowsWhenMerged;

        synchronized void add(Batch batch, int[] positions, int count) {
            if (filling.rows() + count > Batch.MAX_ROWS) {
                setAside();
                boolean due = rows > 2 * (rowsWhenMerged + 2L * run.thresholds().radixRows());
                if (due || (!memory.tryResize(bytes) && rows > rowsWhenMerged / 2 * 3)) {
                    Streams.forEach(merge().states(), merged -> keep(merged.copy()));
                    rowsWhenMerged = rows;
                }
                memory.resize(bytes);
            }
            filling.append(batch, positions, count);
        }

        BatchStream drain(boolean finish) {
            setAside();
            Aggregator aggregator = merge();
            BatchStream release = () -> {
                memory.resize(0);
                return null;
            };
            return Streams.concat(List.of(finish ? aggregator.results() : aggregator.states(), release));
        }

        private void setAside() {
            if (filling.rows() > 0) {
                keep(filling.batch());
                filling = new RowBuffer();
            }
        }

        private void keep(Batch batch) {
            batches.add(batch);
            rows += batch.rows();
            bytes += batch.retainedBytes();
        }

        private Aggregator merge() {
            Aggregator aggregator = new Aggregator(layout, run, rows);
            for (Batch batch = batches.poll(); batch != null; batch = batches.poll()) {
                run.checkpoint();
                aggregator.merge(batch);
                bytes -= batch.retainedBytes();
                memory.resize(bytes + aggregator.retainedBytes());
            }
            rows = 0;
            return aggregator;
        }
    }
}
