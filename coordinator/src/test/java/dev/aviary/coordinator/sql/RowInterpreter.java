package dev.aviary.coordinator.sql;

import static org.assertj.core.api.Assertions.assertThat;

import dev.aviary.shared.expr.Expr;
import dev.aviary.shared.function.CallContext;
import dev.aviary.shared.function.Constants;
import dev.aviary.shared.function.Functions;
import dev.aviary.shared.function.RunContext;
import dev.aviary.shared.plan.AggregateCall;
import dev.aviary.shared.plan.Plan;
import dev.aviary.shared.plan.SortKey;
import dev.aviary.shared.type.DataType;
import dev.aviary.shared.type.ValueText;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Runs a bound plan over {@link Sales} a row at a time, by folding constants. It is slow, and plainly right. */
final class RowInterpreter {
    private static final ZoneId UTC = ZoneId.of("UTC");
    private static final CallContext CONTEXT = new CallContext(UTC);
    private static final RunContext RUN = new RunContext(List.of(), Instant.EPOCH, UTC, "admin", "default");
    private static final List<List<Expr.Literal>> SALES =
            run(Sales.bind(Sales.ROWS).plan());

    private RowInterpreter() {}

    static List<String> lines(Plan plan) {
        return run(plan).stream()
                .map(row -> row.stream()
                        .map(cell -> cell.value() == null ? "NULL" : ValueText.format(cell.value(), cell.type(), UTC))
                        .collect(Collectors.joining("|")))
                .toList();
    }

    private static List<List<Expr.Literal>> run(Plan plan) {
        return switch (plan) {
            case Plan.Scan scan ->
                SALES.stream()
                        .map(row -> scan.columnIds().stream()
                                .map(id -> row.get(id - 10))
                                .toList())
                        .toList();
            case Plan.Values values ->
                values.rows().stream().map(row -> evaluate(row, List.of())).toList();
            case Plan.Filter filter ->
                run(filter.input()).stream()
                        .filter(row -> evaluate(filter.condition(), row).equals(Expr.Literal.TRUE))
                        .toList();
            case Plan.Project project ->
                run(project.input()).stream()
                        .map(row -> evaluate(project.outputs(), row))
                        .toList();
            case Plan.Aggregate aggregate -> aggregate(aggregate);
            case Plan.Sort sort ->
                run(sort.input()).stream()
                        .sorted((a, b) -> compare(sort.keys(), a, b))
                        .toList();
            case Plan.Limit limit ->
                run(limit.input()).stream()
                        .skip((Long) evaluate(limit.offset(), List.of()).value())
                        .limit(
                                evaluate(limit.count(), List.of()).value() instanceof Long count
                                        ? count
                                        : Long.MAX_VALUE)
                        .toList();
            case Plan.Union union ->
                union.inputs().stream().flatMap(input -> run(input).stream()).toList();
            default -> throw new IllegalArgumentException(plan.toString());
        };
    }

    private static List<List<Expr.Literal>> aggregate(Plan.Aggregate aggregate) {
        Map<List<Expr.Literal>, List<List<Expr.Literal>>> groups = new LinkedHashMap<>();
        if (aggregate.keys().isEmpty()) {
            groups.put(List.of(), new ArrayList<>());
        }
        for (List<Expr.Literal> row : run(aggregate.input())) {
            groups.computeIfAbsent(evaluate(aggregate.keys(), row), _ -> new ArrayList<>())
                    .add(row);
        }
        return groups.entrySet().stream()
                .map(group -> Stream.concat(
                                group.getKey().stream(),
                                aggregate.calls().stream().map(call -> aggregate(call, group.getValue())))
                        .toList())
                .toList();
    }

    private static Expr.Literal aggregate(AggregateCall call, List<List<Expr.Literal>> rows) {
        Stream<Expr> present = rows.stream()
                .map(row -> call.argument() == null ? Expr.Literal.TRUE : evaluate(call.argument(), row))
                .filter(value -> value.value() != null)
                .map(Expr.class::cast);
        List<Expr> values = (call.distinct() ? present.distinct() : present).toList();
        Expr none = new Expr.Literal(null, call.type());
        Expr count = new Expr.Literal((long) values.size(), DataType.BIGINT);
        Expr result = switch (call.function()) {
            case COUNT -> count;
            case SUM -> values.stream().reduce((a, b) -> apply("+", a, b)).orElse(none);
            case AVG ->
                apply("/", values.stream().reduce((a, b) -> apply("+", a, b)).orElse(none), count);
            case MIN -> values.stream().reduce((a, b) -> apply("least", a, b)).orElse(none);
            case MAX ->
                values.stream().reduce((a, b) -> apply("greatest", a, b)).orElse(none);
        };
        return evaluate(Functions.cast(result, call.type(), CONTEXT), List.of());
    }

    private static int compare(List<SortKey> keys, List<Expr.Literal> left, List<Expr.Literal> right) {
        for (SortKey key : keys) {
            Expr.Literal a = left.get(key.column());
            Expr.Literal b = right.get(key.column());
            if (!a.equals(b)) {
                boolean first = (a.value() == null || b.value() == null)
                        ? (a.value() == null) == key.nullsFirst()
                        : apply("<", a, b).equals(Expr.Literal.TRUE) != key.descending();
                return first ? -1 : 1;
            }
        }
        return 0;
    }

    private static Expr apply(String function, Expr left, Expr right) {
        return evaluate(Functions.call(function, List.of(left, right), CONTEXT), List.of());
    }

    private static List<Expr.Literal> evaluate(List<Expr> expressions, List<Expr.Literal> row) {
        return expressions.stream().map(expression -> evaluate(expression, row)).toList();
    }

    private static Expr.Literal evaluate(Expr expression, List<Expr.Literal> row) {
        expression.rewrite(node -> {
            if (node instanceof Expr.ColumnRef column) {
                assertThat(row.get(column.index()).type()).isEqualTo(column.type());
            }
            return node;
        });
        return (Expr.Literal) Constants.fold(expression.substitute(row), RUN);
    }
}
