package dev.aviary.coordinator.sql.bind;

import dev.aviary.shared.expr.Expr;
import dev.aviary.shared.expr.Operators;
import dev.aviary.shared.function.Functions;
import dev.aviary.shared.function.definition.FunctionDefinition;
import dev.aviary.shared.function.definition.Stability;
import dev.aviary.shared.type.DataType;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.SqlSyntax;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.type.ReturnTypes;
import org.apache.calcite.sql.validate.SqlValidator;
import org.apache.calcite.sql.validate.SqlValidatorScope;

/**
 * A resolved expression as an operator that Calcite can move around but not look into. Its operands are the template's
 * columns, so a constant has none, and an IN list of any length has one.
 */
final class ResolvedOperator extends SqlOperator {
    /** The functions that become Calcite's own operators, since its rules look for them. */
    static final Map<String, SqlOperator> STANDARD = Map.of(
            Operators.AND, SqlStdOperatorTable.AND,
            Operators.OR, SqlStdOperatorTable.OR,
            Operators.EQUAL, SqlStdOperatorTable.EQUALS,
            Operators.NOT_EQUAL, SqlStdOperatorTable.NOT_EQUALS,
            Operators.LESS, SqlStdOperatorTable.LESS_THAN,
            Operators.LESS_OR_EQUAL, SqlStdOperatorTable.LESS_THAN_OR_EQUAL,
            Operators.GREATER, SqlStdOperatorTable.GREATER_THAN,
            Operators.GREATER_OR_EQUAL, SqlStdOperatorTable.GREATER_THAN_OR_EQUAL,
            Operators.IS_NULL, SqlStdOperatorTable.IS_NULL,
            Operators.IS_NOT_NULL, SqlStdOperatorTable.IS_NOT_NULL);

    private static final Map<SqlKind, String> FUNCTIONS = STANDARD.entrySet().stream()
            .collect(Collectors.toUnmodifiableMap(entry -> entry.getValue().getKind(), Map.Entry::getKey));

    private final Expr template;

    /** @param id Calcite compares operators by name, so equal templates share an id and others never do */
    ResolvedOperator(int id, Expr template) {
        super(
                "$" + id,
                SqlKind.OTHER,
                MDX_PRECEDENCE,
                true,
                ReturnTypes.explicit(CalciteTypes.toCalcite(template.type())),
                null,
                null);
        this.template = template;
    }

    /** Whether the node itself, apart from its arguments, gives another value each time. */
    static boolean isVolatile(Expr node) {
        FunctionDefinition function = node instanceof Expr.Call call ? Functions.find(call.function()) : null;
        return function != null && function.stability() == Stability.VOLATILE;
    }

    RexNode toRex(RexBuilder builder, List<RexNode> operands) {
        SqlOperator operator = template instanceof Expr.Call call && !operands.isEmpty()
                ? STANDARD.getOrDefault(call.function(), this)
                : this;
        return builder.makeCall(CalciteTypes.toCalcite(template.type()), operator, operands);
    }

    /** The way back, for any call that {@link #toRex} or one of Calcite's rules has made. */
    static Expr toExpr(SqlOperator operator, List<Expr> operands) {
        return operator instanceof ResolvedOperator resolved
                ? resolved.template.substitute(operands)
                : new Expr.Call(Objects.requireNonNull(FUNCTIONS.get(operator.getKind())), operands, DataType.BOOLEAN);
    }

    @Override
    public SqlSyntax getSyntax() {
        return SqlSyntax.FUNCTION;
    }

    @Override
    public RelDataType deriveType(SqlValidator validator, SqlValidatorScope scope, SqlCall call) {
        return CalciteTypes.toCalcite(template.type());
    }

    @Override
    public boolean isDeterministic() {
        return !isVolatile(template);
    }
}
