package dev.aviary.worker.scan;

import dev.aviary.shared.column.Chunk;
import dev.aviary.shared.expr.Expr;
import dev.aviary.shared.plan.StateLayout;
import dev.aviary.worker.aggregate.Aggregator;
import dev.aviary.worker.cache.Chunks;
import dev.aviary.worker.cache.NodeCache;
import dev.aviary.worker.run.RowBuffer;
import dev.aviary.worker.run.Run;
import dev.aviary.worker.run.StepCounters;
import dev.aviary.worker.run.Streams;
import java.nio.LongBuffer;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The states of a block of partitions, merged by just the keys that a query uses. It is cached by the identity of those
 * states, so a query visits a few blocks and not every partition, and a refresh of one partition rebuilds one block.
 */
final class RollUp implements Piece {
    /** What a merge holds for each group and column: keys, index, states, their slack, and two copies at its end. */
    private static final long BYTES_PER_VALUE = 64;

    private final Shape shape;
    private final Key key;
    private final long partRows;
    private final Supplier<List<Piece>> parts;
    private final @Nullable Merged cached;
    private @Nullable Queue<Piece> unmerged;

    /**
     * What the roll-ups of one scan have in common.
     *
     * @param columns the keys and partition columns in use, then the states in use
     */
    record Shape(FileSet files, List<Expr.ColumnRef> columns, StateLayout layout, Run run) {
        boolean usesPartitionColumns() {
            return columns.stream().anyMatch(column -> files.partitionColumns().containsKey(column.index()));
        }

        static Shape of(FileSet files, Set<Expr.ColumnRef> used, StateLayout stored, Run run) {
            int firstState = stored.keyTypes().size();
            Map<Boolean, List<Expr.ColumnRef>> isState = used.stream()
                    .sorted(Comparator.comparingInt(Expr.ColumnRef::index))
                    .collect(Collectors.partitioningBy(
                            column -> column.index() >= firstState && column.index() < stored.width()));
            List<Expr.ColumnRef> keys = Objects.requireNonNull(isState.get(false));
            List<Expr.ColumnRef> states = Objects.requireNonNull(isState.get(true));
            StateLayout layout = new StateLayout(
                    keys.stream().map(Expr::type).toList(),
                    states.stream()
                            .map(column -> stored.states().get(column.index() - firstState))
                            .toList());
            return new Shape(
                    files, Stream.concat(keys.stream(), states.stream()).toList(), layout, run);
        }
    }

    private record Key(long relationId, List<Expr.ColumnRef> columns, LongBuffer stateIds) implements NodeCache.Key {}

    private record Merged(int rows, List<Expr.ColumnRef> columns, List<Chunk> chunks)
            implements RowGroup, NodeCache.Entry {
        @Override
        public Chunk chunk(Expr.ColumnRef column) {
            return chunks.get(columns.indexOf(column));
        }

        @Override
        public long retainedBytes() {
            return 1024 + chunks.stream().mapToLong(Chunk::retainedBytes).sum();
        }
    }

    /**
     * @param statesIds name the states that the parts hold between them, which are {@code partRows} rows and not none
     */
    RollUp(Shape shape, long[] statesIds, long partRows, Supplier<List<Piece>> parts) {
        this.shape = shape;
        this.partRows = partRows;
        this.parts = parts;
        key = new Key(shape.files().relationId(), shape.columns(), LongBuffer.wrap(statesIds));
        cached = shape.files().loader().cache().find(key, Merged.class);
    }

    @Override
    public long estimatedRows() {
        return cached == null ? partRows : cached.rows();
    }

    @Override
    public synchronized @Nullable RowGroup claim(boolean backwards, Run.Reservation memory) {
        if (unmerged == null) {
            unmerged = new ArrayDeque<>();
            Merged merged = cached == null ? tryMerge() : cached;
            if (merged != null) {
                return merged;
            }
            unmerged.addAll(parts.get());
        }
        for (Piece part; (part = unmerged.peek()) != null; unmerged.remove()) {
            RowGroup rowGroup = part.claim(backwards, memory);
            if (rowGroup != null) {
                return rowGroup;
            }
        }
        return null;
    }

    /** Null if memory is short. The parts are then read as they are, since a view must not make a query fail. */
    private @Nullable Merged tryMerge() {
        Run.Reservation memory = shape.run().reserve("rolling up a view");
        if (!memory.tryResize(
                partRows * BYTES_PER_VALUE * Math.max(1, shape.columns().size()))) {
            return null;
        }
        Merged merged = shape.files().loader().cache().get(key, Merged.class, this::merge);
        memory.resize(0);
        return merged;
    }

    private Merged merge() {
        Run run = shape.run();
        List<Expr.ColumnRef> columns = shape.columns();
        Scanner.Job job = new Scanner.Job(
                ScanFilter.of(Expr.Literal.TRUE, partRows),
                columns,
                Set.copyOf(columns),
                null,
                run,
                new StepCounters());
        Aggregator aggregator = new Aggregator(shape.layout(), run, partRows);
        Streams.forEach(new Scanner(job, new PieceQueue(parts.get(), false).cursor(run)), aggregator::merge);
        RowBuffer merged = new RowBuffer();
        Streams.forEach(aggregator.states(), merged::append);
        return new Merged(
                merged.rows(),
                columns,
                Arrays.stream(merged.batch().columns()).map(Chunks::of).toList());
    }
}
