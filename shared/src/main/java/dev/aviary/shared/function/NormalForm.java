package dev.aviary.shared.function;

import dev.aviary.shared.expr.Expr;
import dev.aviary.shared.expr.Operators;
import dev.aviary.shared.function.definition.Coercion;
import dev.aviary.shared.function.logic.Comparison;
import dev.aviary.shared.type.DataType;
import java.util.ArrayList;
import java.util.List;

/** The rewrites that give conditions one shape. Each takes a call whose arguments already have it. */
final class NormalForm {
    private NormalForm() {}

    static Expr of(Expr.Call call) {
        return switch (call.function()) {
            case Operators.AND, Operators.OR -> connective(call.function(), call.arguments());
            case Operators.NOT -> negate(call.argument(0));
            case Operators.CASE -> withoutDecidedBranches(call);
            case Operators.IN -> withoutWidening(call);
            default -> {
                Comparison comparison = Comparison.find(call.function());
                yield comparison == null ? call : withoutWidening(literalOnRight(comparison, call));
            }
        };
    }

    /** Terms keep their order, because each guards those after it. */
    private static Expr connective(String name, List<Expr> terms) {
        boolean neutral = name.equals(Operators.AND);
        List<Expr> kept = new ArrayList<>();
        for (Expr term : terms) {
            if (term instanceof Expr.Literal(Boolean truth, DataType _)) {
                if (truth != neutral) {
                    return term;
                }
            } else if (term instanceof Expr.Call nested && nested.is(name)) {
                kept.addAll(nested.arguments());
            } else {
                kept.add(term);
            }
        }
        return switch (kept.size()) {
            case 0 -> new Expr.Literal(neutral, DataType.BOOLEAN);
            case 1 -> kept.getFirst();
            default -> condition(name, kept);
        };
    }

    private static Expr negate(Expr term) {
        if (term instanceof Expr.Call call) {
            Comparison comparison = Comparison.find(call.function());
            if (comparison != null) {
                return condition(comparison.negated().symbol(), call.arguments());
            }
            Expr negated = switch (call.function()) {
                case Operators.NOT -> call.argument(0);
                case Operators.IS_NULL -> condition(Operators.IS_NOT_NULL, call.arguments());
                case Operators.IS_NOT_NULL -> condition(Operators.IS_NULL, call.arguments());
                case Operators.AND -> connective(Operators.OR, negateEach(call));
                case Operators.OR -> connective(Operators.AND, negateEach(call));
                default -> null;
            };
            if (negated != null) {
                return negated;
            }
        }
        return term instanceof Expr.Literal ? Constants.compute(not(term)) : not(term);
    }

    private static List<Expr> negateEach(Expr.Call call) {
        return call.arguments().stream().map(NormalForm::negate).toList();
    }

    private static Expr.Call not(Expr term) {
        return condition(Operators.NOT, List.of(term));
    }

    private static Expr withoutDecidedBranches(Expr.Call call) {
        List<Expr> kept = new ArrayList<>();
        Expr otherwise = call.arguments().getLast();
        for (int i = 0; i + 1 < call.arguments().size(); i += 2) {
            if (call.argument(i).equals(Expr.Literal.TRUE)) {
                otherwise = call.argument(i + 1);
                break;
            }
            if (!(call.argument(i) instanceof Expr.Literal)) {
                kept.addAll(call.arguments().subList(i, i + 2));
            }
        }
        kept.add(otherwise);
        return kept.size() == 1 ? otherwise : new Expr.Call(Operators.CASE, kept, call.type());
    }

    private static Expr.Call literalOnRight(Comparison comparison, Expr.Call call) {
        return call.argument(0) instanceof Expr.Literal
                ? condition(comparison.mirrored().symbol(), call.arguments().reversed())
                : call;
    }

    /** Compares a value itself, not a wider copy of it, if every literal that it meets is exact in its type. */
    private static Expr withoutWidening(Expr.Call call) {
        if (!(call.argument(0) instanceof Expr.Call cast)
                || !cast.is(Operators.CAST)
                || !keepsOrder(cast.argument(0).type(), cast.type())) {
            return call;
        }
        List<Expr> arguments = new ArrayList<>(List.of(cast.argument(0)));
        for (Expr other : call.arguments().subList(1, call.arguments().size())) {
            if (!(other instanceof Expr.Literal)) {
                return call;
            }
            Expr narrow = convert(other, cast.argument(0).type());
            if (!(narrow instanceof Expr.Literal)
                    || !convert(narrow, cast.type()).equals(other)) {
                return call;
            }
            arguments.add(narrow);
        }
        return withoutWidening(condition(call.function(), arguments));
    }

    private static Expr convert(Expr literal, DataType type) {
        return Constants.compute(new Expr.Call(Operators.CAST, List.of(literal), type));
    }

    /** True if the cast gives different values different results, in the same order. */
    private static boolean keepsOrder(DataType source, DataType target) {
        boolean exact = source.numeric() && !source.floating();
        return switch (target.kind()) {
            case SMALLINT, INTEGER, BIGINT, DECIMAL ->
                exact
                        && target.scale() >= source.scale()
                        && Coercion.wholeDigits(target) >= Coercion.wholeDigits(source);
            case DOUBLE ->
                source.kind() == DataType.Kind.FLOAT || (source.integral() && source.kind() != DataType.Kind.BIGINT);
            case TIMESTAMP -> source.kind() == DataType.Kind.DATE;
            default -> false;
        };
    }

    private static Expr.Call condition(String name, List<Expr> arguments) {
        return new Expr.Call(name, arguments, DataType.BOOLEAN);
    }
}
