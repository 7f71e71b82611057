package dev.aviary.coordinator.statement;

import dev.aviary.coordinator.session.Rows;
import dev.aviary.coordinator.sql.BoundQuery;
import dev.aviary.shared.error.AviaryException;
import dev.aviary.shared.error.ErrorCode;
import dev.aviary.shared.expr.Expr;
import dev.aviary.shared.function.CallContext;
import dev.aviary.shared.function.Functions;
import dev.aviary.shared.plan.AggregateCall;
import dev.aviary.shared.plan.Plan;
import dev.aviary.shared.type.DataType;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Turns a query and many rows of parameters into one query that gives the rows of all those runs, so that a batch reads
 * one snapshot and writes one set of files.
 *
 * <p>For {@code VALUES (?, ? + 1)} the parameters become a table, and the expressions run over it in bulk:
 * {@code SELECT $1, $2 + 1 FROM parameters}. Any other query is repeated for each row, under a UNION ALL.
 */
final class ParameterRows {
    private static final int MAX_REPEATS = 1000;

    private ParameterRows() {}

    static BoundQuery expand(BoundQuery query, Rows parameters, CallContext context) {
        List<List<Expr>> valueRows = valueRows(query.plan());
        List<Plan> branches = valueRows == null
                ? repeat(query.plan(), parameters, context)
                : overTable(valueRows, parameters, context);
        Plan plan = branches.size() == 1 ? branches.getFirst() : new Plan.Union(branches);
        return new BoundQuery(plan, query.fields(), List.of());
    }

    /** The rows of a plan that only computes values; null for any other. */
    private static @Nullable List<List<Expr>> valueRows(Plan plan) {
        if (plan instanceof Plan.Values values && !values.rows().isEmpty()) {
            return values.rows();
        }
        if (!(plan instanceof Plan.Project project)) {
            return null;
        }
        List<List<Expr>> inputs = valueRows(project.input());
        return inputs == null
                ? null
                : inputs.stream()
                        .map(row -> project.outputs().stream()
                                .map(output -> output.substitute(row))
                                .toList())
                        .toList();
    }

    private static List<Plan> overTable(List<List<Expr>> valueRows, Rows parameters, CallContext context) {
        List<DataType> types = Rows.types(parameters.fields());
        List<List<Expr.Literal>> table = IntStream.range(0, parameters.size())
                .mapToObj(parameters::literals)
                .toList();
        List<Expr> columns = IntStream.range(0, types.size())
                .<Expr>mapToObj(index -> new Expr.ColumnRef(index, types.get(index)))
                .toList();
        UnaryOperator<Expr> supply = supplying(columns, context);
        return valueRows.stream()
                .map(row -> overUsedColumns(row.stream().map(supply).toList(), table))
                .toList();
    }

    /** If each row of VALUES held every parameter, the plan would grow with the square of their number. */
    private static Plan overUsedColumns(List<Expr> outputs, List<List<Expr.Literal>> table) {
        List<Expr.ColumnRef> used = outputs.stream()
                .flatMap(output -> output.references().stream())
                .distinct()
                .toList();
        Plan values = new Plan.Values(
                used.stream().map(Expr::type).toList(),
                table.stream()
                        .map(row -> used.stream()
                                .<Expr>map(column -> row.get(column.index()))
                                .toList())
                        .toList());
        return new Plan.Project(
                values, outputs.stream().map(output -> output.over(used)).toList());
    }

    private static List<Plan> repeat(Plan plan, Rows parameters, CallContext context) {
        if (parameters.size() > MAX_REPEATS) {
            throw new AviaryException(
                    ErrorCode.LIMIT_EXCEEDED,
                    "A write that runs a query takes at most %d rows of parameters at once; INSERT ... VALUES takes more"
                            .formatted(MAX_REPEATS));
        }
        return IntStream.range(0, parameters.size())
                .mapToObj(row -> supply(plan, supplying(parameters.literals(row), context)))
                .toList();
    }

    private static Plan supply(Plan plan, UnaryOperator<Expr> values) {
        Plan step = plan.mapInputs(input -> supply(input, values));
        UnaryOperator<List<Expr>> all =
                expressions -> expressions.stream().map(values).toList();
        return switch (step) {
            case Plan.Values(List<DataType> types, List<List<Expr>> rows) ->
                new Plan.Values(types, rows.stream().map(all).toList());
            case Plan.Filter(Plan input, Expr condition) -> new Plan.Filter(input, values.apply(condition));
            case Plan.Project(Plan input, List<Expr> outputs) -> new Plan.Project(input, all.apply(outputs));
            case Plan.Limit(Plan input, Expr offset, Expr count) ->
                new Plan.Limit(input, values.apply(offset), values.apply(count));
            case Plan.Aggregate(Plan input, List<Expr> keys, List<AggregateCall> calls) ->
                new Plan.Aggregate(
                        input,
                        all.apply(keys),
                        calls.stream()
                                .map(call -> call.argument() == null
                                        ? call
                                        : new AggregateCall(
                                                call.function(), values.apply(call.argument()), call.distinct()))
                                .toList());
            default -> step;
        };
    }

    private static UnaryOperator<Expr> supplying(List<? extends Expr> values, CallContext context) {
        return expression -> expression.rewrite(node -> node instanceof Expr.Parameter(int index, DataType type)
                ? Functions.cast(values.get(index), type, context)
                : node);
    }
}
