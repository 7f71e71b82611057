package dev.aviary.worker.run;

import dev.aviary.shared.column.Batch;
import dev.aviary.shared.column.BatchStream;
import dev.aviary.shared.column.Column;
import dev.aviary.shared.column.LongColumn;
import dev.aviary.shared.expr.Expr;
import dev.aviary.shared.function.Evaluator;
import java.util.ArrayDeque;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The steps that handle a batch at a time and hold nothing. */
public final class Streams {
    private Streams() {}

    public static void forEach(BatchStream stream, Consumer<Batch> action) {
        for (Batch batch = stream.next(); batch != null; batch = stream.next()) {
            action.accept(batch);
        }
    }

    /** One stream after another, each asked for only when the one before has ended. Null ends them. */
    public static BatchStream concat(Supplier<@Nullable BatchStream> parts) {
        return new BatchStream() {
            private @Nullable BatchStream current = () -> null;

            @Override
            public @Nullable Batch next() {
                for (; current != null; current = parts.get()) {
                    Batch batch = current.next();
                    if (batch != null) {
                        return batch;
                    }
                }
                return null;
            }
        };
    }

    public static BatchStream concat(List<BatchStream> parts) {
        return concat(new ArrayDeque<>(parts)::poll);
    }

    public static BatchStream project(BatchStream input, List<Expr> outputs) {
        Evaluator[] evaluators = outputs.stream().map(Evaluator::compile).toArray(Evaluator[]::new);
        return () -> {
            Batch batch = input.next();
            if (batch == null) {
                return null;
            }
            Column[] columns = new Column[evaluators.length];
            for (int c = 0; c < columns.length; c++) {
                columns[c] = evaluators[c].evaluate(batch);
            }
            return new Batch(batch.rows(), columns);
        };
    }

    public static BatchStream filter(BatchStream input, Expr condition) {
        Evaluator evaluator = Evaluator.compile(condition);
        RowBuffer passed = new RowBuffer();
        int[] positions = new int[Batch.MAX_ROWS];
        return () -> {
            for (Batch batch = input.next(); batch != null; batch = input.next()) {
                LongColumn truth = (LongColumn) evaluator.evaluate(batch);
                int count = 0;
                for (int row = 0; row < batch.rows(); row++) {
                    positions[count] = row;
                    count += truth.isNull(row) ? 0 : (int) truth.get(row);
                }
                if (count > 0) {
                    return count == batch.rows() ? batch : passed.gather(batch, positions, count);
                }
            }
            return null;
        };
    }

    /** Keeps rows {@code offset} to just before {@code end}, counted over all the streams together. */
    public static List<BatchStream> limit(List<BatchStream> inputs, long offset, long end) {
        AtomicLong seen = new AtomicLong();
        return inputs.stream().map(input -> slice(input, seen, offset, end)).toList();
    }

    private static BatchStream slice(BatchStream input, AtomicLong seen, long start, long end) {
        RowBuffer kept = new RowBuffer();
        return () -> {
            while (seen.get() < end) {
                Batch batch = input.next();
                if (batch == null) {
                    break;
                }
                long first = seen.getAndAdd(batch.rows());
                int from = Math.clamp(start - first, 0, batch.rows());
                int to = Math.clamp(end - first, 0, batch.rows());
                if (from < to) {
                    kept.clear();
                    kept.appendRange(batch, from, to - from);
                    return kept.batch();
                }
            }
            return null;
        };
    }
}
