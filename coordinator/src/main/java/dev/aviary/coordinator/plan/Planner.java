package dev.aviary.coordinator.plan;

import dev.aviary.shared.catalog.Catalog;
import dev.aviary.shared.column.Batch;
import dev.aviary.shared.column.Cells;
import dev.aviary.shared.column.Column;
import dev.aviary.shared.error.AviaryException;
import dev.aviary.shared.error.ErrorCode;
import dev.aviary.shared.expr.Expr;
import dev.aviary.shared.function.Constants;
import dev.aviary.shared.function.Evaluator;
import dev.aviary.shared.function.RunContext;
import dev.aviary.shared.plan.Plan;
import dev.aviary.shared.type.DataType;
import java.util.List;
import java.util.function.UnaryOperator;

/** Turns a bound plan into the steps that workers run. */
public final class Planner {
    private final Catalog catalog;
    private final UnaryOperator<Expr> fold;
    private final Router router;

    /** @param run gives the values of parameters and of functions such as {@code now()} */
    public Planner(Catalog catalog, RunContext run, Router router) {
        this.catalog = catalog;
        this.router = router;
        fold = expression -> Constants.fold(expression, run);
    }

    public Plan plan(Plan plan) {
        TableBlock block = TableBlock.of(plan, catalog, fold);
        if (block != null) {
            return router.rowsOf(block);
        }
        return switch (plan) {
            case Plan.Aggregate aggregate -> aggregate(aggregate);
            case Plan.Limit limit -> limit(plan(limit.input()), rowCount(limit.offset()), rowCount(limit.count()));
            case Plan.Filter filter -> new Plan.Filter(plan(filter.input()), fold.apply(filter.condition()));
            case Plan.Project project -> new Plan.Project(plan(project.input()), fold(project.outputs()));
            case Plan.Values values ->
                new Plan.Values(
                        values.types(), values.rows().stream().map(this::fold).toList());
            default -> plan.mapInputs(this::plan);
        };
    }

    private Plan aggregate(Plan.Aggregate aggregate) {
        Decomposition parts = Decomposition.of(aggregate);
        AggregateBlock block = AggregateBlock.of(aggregate.input(), parts, catalog, fold);
        Plan states;
        if (block != null) {
            states = router.statesOf(block);
        } else {
            Decomposition folded = parts.withArguments(fold(parts.arguments()));
            states = new Plan.BuildStates(plan(aggregate.input()), folded.keys(), folded.states());
        }
        return new Plan.Project(new Plan.MergeStates(states, parts.layout(), true), parts.finish());
    }

    /** Goes below projections, so that it meets a sort as a top-N and fewer rows are computed. */
    private static Plan limit(Plan input, Expr offset, Expr count) {
        return input instanceof Plan.Project project
                ? project.withInput(limit(project.input(), offset, count))
                : new Plan.Limit(input, offset, count);
    }

    private Expr rowCount(Expr expression) {
        Column value = Evaluator.compile(fold.apply(expression)).evaluate(new Batch(1, new Column[0]));
        Long rows = (Long) Cells.get(value, 0, DataType.BIGINT);
        if (rows != null && rows < 0) {
            throw new AviaryException(
                    ErrorCode.INVALID_ARGUMENT, "LIMIT and OFFSET cannot be negative, as " + rows + " is");
        }
        return new Expr.Literal(rows, DataType.BIGINT);
    }

    private List<Expr> fold(List<Expr> expressions) {
        return expressions.stream().map(fold).toList();
    }
}
