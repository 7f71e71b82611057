package dev.aviary.coordinator.plan;

import dev.aviary.shared.catalog.Catalog;
import dev.aviary.shared.catalog.Table;
import dev.aviary.shared.expr.Expr;
import dev.aviary.shared.expr.Operators;
import dev.aviary.shared.function.Functions;
import dev.aviary.shared.plan.Plan;
import dev.aviary.shared.plan.Source;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Filters and projections over one table, in normal form. In its expressions a column's index is its id.
 *
 * @param partitionTerms conditions on the partition columns alone, which pruning settles
 * @param rowTerms the other conditions, innermost first
 */
public record TableBlock(Table table, List<Expr> partitionTerms, List<Expr> rowTerms, List<Expr> outputs) {
    /** Inlining repeats an expression at each use, which nested subqueries could make exponential. */
    private static final int MAX_INLINED_NODES = 20_000;

    /**
     * Null if the plan is anything else, or cannot be flattened without changing its meaning or cost.
     *
     * @param fold simplifies each expression, once it is over the table's columns
     */
    public static @Nullable TableBlock of(Plan plan, Catalog catalog, UnaryOperator<Expr> fold) {
        return switch (plan) {
            case Plan.Scan scan -> {
                List<Expr> columns = IntStream.range(0, scan.types().size())
                        .<Expr>mapToObj(c -> new Expr.ColumnRef(
                                scan.columnIds().get(c), scan.types().get(c)))
                        .toList();
                yield new TableBlock(catalog.table(scan.tableId()), List.of(), List.of(), columns);
            }
            case Plan.Project project -> {
                TableBlock input = of(project.input(), catalog, fold);
                yield input == null ? null : input.project(project.outputs(), fold);
            }
            case Plan.Filter filter -> {
                TableBlock input = of(filter.input(), catalog, fold);
                TableBlock condition = input == null ? null : input.project(List.of(filter.condition()), fold);
                yield input == null || condition == null ? null : input.where(condition.outputs.getFirst());
            }
            default -> null;
        };
    }

    /** Null if the outputs cannot be inlined. */
    public @Nullable TableBlock project(List<Expr> expressions, UnaryOperator<Expr> fold) {
        int[] sizes =
                outputs.stream().mapToInt(output -> (int) size(output, _ -> 1)).toArray();
        boolean tooLarge = expressions.stream()
                .anyMatch(expression -> size(expression, c -> sizes[c]) > size(expression, _ -> 1) + MAX_INLINED_NODES);
        // Two uses of one random() must see the same value.
        if (tooLarge || !outputs.stream().allMatch(Functions::immutable)) {
            return null;
        }
        List<Expr> inlined = expressions.stream()
                .map(expression -> fold.apply(expression.substitute(outputs)))
                .toList();
        return new TableBlock(table, partitionTerms, rowTerms, inlined);
    }

    /** The partition terms, over the partition columns by position. */
    public Expr partitionFilter() {
        return Operators.and(partitionTerms).over(partitionColumns());
    }

    public List<Expr.ColumnRef> partitionColumns() {
        return table.partitionColumns().stream()
                .map(column -> new Expr.ColumnRef(column.id(), column.type()))
                .toList();
    }

    /** Whether an expression has one value for all the rows of a partition. */
    public boolean constantInPartition(Expr expression) {
        return expression.columns().stream().allMatch(table.partitionColumnIds()::contains)
                && Functions.immutable(expression);
    }

    /** @param except leave out the files that this view's states cover */
    public Plan.Read read(Source.@Nullable ViewKey except) {
        return new Plan.Read(new Source.Rows(table.id(), except), partitionFilter(), Operators.and(rowTerms), outputs);
    }

    private TableBlock where(Expr condition) {
        List<Expr> onPartitions = new ArrayList<>(partitionTerms);
        List<Expr> onRows = new ArrayList<>(rowTerms);
        for (Expr term : Operators.conjuncts(condition)) {
            (constantInPartition(term) ? onPartitions : onRows).add(term);
        }
        return new TableBlock(table, onPartitions, onRows, outputs);
    }

    private static long size(Expr expression, IntUnaryOperator columnSize) {
        return switch (expression) {
            case Expr.ColumnRef column -> columnSize.applyAsInt(column.index());
            case Expr.Call call ->
                1
                        + call.arguments().stream()
                                .mapToLong(argument -> size(argument, columnSize))
                                .sum();
            case Expr.Literal _, Expr.Parameter _ -> 1;
        };
    }
}
