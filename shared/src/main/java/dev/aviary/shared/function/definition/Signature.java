package dev.aviary.shared.function.definition;

import dev.aviary.shared.expr.Expr;
import dev.aviary.shared.type.DataType;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Fixed parameter types, with their result and kernel. A call with a TIMESTAMPTZ parameter also gets the zone. */
public record Signature(DataType result, List<DataType> parameters, FunctionDefinition.KernelFactory kernel) {

    /** A signature that still lacks its kernel. */
    public record Types(DataType result, List<DataType> parameters) {
        public Signature kernel(FunctionDefinition.KernelFactory kernel) {
            return new Signature(result, parameters, kernel);
        }
    }

    public static Types signature(DataType result, DataType... parameters) {
        return new Types(result, List.of(parameters));
    }

    /** How far the arguments are from the parameters: {@link Coercion#IMPOSSIBLE} or more if they do not fit. */
    int cost(CallSite site) {
        if (site.arity() != parameters.size()) {
            return Coercion.IMPOSSIBLE;
        }
        return IntStream.range(0, parameters.size())
                .map(i -> Coercion.cost(site.argument(i), parameters.get(i)))
                .sum();
    }

    Expr resolve(CallSite site) {
        List<Expr> arguments = new ArrayList<>();
        for (int i = 0; i < parameters.size(); i++) {
            arguments.add(site.cast(i, parameters.get(i)));
        }
        if (needsZone()) {
            arguments.add(CastRules.zoneLiteral(site.zone()));
        }
        return site.call(result, arguments);
    }

    boolean describes(Expr.Call call) {
        if (call.arguments().size() != parameters.size() + (needsZone() ? 1 : 0)) {
            return false;
        }
        for (int i = 0; i < parameters.size(); i++) {
            if (!call.argument(i).type().equals(parameters.get(i))) {
                return false;
            }
        }
        return true;
    }

    private boolean needsZone() {
        return parameters.contains(DataType.TIMESTAMPTZ);
    }
}
