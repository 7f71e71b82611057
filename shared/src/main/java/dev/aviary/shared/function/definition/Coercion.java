package dev.aviary.shared.function.definition;

import dev.aviary.shared.error.AviaryException;
import dev.aviary.shared.error.ErrorCode;
import dev.aviary.shared.expr.Expr;
import dev.aviary.shared.type.DataType;
import dev.aviary.shared.type.DataType.Kind;
import dev.aviary.shared.type.Integers;
import dev.aviary.shared.type.ValueText;
import java.time.ZoneOffset;
import java.util.List;

/**
 * The conversions that happen unasked. Numbers widen from TINYINT through DECIMAL to DOUBLE, and dates to timestamps. A
 * NULL, a parameter without a type and a text literal take any type, and an INTEGER literal any integer type it fits.
 */
public final class Coercion {
    /** A cost that no sum of possible conversions reaches. */
    public static final int IMPOSSIBLE = 1_000;

    private static final int UNREADABLE_TEXT = 10;

    private static final List<Kind> NUMBERS =
            List.of(Kind.TINYINT, Kind.SMALLINT, Kind.INTEGER, Kind.BIGINT, Kind.DECIMAL, Kind.FLOAT, Kind.DOUBLE);
    private static final List<Kind> DATES = List.of(Kind.DATE, Kind.TIMESTAMP, Kind.TIMESTAMPTZ);

    /** Why values need one type, which decides what may be given up for it. */
    public enum Purpose {
        /** One of them is the result. Decimals give up scale to keep their whole digits. */
        RESULT,
        /** They are put in order. Decimals keep their scale. */
        ORDER,
        /** As for order, and text that meets another type is read as that type. */
        EQUALITY
    }

    private Coercion() {}

    /** Zero if the value has the type, and otherwise the lower the better the fit. */
    public static int cost(Expr value, DataType target) {
        DataType source = value.type();
        if (source.equals(target)) {
            return 0;
        }
        if (value instanceof Expr.Literal(String text, DataType _)) {
            return ValueText.tryParse(text, target, ZoneOffset.UTC) == null ? UNREADABLE_TEXT : 1;
        }
        return source.kind() == Kind.NULL || widens(source, target) || fitsAsLiteral(value, target) ? 1 : IMPOSSIBLE;
    }

    /** True for a value that takes whatever type its use needs. */
    public static boolean untyped(Expr value) {
        return value.type().kind() == Kind.NULL || value instanceof Expr.Literal(String _, DataType _);
    }

    /** Types combine from the left, so an integer literal adapts to those before it, or if it is first to the next. */
    public static DataType commonType(List<Expr> values, Purpose purpose) {
        DataType common = DataType.NULL;
        for (int i = 0; i < values.size(); i++) {
            Expr value = values.get(i);
            DataType neighbour = i == 0 && values.size() > 1 ? values.get(1).type() : common;
            if (!untyped(value) && !fitsAsLiteral(value, neighbour)) {
                common = combine(common, value.type(), purpose);
            }
        }
        boolean onlyNulls = values.stream()
                .allMatch(value -> value.type().kind() == Kind.NULL && !(value instanceof Expr.Parameter));
        return common.kind() == Kind.NULL && !onlyNulls ? DataType.VARCHAR : common;
    }

    /** The narrowest decimal that holds every value of an exact type. */
    public static DataType asDecimal(DataType type) {
        return switch (type.kind()) {
            case BOOLEAN -> DataType.decimal(1, 0);
            case TINYINT -> DataType.decimal(3, 0);
            case SMALLINT -> DataType.decimal(5, 0);
            case INTEGER -> DataType.decimal(10, 0);
            case BIGINT -> DataType.decimal(19, 0);
            default -> type;
        };
    }

    /** The digits before the point in an exact type. */
    public static int wholeDigits(DataType type) {
        return asDecimal(type).precision() - type.scale();
    }

    static boolean dated(DataType type) {
        return DATES.contains(type.kind());
    }

    private static DataType combine(DataType left, DataType right, Purpose purpose) {
        if (left.kind() == Kind.NULL || left.equals(right)) {
            return right;
        }
        if (!left.floating()
                && !right.floating()
                && left.numeric()
                && right.numeric()
                && (left.kind() == Kind.DECIMAL || right.kind() == Kind.DECIMAL)) {
            return combineDecimals(left, right, purpose);
        }
        if (yields(left, right, purpose)) {
            return right;
        }
        if (yields(right, left, purpose)) {
            return left;
        }
        throw new AviaryException(
                ErrorCode.TYPE_MISMATCH,
                "Cannot " + (purpose == Purpose.RESULT ? "mix " : "compare ") + left + " with " + right
                        + "; cast one of them");
    }

    private static DataType combineDecimals(DataType left, DataType right, Purpose purpose) {
        int whole = Math.max(wholeDigits(left), wholeDigits(right));
        int scale = Math.max(left.scale(), right.scale());
        if (purpose == Purpose.RESULT && left.kind() == right.kind()) {
            scale = Math.min(scale, DataType.MAX_DECIMAL_DIGITS - whole);
        }
        return DataType.decimal(Math.min(DataType.MAX_DECIMAL_DIGITS, whole + scale), scale);
    }

    private static boolean yields(DataType source, DataType target, Purpose purpose) {
        return widens(source, target)
                || (source.kind() == Kind.BOOLEAN && target.integral())
                || (purpose == Purpose.EQUALITY && source.kind() == Kind.BOOLEAN && target.numeric())
                || (purpose == Purpose.EQUALITY && source.kind() == Kind.VARCHAR);
    }

    private static boolean widens(DataType source, DataType target) {
        List<Kind> ladder = source.numeric() ? NUMBERS : DATES;
        int rung = ladder.indexOf(source.kind());
        return rung >= 0 && rung < ladder.indexOf(target.kind());
    }

    private static boolean fitsAsLiteral(Expr value, DataType target) {
        return value instanceof Expr.Literal(Long number, DataType type)
                && type.kind() == Kind.INTEGER
                && target.integral()
                && Integers.fits(number, target);
    }
}
