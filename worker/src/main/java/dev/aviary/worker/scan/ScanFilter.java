package dev.aviary.worker.scan;

import dev.aviary.shared.expr.Expr;
import dev.aviary.shared.expr.Operators;
import dev.aviary.worker.filter.ChunkFilter;
import dev.aviary.worker.filter.RangeFilter;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A read's condition as its terms, in the order that they were written. Threads share it.
 *
 * @param quickOrder the terms that have a quick way, in the order to try it
 */
record ScanFilter(Expr condition, Map<Integer, Expr.ColumnRef> columns, List<Term> terms, int[] quickOrder) {
    /** @param onChunk the quick way to apply it, if there is one */
    record Term(Expr condition, @Nullable ChunkFilter onChunk) {}

    static ScanFilter of(Expr condition, long expectedRows) {
        List<Term> terms = new ArrayList<>();
        Map<Integer, Integer> rangeTermByColumn = new HashMap<>();
        for (Expr term : Operators.conjuncts(condition)) {
            ChunkFilter fast = ChunkFilter.of(term, expectedRows);
            Integer earlier =
                    fast instanceof RangeFilter ? rangeTermByColumn.putIfAbsent(fast.column(), terms.size()) : null;
            if (earlier != null
                    && fast instanceof RangeFilter range
                    && terms.get(earlier) instanceof Term(Expr first, RangeFilter firstRange)) {
                terms.set(earlier, new Term(Operators.and(List.of(first, term)), firstRange.intersect(range)));
            } else {
                terms.add(new Term(term, fast));
            }
        }
        Map<Integer, Expr.ColumnRef> columns = new HashMap<>();
        condition.references().forEach(column -> columns.put(column.index(), column));
        int[] quickOrder = IntStream.range(0, terms.size())
                .filter(t -> terms.get(t).onChunk() != null)
                .boxed()
                .sorted(Comparator.comparing(
                        t -> Objects.requireNonNull(terms.get(t).onChunk()).paysByRow()))
                .mapToInt(t -> t)
                .toArray();
        return new ScanFilter(condition, columns, terms, quickOrder);
    }

    Expr.ColumnRef column(int index) {
        return Objects.requireNonNull(columns.get(index));
    }
}
