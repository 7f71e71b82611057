package dev.aviary.shared.function.logic;

import static dev.aviary.shared.function.definition.FunctionDefinition.named;
import static dev.aviary.shared.type.DataType.BOOLEAN;

import dev.aviary.shared.expr.Expr;
import dev.aviary.shared.expr.Operators;
import dev.aviary.shared.function.definition.CallSite;
import dev.aviary.shared.function.definition.CastRules;
import dev.aviary.shared.function.definition.Coercion;
import dev.aviary.shared.function.definition.Coercion.Purpose;
import dev.aviary.shared.function.definition.FunctionDefinition;
import dev.aviary.shared.type.DataType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Declares the conditions, and the functions that choose among their arguments. */
public final class LogicFunctions {
    private static final String DISTINCT = "is_distinct_from";
    private static final String NOT_DISTINCT = "is_not_distinct_from";
    private static final Expr NULL = new Expr.Literal(null, DataType.NULL);

    private LogicFunctions() {}

    public static List<FunctionDefinition> definitions() {
        return List.of(
                comparison(Comparison.EQUAL, "=="),
                comparison(Comparison.NOT_EQUAL, "!="),
                comparison(Comparison.LESS),
                comparison(Comparison.LESS_OR_EQUAL),
                comparison(Comparison.GREATER),
                comparison(Comparison.GREATER_OR_EQUAL),
                named(DISTINCT).with(comparing(Purpose.EQUALITY), call -> Predicates.distinct(true, call)),
                named(NOT_DISTINCT).with(comparing(Purpose.EQUALITY), call -> Predicates.distinct(false, call)),
                named(Operators.IN)
                        .with(site -> site.arity() < 2 ? null : compared(site, Purpose.EQUALITY), Membership::create),
                named(Operators.IS_NULL).with(LogicFunctions::anyValue, _ -> Predicates.isNull(true)),
                named(Operators.IS_NOT_NULL).with(LogicFunctions::anyValue, _ -> Predicates.isNull(false)),
                truthTest("is_true", NOT_DISTINCT, Expr.Literal.TRUE),
                truthTest("is_not_true", DISTINCT, Expr.Literal.TRUE),
                truthTest("is_false", NOT_DISTINCT, Expr.Literal.FALSE),
                truthTest("is_not_false", DISTINCT, Expr.Literal.FALSE),
                named(Operators.AND).with(LogicFunctions::terms, _ -> Predicates.connective(false)),
                named(Operators.OR).with(LogicFunctions::terms, _ -> Predicates.connective(true)),
                named(Operators.NOT)
                        .with(
                                site -> site.arity() == 1 ? site.callWithAll(BOOLEAN, BOOLEAN) : null,
                                _ -> Predicates::not),
                named(Operators.CASE).with(LogicFunctions::branches, Choices::caseWhen),
                named(Operators.COALESCE, "ifnull").with(LogicFunctions::alike, Choices::coalesce),
                named("greatest").with(LogicFunctions::alike, call -> Choices.extreme(Comparison.GREATER, call)),
                named("least").with(LogicFunctions::alike, call -> Choices.extreme(Comparison.LESS, call)),
                named("if")
                        .rewrittenAs(site -> site.arity() == 3
                                ? site.delegate(Operators.CASE, site.argument(0), site.argument(1), site.argument(2))
                                : null),
                named("nullif").rewrittenAs(LogicFunctions::nullIf));
    }

    private static FunctionDefinition comparison(Comparison comparison, String... aliases) {
        return named(comparison.symbol(), aliases)
                .with(
                        comparing(comparison.ordering() ? Purpose.ORDER : Purpose.EQUALITY),
                        call -> Predicates.compare(comparison, call));
    }

    private static FunctionDefinition truthTest(String name, String comparison, Expr truth) {
        return named(name)
                .rewrittenAs(
                        site -> site.arity() == 1 ? site.delegate(comparison, site.cast(0, BOOLEAN), truth) : null);
    }

    private static FunctionDefinition.Rule comparing(Purpose purpose) {
        return site -> site.arity() == 2 ? compared(site, purpose) : null;
    }

    private static Expr compared(CallSite site, Purpose purpose) {
        return site.callWithAll(Coercion.commonType(site.arguments(), purpose), BOOLEAN);
    }

    private static @Nullable Expr anyValue(CallSite site) {
        return site.arity() == 1 ? compared(site, Purpose.RESULT) : null;
    }

    private static @Nullable Expr terms(CallSite site) {
        return site.arity() >= 2 ? site.callWithAll(BOOLEAN, BOOLEAN) : null;
    }

    private static @Nullable Expr alike(CallSite site) {
        DataType type = Coercion.commonType(site.arguments(), Purpose.RESULT);
        return site.arity() >= 1 ? site.callWithAll(type, type) : null;
    }

    /** A CASE without an ELSE gets NULL for one. */
    private static @Nullable Expr branches(CallSite site) {
        if (site.arity() < 2) {
            return null;
        }
        List<Expr> arguments = new ArrayList<>(site.arguments());
        if (arguments.size() % 2 == 0) {
            arguments.add(NULL);
        }
        List<Expr> elseFirst = new ArrayList<>(Choices.results(arguments));
        Collections.rotate(elseFirst, 1);
        DataType type = Coercion.commonType(elseFirst, Purpose.RESULT);
        for (int i = 0; i < arguments.size(); i++) {
            boolean condition = i % 2 == 0 && i < arguments.size() - 1;
            arguments.set(i, CastRules.cast(arguments.get(i), condition ? BOOLEAN : type, site.zone()));
        }
        return site.call(type, arguments);
    }

    private static @Nullable Expr nullIf(CallSite site) {
        if (site.arity() != 2) {
            return null;
        }
        Expr equal = site.delegate(Operators.EQUAL, site.argument(0), site.argument(1));
        // A parameter has one type for both of its uses.
        Expr value = site.argument(0) instanceof Expr.Parameter && site.type(0).equals(DataType.NULL)
                ? ((Expr.Call) equal).argument(0)
                : site.argument(0);
        return site.delegate(Operators.CASE, equal, NULL, value);
    }
}
