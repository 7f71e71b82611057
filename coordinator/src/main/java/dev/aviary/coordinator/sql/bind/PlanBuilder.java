package dev.aviary.coordinator.sql.bind;

import dev.aviary.shared.expr.Expr;
import dev.aviary.shared.plan.AggregateCall;
import dev.aviary.shared.plan.Plan;
import dev.aviary.shared.plan.SortKey;
import dev.aviary.shared.type.DataType;
import dev.aviary.shared.type.Field;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.calcite.rel.RelFieldCollation;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rel.core.TableScan;
import org.apache.calcite.rel.core.Union;
import org.apache.calcite.rel.core.Values;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;

/** Turns Calcite's relational algebra into a plan, step for step. */
final class PlanBuilder {
    private static final Expr NO_OFFSET = new Expr.Literal(0L, DataType.BIGINT);
    private static final Expr NO_LIMIT = new Expr.Literal(null, DataType.BIGINT);

    private PlanBuilder() {}

    static Plan build(RelNode node) {
        return switch (node) {
            case TableScan scan -> Source.of(scan.getTable()).leaf();
            case Values oneRow ->
                new Plan.Values(types(oneRow), List.of(exprs(oneRow.getTuples().getFirst())));
            case Filter filter -> new Plan.Filter(build(filter.getInput()), expr(filter.getCondition()));
            case Project project -> new Plan.Project(build(project.getInput()), exprs(project.getProjects()));
            case Aggregate aggregate -> aggregate(aggregate);
            case Sort sort -> sort(sort);
            case Union union -> union(union);
            default -> throw new IllegalStateException("No plan for " + node.getRelTypeName());
        };
    }

    private static Plan aggregate(Aggregate aggregate) {
        List<Expr> columns = columns(types(aggregate.getInput()));
        List<AggregateCall> calls = aggregate.getAggCallList().stream()
                .map(call -> new AggregateCall(
                        ((AggregateOperator) call.getAggregation()).function(),
                        call.getArgList().isEmpty()
                                ? null
                                : columns.get(call.getArgList().getFirst()),
                        call.isDistinct()))
                .toList();
        List<Expr> keys =
                aggregate.getGroupSet().asList().stream().map(columns::get).toList();
        return new Plan.Aggregate(build(aggregate.getInput()), keys, calls);
    }

    private static Plan sort(Sort sort) {
        List<SortKey> keys = sort.getCollation().getFieldCollations().stream()
                .map(key -> new SortKey(
                        key.getFieldIndex(),
                        key.getDirection().isDescending(),
                        key.nullDirection == RelFieldCollation.NullDirection.FIRST))
                .toList();
        Plan input = build(sort.getInput());
        Plan sorted = keys.isEmpty() ? input : new Plan.Sort(input, keys);
        return sort.offset == null && sort.fetch == null
                ? sorted
                : new Plan.Limit(
                        sorted,
                        sort.offset == null ? NO_OFFSET : expr(sort.offset),
                        sort.fetch == null ? NO_LIMIT : expr(sort.fetch));
    }

    private static Plan union(Union union) {
        Plan all = new Plan.Union(
                union.getInputs().stream().map(PlanBuilder::build).toList());
        return union.all ? all : new Plan.Aggregate(all, columns(types(union)), List.of());
    }

    /** A reference to each column of a row. */
    static List<Expr> columns(List<DataType> types) {
        return IntStream.range(0, types.size())
                .<Expr>mapToObj(i -> new Expr.ColumnRef(i, types.get(i)))
                .toList();
    }

    private static List<DataType> types(RelNode node) {
        return CalciteTypes.fields(node.getRowType()).stream().map(Field::type).toList();
    }

    private static List<Expr> exprs(List<? extends RexNode> nodes) {
        List<Expr> expressions = new ArrayList<>(nodes.size());
        for (RexNode node : nodes) {
            expressions.add(expr(node));
        }
        return List.copyOf(expressions);
    }

    private static Expr expr(RexNode node) {
        DataType type = CalciteTypes.fromCalcite(node.getType());
        return switch (node) {
            case RexInputRef column -> new Expr.ColumnRef(column.getIndex(), type);
            case RexCall call -> ResolvedOperator.toExpr(call.getOperator(), exprs(call.getOperands()));
            // Calcite's only literal is the zero that it puts in a row which would have no columns.
            case RexLiteral zero -> new Expr.Literal(zero.getValueAs(Long.class), type);
            default -> throw new IllegalStateException("No expression for " + node);
        };
    }
}
