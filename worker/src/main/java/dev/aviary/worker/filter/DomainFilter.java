package dev.aviary.worker.filter;

import dev.aviary.shared.column.Batch;
import dev.aviary.shared.column.Bits;
import dev.aviary.shared.column.Cells;
import dev.aviary.shared.column.Chunk;
import dev.aviary.shared.column.Column;
import dev.aviary.shared.column.Dictionary;
import dev.aviary.shared.column.LongColumn;
import dev.aviary.shared.column.PackedChunk;
import dev.aviary.shared.error.AviaryException;
import dev.aviary.shared.expr.Expr;
import dev.aviary.shared.function.Evaluator;
import dev.aviary.shared.function.Functions;
import dev.aviary.worker.key.NodeDictionary;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Any condition on one column that has few possible values: a dictionary's entries, or a narrow range of numbers. The
 * condition is evaluated once for each value, and rows are then only looked up. If the values that pass form a few runs,
 * as with {@code =} or a short {@code IN}, even the look-up is a range scan.
 */
final class DomainFilter implements ChunkFilter {
    private static final int MAX_NUMBERS = 1 << 16;
    private static final int MAX_RUNS = 6;

    private final Expr.ColumnRef column;
    private final Expr onFirstColumn;
    private final long expectedRows;
    private volatile @Nullable Verdicts latest;
    private volatile boolean failed;

    /**
     * @param source the dictionary, or null for numbers
     * @param passes a bit for each of the {@code size} values from {@code first} on
     * @param runs the first and last value of each run that passes; null if there are many
     */
    private record Verdicts(
            @Nullable Dictionary source,
            long first,
            int size,
            long[] passes,
            long @Nullable [] runs,
            boolean nullPasses) {
        boolean cover(@Nullable Dictionary dictionary, PackedChunk values) {
            return source == dictionary && values.min() >= first && values.max() <= first + (size - 1);
        }
    }

    private DomainFilter(Expr condition, Expr.ColumnRef column, long expectedRows) {
        this.column = column;
        this.expectedRows = expectedRows;
        onFirstColumn = condition.over(List.of(column));
    }

    static @Nullable DomainFilter of(Expr condition, long expectedRows) {
        Set<Expr.ColumnRef> columns = condition.references();
        return columns.size() == 1 && Functions.immutable(condition)
                ? new DomainFilter(condition, columns.iterator().next(), expectedRows)
                : null;
    }

    @Override
    public int column() {
        return column.index();
    }

    @Override
    public boolean paysByRow() {
        return true;
    }

    @Override
    public boolean apply(Chunk chunk, Selection selection) {
        Dictionary dictionary = chunk instanceof Chunk.Coded coded ? coded.dictionary() : null;
        if (failed || !((chunk instanceof Chunk.Coded coded ? coded.codes() : chunk) instanceof PackedChunk values)) {
            return false;
        }
        Verdicts verdicts = latest;
        if (verdicts == null || !verdicts.cover(dictionary, values)) {
            verdicts = judge(dictionary, values, selection.count());
            if (verdicts == null) {
                return false;
            }
        }
        long[] marks = selection.marks();
        long[] runs = verdicts.runs();
        if (runs == null) {
            markByLookUp(values, verdicts, selection.mask(), marks);
        } else {
            for (int r = 0; r < runs.length; r += 2) {
                RangeKernels.mark(values, runs[r], runs[r + 1], marks);
            }
        }
        selection.keepMarked(values.nullBits(), verdicts.nullPasses());
        return true;
    }

    /** Null if there are more values than rows to be saved, or if the condition fails for one of them. */
    private @Nullable Verdicts judge(@Nullable Dictionary dictionary, PackedChunk values, int selectedRows) {
        try {
            if (dictionary instanceof NodeDictionary) {
                return judgeNewEntries(dictionary, values);
            }
            if (dictionary != null) {
                int size = dictionary.entries().size();
                return size > selectedRows ? null : evaluate(dictionary, 0, size, null);
            }
            long span = values.max() - values.min();
            if (span < 0 || span >= Math.min(MAX_NUMBERS, selectedRows / 4)) {
                return null;
            }
            Verdicts verdicts = evaluate(null, values.min(), (int) span + 1, null);
            latest = verdicts;
            return verdicts;
        } catch (AviaryException e) {
            // The value may be in no row that is selected. The general way raises the error only if it is.
            failed = true;
            return null;
        }
    }

    private synchronized @Nullable Verdicts judgeNewEntries(Dictionary dictionary, PackedChunk codes) {
        Verdicts known = latest;
        if (known != null && known.cover(dictionary, codes)) {
            return known;
        }
        int size = dictionary.entries().size();
        if (size > expectedRows) {
            return null;
        }
        known = evaluate(dictionary, 0, size, known != null && known.source() == dictionary ? known : null);
        latest = known;
        return known;
    }

    private Verdicts evaluate(@Nullable Dictionary dictionary, long first, int size, @Nullable Verdicts earlier) {
        Evaluator evaluator = Evaluator.compile(onFirstColumn);
        long[] passes = Arrays.copyOf(earlier == null ? new long[0] : earlier.passes(), Bits.words(size));
        Column some = Column.of(column.type());
        for (int from = earlier == null ? 0 : earlier.size(); from < size; from += Batch.MAX_ROWS) {
            int count = Math.min(Batch.MAX_ROWS, size - from);
            some.clear();
            if (dictionary != null) {
                some.appendRange(dictionary.entries(), from, count);
            } else {
                long[] numbers = ((LongColumn) some).reset(count);
                for (int i = 0; i < count; i++) {
                    numbers[i] = first + from + i;
                }
            }
            LongColumn truth = (LongColumn) evaluator.evaluate(new Batch(count, new Column[] {some}));
            for (int i = 0; i < count; i++) {
                if (truth.isTrue(i)) {
                    Bits.set(passes, from + i);
                }
            }
        }
        Batch justNull = new Batch(1, new Column[] {Cells.repeat(null, column.type(), 1)});
        boolean nullPasses = ((LongColumn) evaluator.evaluate(justNull)).isTrue(0);
        return new Verdicts(dictionary, first, size, passes, runsOf(BitSet.valueOf(passes), first), nullPasses);
    }

    private static long @Nullable [] runsOf(BitSet passes, long first) {
        long[] runs = new long[2 * MAX_RUNS];
        int length = 0;
        for (int start = passes.nextSetBit(0), end; start >= 0; start = passes.nextSetBit(end)) {
            if (length == runs.length) {
                return null;
            }
            end = passes.nextClearBit(start);
            runs[length++] = first + start;
            runs[length++] = first + end - 1;
        }
        return Arrays.copyOf(runs, length);
    }

    private static void markByLookUp(PackedChunk values, Verdicts verdicts, long[] selected, long[] marks) {
        long[] some = new long[Batch.MAX_ROWS];
        for (int from = 0; from < values.rows(); from += some.length) {
            int count = Math.min(some.length, values.rows() - from);
            Unpack.values(values, from, count, some);
            for (int at = 0; at < count; at += 64) {
                marks[(from + at) >>> 6] = lookUp(verdicts, some, at, selected[(from + at) >>> 6]);
            }
        }
    }

    private static long lookUp(Verdicts verdicts, long[] values, int at, long selected) {
        long[] passes = verdicts.passes();
        long bits = 0;
        for (long rest = selected; rest != 0; rest &= rest - 1) {
            int offset = (int) (values[at + Long.numberOfTrailingZeros(rest)] - verdicts.first());
            bits |= Long.lowestOneBit(rest) & -(passes[offset >>> 6] >>> offset & 1);
        }
        return bits;
    }
}
