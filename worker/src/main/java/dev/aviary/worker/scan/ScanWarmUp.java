package dev.aviary.worker.scan;

import dev.aviary.shared.column.Batch;
import dev.aviary.shared.column.Chunk;
import dev.aviary.shared.column.LongColumn;
import dev.aviary.shared.expr.Expr;
import dev.aviary.shared.expr.Operators;
import dev.aviary.shared.type.DataType;
import dev.aviary.worker.cache.Chunks;
import dev.aviary.worker.run.MemoryPool;
import dev.aviary.worker.run.Run;
import dev.aviary.worker.run.StepCounters;
import dev.aviary.worker.run.Streams;
import dev.aviary.worker.run.Thresholds;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.SplittableRandom;

/** Filters and unpacks made-up chunks until those loops are compiled. Vector code is very slow before that. */
public final class ScanWarmUp {
    private static final int ROWS = 2 * Batch.MAX_ROWS;
    private static final int ROUNDS = 400;
    private static final int[] VALUE_BITS = {7, 15, 31, 62};

    private record MadeUp(int rows, List<Chunk> chunks) implements RowGroup {
        @Override
        public Chunk chunk(Expr.ColumnRef column) {
            return chunks.get(column.index());
        }
    }

    private ScanWarmUp() {}

    /** Meant for a background thread at start-up. */
    public static void run() {
        SplittableRandom random = new SplittableRandom(0);
        List<Chunk> chunks = new ArrayList<>();
        List<Expr.ColumnRef> columns = new ArrayList<>();
        List<Expr> terms = new ArrayList<>();
        for (int bits : VALUE_BITS) {
            LongColumn values = new LongColumn();
            random.longs(ROWS, 0, 1L << bits).forEach(values::append);
            values.setNull(random.nextInt(ROWS));
            Expr.ColumnRef column = new Expr.ColumnRef(chunks.size(), DataType.BIGINT);
            chunks.add(Chunks.of(values));
            columns.add(column);
            terms.add(new Expr.Call(
                    Operators.GREATER,
                    List.of(column, new Expr.Literal(1L << (bits - 3), DataType.BIGINT)),
                    DataType.BOOLEAN));
        }
        Run run = new Run(new MemoryPool(0), Thresholds.DEFAULT, 1);
        Scanner.Job job = new Scanner.Job(
                ScanFilter.of(Operators.and(terms), ROWS), columns, Set.of(), null, run, new StepCounters());
        Queue<RowGroup> rowGroups = new ArrayDeque<>(Collections.nCopies(ROUNDS, new MadeUp(ROWS, chunks)));
        Streams.forEach(new Scanner(job, rowGroups::poll), _ -> {});
    }
}
