package dev.aviary.coordinator.sql.bind;

import dev.aviary.shared.expr.Expr;
import dev.aviary.shared.plan.AggregateCall;
import dev.aviary.shared.plan.Plan;
import dev.aviary.shared.plan.SortKey;
import dev.aviary.shared.type.DataType;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Drops the columns, aggregates and sorts that nothing above them needs, and merges a projection into the step that
 * reads it wherever that computes nothing twice. Group keys always stay.
 */
final class ColumnPruning {
    /** A plan that gives some of the columns of another: those in {@code kept}, in their old order. */
    private record Pruned(Plan plan, BitSet kept) {
        int index(int column) {
            return kept.get(0, column).cardinality();
        }

        Expr remap(Expr expression) {
            return expression.rewrite(node -> node instanceof Expr.ColumnRef(int column, DataType type)
                    ? new Expr.ColumnRef(index(column), type)
                    : node);
        }

        List<Expr> remap(List<Expr> expressions) {
            return expressions.stream().map(this::remap).toList();
        }
    }

    private ColumnPruning() {}

    static Plan apply(Plan plan) {
        return prune(plan, first(plan.types().size()), true).plan();
    }

    /** The given outputs of a plan, in as few steps as will do. */
    static Plan project(Plan input, List<Expr> outputs) {
        if (outputs.equals(PlanBuilder.columns(input.types()))) {
            return input;
        }
        if (input instanceof Plan.Project below && computedOnce(below.outputs(), outputs)) {
            return project(below.input(), substitute(outputs, below.outputs()));
        }
        if (input instanceof Plan.Values(List<DataType> _, List<List<Expr>> rows)
                && (rows.size() == 1 || outputs.stream().noneMatch(Expr.Call.class::isInstance))
                && rows.stream().allMatch(row -> computedOnce(row, outputs))) {
            return new Plan.Values(
                    outputs.stream().map(Expr::type).toList(),
                    rows.stream().map(row -> substitute(outputs, row)).toList());
        }
        return new Plan.Project(input, outputs);
    }

    /** @param ordered whether the order of the rows matters above */
    private static Pruned prune(Plan plan, BitSet needed, boolean ordered) {
        return switch (plan) {
            case Plan.Scan scan ->
                new Pruned(
                        new Plan.Scan(scan.tableId(), pick(scan.columnIds(), needed), pick(scan.types(), needed)),
                        needed);
            case Plan.Values values ->
                new Pruned(
                        new Plan.Values(
                                pick(values.types(), needed),
                                values.rows().stream()
                                        .map(row -> pick(row, needed))
                                        .toList()),
                        needed);
            case Plan.Filter filter -> {
                BitSet read = filter.condition().columns();
                read.or(needed);
                Pruned input = prune(filter.input(), read, ordered);
                yield new Pruned(new Plan.Filter(input.plan(), input.remap(filter.condition())), input.kept());
            }
            case Plan.Project project -> {
                List<Expr> outputs = pick(project.outputs(), needed);
                Pruned input = prune(project.input(), read(outputs), ordered);
                yield new Pruned(project(input.plan(), input.remap(outputs)), needed);
            }
            case Plan.Aggregate aggregate -> aggregate(aggregate, needed);
            case Plan.Sort sort -> ordered ? sort(sort, needed) : prune(sort.input(), needed, false);
            case Plan.Limit limit -> {
                Pruned input = prune(limit.input(), needed, true);
                yield new Pruned(limit.withInput(input.plan()), input.kept());
            }
            case Plan.Union union -> union(union, needed, ordered);
            default -> throw new IllegalArgumentException("Not a step of a bound query: " + plan);
        };
    }

    private static Pruned aggregate(Plan.Aggregate aggregate, BitSet needed) {
        int keyCount = aggregate.keys().size();
        BitSet kept = first(keyCount);
        kept.or(needed);
        if (kept.isEmpty()) {
            return new Pruned(new Plan.Values(List.of(), List.of(List.of())), kept);
        }
        List<AggregateCall> calls = pick(aggregate.calls(), kept.get(keyCount, kept.length()));
        List<Expr> inputs = new ArrayList<>(aggregate.keys());
        calls.forEach(call -> Optional.ofNullable(call.argument()).ifPresent(inputs::add));
        Pruned pruned = prune(aggregate.input(), read(inputs), false);

        Plan input = pruned.plan();
        List<Expr> remapped = pruned.remap(inputs);
        if (input instanceof Plan.Project below && computedOnce(below.outputs(), remapped)) {
            input = below.input();
            remapped = substitute(remapped, below.outputs());
        }
        Iterator<Expr> arguments = remapped.listIterator(keyCount);
        List<AggregateCall> rebuilt = new ArrayList<>();
        for (AggregateCall call : calls) {
            rebuilt.add(
                    call.argument() == null
                            ? call
                            : new AggregateCall(call.function(), arguments.next(), call.distinct()));
        }
        return new Pruned(
                new Plan.Aggregate(input, List.copyOf(remapped.subList(0, keyCount)), List.copyOf(rebuilt)), kept);
    }

    private static Pruned sort(Plan.Sort sort, BitSet needed) {
        BitSet read = (BitSet) needed.clone();
        sort.keys().forEach(key -> read.set(key.column()));
        Pruned input = prune(sort.input(), read, false);
        List<SortKey> keys = sort.keys().stream()
                .map(key -> new SortKey(input.index(key.column()), key.descending(), key.nullsFirst()))
                .toList();
        return new Pruned(new Plan.Sort(input.plan(), keys), input.kept());
    }

    private static Pruned union(Plan.Union union, BitSet needed, boolean ordered) {
        List<Expr> columns = pick(PlanBuilder.columns(union.types()), needed);
        List<Plan> branches = new ArrayList<>();
        for (Plan input : union.inputs()) {
            Pruned pruned = prune(input, needed, ordered);
            Plan branch = project(pruned.plan(), pruned.remap(columns));
            branches.addAll(branch instanceof Plan.Union(List<Plan> nested) ? nested : List.of(branch));
        }
        return new Pruned(new Plan.Union(List.copyOf(branches)), needed);
    }

    /** Whether the readers use each of the inputs that take work to compute at most once. */
    private static boolean computedOnce(List<Expr> inputs, List<Expr> readers) {
        Set<Integer> used = new HashSet<>();
        return readers.stream()
                .noneMatch(reader -> reader.anyMatch(node -> node instanceof Expr.ColumnRef(int column, DataType _)
                        && inputs.get(column) instanceof Expr.Call
                        && !used.add(column)));
    }

    private static List<Expr> substitute(List<Expr> readers, List<Expr> inputs) {
        return readers.stream().map(reader -> reader.substitute(inputs)).toList();
    }

    private static BitSet read(List<Expr> expressions) {
        BitSet columns = new BitSet();
        expressions.forEach(expression -> expression.addColumnsTo(columns));
        return columns;
    }

    private static BitSet first(int count) {
        BitSet columns = new BitSet();
        columns.set(0, count);
        return columns;
    }

    private static <T> List<T> pick(List<T> all, BitSet indexes) {
        return indexes.stream().mapToObj(all::get).toList();
    }
}
