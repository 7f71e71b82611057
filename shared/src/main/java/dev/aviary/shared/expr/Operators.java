package dev.aviary.shared.expr;

import dev.aviary.shared.type.DataType;
import java.util.List;
import java.util.Set;

/** The names in the function table that planner and engine look for, and the shape of each call. */
public final class Operators {
    /** Two or more booleans. */
    public static final String AND = "and";

    public static final String OR = "or";
    public static final String NOT = "not";

    /** Comparisons take two arguments of one type. */
    public static final String EQUAL = "=";

    public static final String NOT_EQUAL = "<>";
    public static final String LESS = "<";
    public static final String LESS_OR_EQUAL = "<=";
    public static final String GREATER = ">";
    public static final String GREATER_OR_EQUAL = ">=";

    /** The value, then the list, all of one type. */
    public static final String IN = "in";

    /** The calls that only compare their first argument with the others. */
    public static final Set<String> COMPARISONS =
            Set.of(EQUAL, NOT_EQUAL, LESS, LESS_OR_EQUAL, GREATER, GREATER_OR_EQUAL, IN);

    public static final String IS_NULL = "is_null";
    public static final String IS_NOT_NULL = "is_not_null";

    /** Pairs of condition and result, then the ELSE result. */
    public static final String CASE = "case";

    public static final String COALESCE = "coalesce";

    /** The value, then the zone if the conversion needs one. The target is the call's type. */
    public static final String CAST = "cast";

    private Operators() {}

    /** The terms that must all be true for a condition to be. */
    public static List<Expr> conjuncts(Expr condition) {
        if (condition instanceof Expr.Call call && call.is(AND)) {
            return call.arguments().stream()
                    .flatMap(term -> conjuncts(term).stream())
                    .toList();
        }
        return condition.equals(Expr.Literal.TRUE) ? List.of() : List.of(condition);
    }

    public static Expr and(List<Expr> terms) {
        return switch (terms.size()) {
            case 0 -> Expr.Literal.TRUE;
            case 1 -> terms.getFirst();
            default -> new Expr.Call(AND, terms, DataType.BOOLEAN);
        };
    }
}
