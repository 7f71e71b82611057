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
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The states of a block of partitions, merged by just the keys that a query uses. It is cached by the identity of those
 * states, so a query visits a few blocks and not every partition, and a refresh of one partition rebuilds one block.
 */
final class RollUp extends Piece {
    private final Shape shape;
    private final Key key;
    private final long partRows;
    private final Supplier<List<Piece>> parts;
    private final @Nullable Merged cached;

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
    long estimatedRows() {
        return cached == null ? partRows : cached.rows();
    }

    @Override
    int rowGroups() {
        return 1;
    }

    @Override
    RowGroup rowGroup(int index) {
        return cached != null ? cached : shape.files().loader().cache().get(key, Merged.class, this::merge);
    }

    private Merged merge() {
        Run run = shape.run();
        Scanner.Job job = new Scanner.Job(
                ScanFilter.of(Expr.Literal.TRUE, partRows),
                shape.columns(),
                Set.copyOf(shape.columns()),
                null,
                run,
                new StepCounters());
        Aggregator aggregator = new Aggregator(shape.layout(), run.thresholds(), partRows);
        Run.Reservation memory = run.reserve("rolling up a view");
        Streams.forEach(new Scanner(job, new PieceQueue(parts.get(), false).cursor()), batch -> {
            aggregator.merge(batch);
            memory.resize(2 * aggregator.retainedBytes());
        });
        RowBuffer merged = new RowBuffer();
        Streams.forEach(aggregator.states(), merged::append);
        List<Chunk> chunks =
                Arrays.stream(merged.batch().columns()).map(Chunks::of).toList();
        memory.resize(0);
        return new Merged(merged.rows(), shape.columns(), chunks);
    }
}
