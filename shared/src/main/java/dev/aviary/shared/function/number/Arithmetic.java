package dev.aviary.shared.function.number;

import dev.aviary.shared.error.AviaryException;
import dev.aviary.shared.error.ErrorCode;
import dev.aviary.shared.expr.Expr;
import dev.aviary.shared.function.definition.CallSite;
import dev.aviary.shared.function.definition.Coercion;
import dev.aviary.shared.function.kernel.Kernel;
import dev.aviary.shared.function.kernel.RowKernel;
import dev.aviary.shared.type.DataType;
import dev.aviary.shared.type.Lane;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The binary operators on numbers, and the types that they take and give. */
enum Arithmetic {
    ADD,
    SUBTRACT,
    MULTIPLY,
    /** Always in floating point. */
    DIVIDE,
    /** Rounds towards zero for integers, and otherwise divides. Fails for a zero divisor in both cases. */
    QUOTIENT,
    REMAINDER;

    /** Null unless the operands are numbers, of which one may be a literal or parameter that takes the other's type. */
    @Nullable
    Expr resolve(CallSite site) {
        if (site.arity() != 2 || !site.arguments().stream().allMatch(Arithmetic::mayBeNumber)) {
            return null;
        }
        DataType left = operandType(site, 0);
        DataType right = operandType(site, 1);
        DataType common = site.arguments().stream().allMatch(Coercion::untyped)
                ? left
                : Coercion.commonType(site.arguments(), Coercion.Purpose.ORDER);
        if (common.floating()) {
            return site.callWithAll(common, common);
        }
        if (this == DIVIDE || left.floating() || right.floating()) {
            return inDoubles(site);
        }
        return common.integral() ? site.callWithAll(common, common) : inDecimals(site, left, right);
    }

    Kernel kernel(Expr.Call call) {
        if (call.type().floating() && !call.argument(0).type().floating()) {
            return RowKernel.doubles(DoubleArithmetic::remainderOfDecimals);
        }
        return switch (call.type().lane()) {
            case LONG -> LongArithmetic.kernel(this, call.type());
            case WIDE -> WideArithmetic.kernel(this, call.type());
            case DOUBLE, BYTES -> frame -> DoubleArithmetic.apply(this, frame);
        };
    }

    private static boolean mayBeNumber(Expr operand) {
        return operand.type().numeric() || Coercion.untyped(operand);
    }

    /** Text is read as a double, since it may have more digits than the other operand's type. */
    private static DataType operandType(CallSite site, int index) {
        if (site.type(index).numeric()) {
            return site.type(index);
        }
        if (site.type(index).equals(DataType.VARCHAR)) {
            return DataType.DOUBLE;
        }
        return site.type(1 - index).numeric() ? site.type(1 - index) : DataType.BIGINT;
    }

    private static Expr inDoubles(CallSite site) {
        return site.callWithAll(DataType.DOUBLE, DataType.DOUBLE);
    }

    private Expr inDecimals(CallSite site, DataType left, DataType right) {
        if (this == MULTIPLY) {
            return product(site, Coercion.asDecimal(left), Coercion.asDecimal(right));
        }
        int scale = Math.max(left.scale(), right.scale());
        int digits = Math.max(Coercion.wholeDigits(left), Coercion.wholeDigits(right)) + scale;
        if (this == QUOTIENT) {
            return inDoubles(site);
        }
        if (this == REMAINDER && digits > DataType.MAX_DECIMAL_DIGITS) {
            return site.call(
                    DataType.DOUBLE,
                    List.of(site.cast(0, Coercion.asDecimal(left)), site.cast(1, Coercion.asDecimal(right))));
        }
        int carry = this == REMAINDER ? 0 : 1;
        DataType result = DataType.decimal(Math.min(DataType.MAX_DECIMAL_DIGITS, digits + carry), scale);
        return site.callWithAll(result, result);
    }

    /** The factors keep their scales. If both lie in the long lane the product stays there, and may overflow. */
    private static Expr product(CallSite site, DataType left, DataType right) {
        int scale = left.scale() + right.scale();
        if (scale > DataType.MAX_DECIMAL_DIGITS) {
            throw new AviaryException(
                    ErrorCode.OVERFLOW,
                    "The product of %s and %s needs a scale of %d, and the most is %d; cast one to a lower scale or to DOUBLE"
                            .formatted(left, right, scale, DataType.MAX_DECIMAL_DIGITS));
        }
        boolean staysLong =
                left.lane() == Lane.LONG && right.lane() == Lane.LONG && scale < DataType.MAX_LONG_DECIMAL_DIGITS;
        int precision = Math.min(
                left.precision() + right.precision(),
                staysLong ? DataType.MAX_LONG_DECIMAL_DIGITS : DataType.MAX_DECIMAL_DIGITS);
        return site.call(
                DataType.decimal(precision, scale),
                List.of(
                        site.cast(0, DataType.decimal(precision, left.scale())),
                        site.cast(1, DataType.decimal(precision, right.scale()))));
    }
}
