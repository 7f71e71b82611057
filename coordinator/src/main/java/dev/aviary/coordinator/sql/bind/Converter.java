package dev.aviary.coordinator.sql.bind;

import com.google.common.collect.ImmutableList;
import dev.aviary.coordinator.sql.parse.SqlLimits;
import dev.aviary.shared.expr.Expr;
import dev.aviary.shared.function.Functions;
import dev.aviary.shared.type.Field;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.plan.RelOptTable;
import org.apache.calcite.prepare.CalciteCatalogReader;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.RelRoot;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rel.hint.RelHint;
import org.apache.calcite.rel.logical.LogicalAggregate;
import org.apache.calcite.rel.logical.LogicalProject;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql2rel.SqlRexContext;
import org.apache.calcite.sql2rel.SqlToRelConverter;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/** Calcite's conversion to relational algebra, with its simplifications off. */
final class Converter extends SqlToRelConverter {
    private static final Config CONFIG = config().withExpand(false)
            .withTrimUnusedFields(false)
            .withRemoveSortInSubQuery(false)
            .withRelBuilderFactory(FilterPushDown.LITERAL_BUILDER)
            .withRelBuilderConfigTransform(UnaryOperator.identity());

    private final Query query;
    private int depth;

    Converter(Query query, Validator validator, CalciteCatalogReader sources, RelOptCluster cluster) {
        super(
                (_, _, _, _) -> {
                    throw new IllegalStateException("Views are expanded before validation");
                },
                validator,
                sources,
                cluster,
                _ -> Converter::convertCall,
                CONFIG);
        this.query = query;
    }

    RelNode convert(SqlNode validated) {
        return convertQueryRecursive(validated, false, null).project();
    }

    /** A WITH name is converted at each use, so a short text can stand for a huge or a deep tree. */
    @Override
    protected RelRoot convertQueryRecursive(SqlNode node, boolean top, @Nullable RelDataType targetRowType) {
        if (++depth > SqlLimits.QUERY_DEPTH) {
            throw SqlLimits.exceeded(query.position(node), SqlLimits.QUERY_DEPTH, "levels of queries");
        }
        if (node instanceof SqlSelect) {
            query.binding().countSelect(query.position(node));
        }
        RelRoot root = super.convertQueryRecursive(node, top, targetRowType);
        depth--;
        return root;
    }

    @Override
    public RelNode toRel(RelOptTable table, List<RelHint> hints) {
        return Source.of(table).toRel(cluster, table);
    }

    /** Calcite's own drops keys that it finds constant, and a view can be matched only with all of them. */
    @Override
    protected RelNode createAggregate(
            Blackboard board, ImmutableBitSet keys, ImmutableList<ImmutableBitSet> sets, List<AggregateCall> calls) {
        return LogicalAggregate.create(board.root(), List.of(), keys, sets, calls);
    }

    /** Calcite leaves the branches of a UNION in their own types. */
    @Override
    protected RelNode convertSetOp(SqlCall call) {
        RelNode union = super.convertSetOp(call);
        List<Field> fields = CalciteTypes.fields(union.getRowType());
        return union.copy(
                union.getTraitSet(),
                union.getInputs().stream().map(branch -> cast(branch, fields)).toList());
    }

    private RelNode cast(RelNode branch, List<Field> fields) {
        List<RexNode> columns = new ArrayList<>();
        for (int i = 0; i < fields.size(); i++) {
            RexNode column = rexBuilder.makeInputRef(branch, i);
            Expr value = new Expr.ColumnRef(0, CalciteTypes.fromCalcite(column.getType()));
            Expr cast =
                    Functions.cast(value, fields.get(i).type(), query.binding().context());
            List<RexNode> operands = cast.columns().isEmpty() ? List.of() : List.of(column);
            columns.add(
                    cast.equals(value) ? column : query.binding().operator(cast).toRex(rexBuilder, operands));
        }
        return LogicalProject.create(branch, List.of(), columns, CalciteTypes.toCalcite(fields), Set.of());
    }

    private static RexNode convertCall(SqlRexContext context, SqlCall call) {
        if (!(call.getOperator() instanceof ResolvedOperator operator)) {
            // Only an alias is left.
            return context.convertExpression(call.operand(0));
        }
        List<RexNode> operands = new ArrayList<>();
        for (SqlNode operand : call.getOperandList()) {
            operands.add(context.convertExpression(operand));
        }
        return RexUtil.flatten(context.getRexBuilder(), operator.toRex(context.getRexBuilder(), operands));
    }
}
