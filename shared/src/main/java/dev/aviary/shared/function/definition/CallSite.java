package dev.aviary.shared.function.definition;

import dev.aviary.shared.error.AviaryException;
import dev.aviary.shared.error.ErrorCode;
import dev.aviary.shared.expr.Expr;
import dev.aviary.shared.type.DataType;
import java.time.ZoneId;
import java.util.List;
import java.util.stream.Collectors;

/** A call that is being resolved: the function's own name, the arguments as written, and the session's zone. */
public record CallSite(String name, List<Expr> arguments, ZoneId zone, Resolver resolver) {

    /** What a rule may ask of the function table as a whole. */
    public interface Resolver {
        Expr call(String name, List<Expr> arguments, ZoneId zone);

        Expr fold(Expr expression);
    }

    public int arity() {
        return arguments.size();
    }

    public Expr argument(int index) {
        return arguments.get(index);
    }

    public DataType type(int index) {
        return arguments.get(index).type();
    }

    public Expr cast(int index, DataType type) {
        return CastRules.cast(arguments.get(index), type, zone);
    }

    /** An argument that must be known when the statement is planned, since the result's type depends on it. */
    public Object constant(int index, DataType type) {
        if (Coercion.cost(argument(index), type) < Coercion.IMPOSSIBLE
                && resolver.fold(cast(index, type)) instanceof Expr.Literal literal
                && literal.value() != null) {
            return literal.value();
        }
        throw new AviaryException(
                ErrorCode.TYPE_MISMATCH,
                "Argument " + (index + 1) + " of " + name + " must be a constant " + type + " that is not NULL");
    }

    /** This function, with resolved arguments. */
    public Expr call(DataType result, List<Expr> resolved) {
        return new Expr.Call(name, resolved, result);
    }

    /** This function, with every argument cast to one type. */
    public Expr callWithAll(DataType argumentType, DataType result) {
        return call(
                result,
                arguments.stream()
                        .map(argument -> CastRules.cast(argument, argumentType, zone))
                        .toList());
    }

    /** Resolves a call of another function. */
    public Expr delegate(String function, Expr... others) {
        return resolver.call(function, List.of(others), zone);
    }

    AviaryException mismatch() {
        String types =
                arguments.stream().map(argument -> argument.type().toString()).collect(Collectors.joining(", "));
        return new AviaryException(
                ErrorCode.TYPE_MISMATCH, "The function or operator " + name + " does not take (" + types + ")");
    }
}
