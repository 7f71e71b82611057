package dev.aviary.coordinator.sql.bind;

import dev.aviary.shared.catalog.Catalog;
import dev.aviary.shared.plan.AggregateFunction;
import dev.aviary.shared.type.DataType;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.SqlAggFunction;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlFunctionCategory;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.type.OperandTypes;
import org.apache.calcite.sql.validate.SqlValidator;
import org.apache.calcite.sql.validate.SqlValidatorScope;
import org.apache.calcite.util.Optionality;

/** One of Aviary's aggregates, as Calcite sees it. */
final class AggregateOperator extends SqlAggFunction {
    static final Map<String, AggregateOperator> BY_NAME = Stream.of(AggregateFunction.values())
            .map(AggregateOperator::new)
            .collect(Collectors.toUnmodifiableMap(SqlOperator::getName, operator -> operator));

    private final AggregateFunction function;

    private AggregateOperator(AggregateFunction function) {
        super(
                Catalog.fold(function.name()),
                null,
                SqlKind.OTHER_FUNCTION,
                binding -> resultType(function, binding.collectOperandTypes()),
                null,
                OperandTypes.VARIADIC,
                SqlFunctionCategory.SYSTEM,
                false,
                false,
                Optionality.FORBIDDEN);
        this.function = function;
    }

    AggregateFunction function() {
        return function;
    }

    @Override
    public RelDataType deriveType(SqlValidator validator, SqlValidatorScope scope, SqlCall call) {
        SqlValidatorScope rows = scope.getOperandScope(call);
        return resultType(
                function,
                call.getOperandList().stream()
                        .map(operand -> validator.deriveType(rows, operand))
                        .toList());
    }

    private static RelDataType resultType(AggregateFunction function, List<RelDataType> operands) {
        DataType argument = operands.isEmpty() ? DataType.BIGINT : CalciteTypes.fromCalcite(operands.getFirst());
        return CalciteTypes.toCalcite(function.resultType(argument));
    }
}
