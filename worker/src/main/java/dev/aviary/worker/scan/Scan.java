package dev.aviary.worker.scan;

import dev.aviary.shared.catalog.Catalog;
import dev.aviary.shared.catalog.DataFile;
import dev.aviary.shared.catalog.Table;
import dev.aviary.shared.catalog.TableColumn;
import dev.aviary.shared.column.BatchStream;
import dev.aviary.shared.coverage.Coverage;
import dev.aviary.shared.coverage.PartitionIndex;
import dev.aviary.shared.expr.Expr;
import dev.aviary.shared.plan.Plan;
import dev.aviary.shared.plan.Share;
import dev.aviary.shared.plan.Source;
import dev.aviary.shared.plan.StateLayout;
import dev.aviary.worker.cache.ChunkLoader;
import dev.aviary.worker.run.Run;
import dev.aviary.worker.run.StepCounters;
import dev.aviary.worker.run.Streams;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A read at one snapshot: which files and states fall to this fragment, and the threads that scan them. */
public final class Scan {
    /** A partition above this size is shared out by file, so that one owner is not left with all of it. */
    private static final long SPREAD_ROWS = 16_000_000;

    private final Plan.Read read;
    private final Run run;
    private final StepCounters counters;
    private final BitSet owners = new BitSet();
    private final List<Piece> pieces = new ArrayList<>();
    private final long expectedRows;

    public Scan(Plan.Read read, Catalog catalog, Share share, ChunkLoader loader, Run run, StepCounters counters) {
        this.read = read;
        this.run = run;
        this.counters = counters;
        Table table = catalog.table(read.source().tableId());
        PartitionIndex index = PartitionIndex.of(table);
        int[] selected;
        switch (share) {
            case Share.Owners(List<Integer> numbers) -> {
                numbers.forEach(owners::set);
                selected = index.select(read.partitionFilter());
            }
            case Share.OnePartition(long id) -> {
                owners.set(0, Share.OWNER_COUNT);
                selected = new int[] {index.ordinalOf(id)};
            }
        }
        // A refresh reads each file once, and should not push out what queries keep using.
        boolean keepChunks = share instanceof Share.Owners;
        switch (read.source()) {
            case Source.Rows rows -> {
                FileSet files = new FileSet(
                        loader,
                        table.id(),
                        namesOf(table),
                        index,
                        positionsOf(table.partitionColumnIds()),
                        keepChunks,
                        counters);
                addFiles(
                        files,
                        selected,
                        rows.except() == null ? null : Coverage.of(catalog, table.id(), rows.except()));
            }
            case Source.States states -> {
                int first = states.layout().width();
                List<Integer> partitionColumns = IntStream.range(
                                first, first + table.partitionColumnIds().size())
                        .boxed()
                        .toList();
                FileSet files = new FileSet(
                        loader,
                        states.view().viewId(),
                        null,
                        index,
                        positionsOf(partitionColumns),
                        keepChunks,
                        counters);
                addStates(files, selected, Coverage.of(catalog, table.id(), states.view()), states.layout());
            }
        }
        expectedRows = pieces.stream().mapToLong(Piece::estimatedRows).sum();
    }

    public long expectedRows() {
        return expectedRows;
    }

    /**
     * Gives a stream of the read's outputs for each thread that the scan is worth, and none if there is nothing to read.
     *
     * @param keys the expressions over the outputs by which rows will be grouped
     */
    public List<BatchStream> open(Set<Expr> keys, @Nullable Cutoff cutoff) {
        if (pieces.isEmpty()) {
            return List.of();
        }
        List<Expr.ColumnRef> columns = List.copyOf(referencesOf(read.outputs()));
        List<Expr> outputs =
                read.outputs().stream().map(output -> output.over(columns)).toList();
        Set<Expr> keyColumns =
                keys.stream().map(key -> key.substitute(read.outputs())).collect(Collectors.toSet());
        Scanner.Job job =
                new Scanner.Job(ScanFilter.of(read.filter(), expectedRows), columns, keyColumns, cutoff, run, counters);
        // Tables mostly grow in time order, so the largest values are likely to be last.
        PieceQueue queue = new PieceQueue(pieces, cutoff != null && cutoff.descending());
        long threads = Math.clamp(expectedRows / run.thresholds().rowsPerThread(), 1, run.threads());
        return Stream.generate(() -> Streams.project(new Scanner(job, queue.cursor(run)), outputs))
                .limit(threads)
                .toList();
    }

    private void addFiles(FileSet files, int[] selected, @Nullable Coverage coverage) {
        PartitionIndex index = files.partitions();
        for (int ordinal : selected) {
            if (coverage != null && !coverage.behind(ordinal)) {
                continue;
            }
            boolean spread = index.rows(ordinal) > SPREAD_ROWS;
            for (DataFile file :
                    coverage == null ? index.partition(ordinal).files() : coverage.uncoveredFiles(ordinal)) {
                if (owns(spread ? file.id() : index.id(ordinal))) {
                    pieces.add(FilePiece.whole(files, ordinal, file));
                }
            }
        }
    }

    private void addStates(FileSet files, int[] selected, Coverage coverage, StateLayout layout) {
        Set<Expr.ColumnRef> used = referencesOf(read.outputs());
        used.addAll(read.filter().references());
        RollUp.Shape shape = RollUp.Shape.of(files, used, layout, run);
        pieces.addAll(
                new StateBlocks(shape, coverage, run.thresholds().blockPartitions(), this::owns).piecesFor(selected));
    }

    private boolean owns(long id) {
        return owners.get(Share.ownerOf(read.source().tableId(), id));
    }

    private static Set<Expr.ColumnRef> referencesOf(List<Expr> expressions) {
        Set<Expr.ColumnRef> references = new LinkedHashSet<>();
        expressions.forEach(expression -> references.addAll(expression.references()));
        return references;
    }

    private static @Nullable Map<Integer, String> namesOf(Table table) {
        return table.external() == null
                ? null
                : table.columns().stream().collect(Collectors.toMap(TableColumn::id, TableColumn::name));
    }

    private static Map<Integer, Integer> positionsOf(List<Integer> columns) {
        return IntStream.range(0, columns.size()).boxed().collect(Collectors.toMap(columns::get, position -> position));
    }
}
