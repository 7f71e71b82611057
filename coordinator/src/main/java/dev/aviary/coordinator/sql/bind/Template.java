package dev.aviary.coordinator.sql.bind;

import dev.aviary.coordinator.sql.BoundQuery;
import dev.aviary.coordinator.sql.parse.Lexemes;
import dev.aviary.shared.expr.Expr;
import dev.aviary.shared.function.CallContext;
import dev.aviary.shared.function.Functions;
import dev.aviary.shared.plan.Plan;
import dev.aviary.shared.type.DataType;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/**
 * A plan that serves every query of one shape. A comparison with literals in WHERE or HAVING is a hole in it, resolved
 * anew for each query's own literals. A comparison is a BOOLEAN whatever they are, so they change no other type.
 */
public final class Template {
    private static final String HOLE = "hole ";

    private final BoundQuery query;
    private final List<Hole> holes;
    private final BitSet lifted;

    /** Makes an argument of a comparison from a query's lexemes. */
    interface Argument extends Function<Lexemes, Expr> {}

    /**
     * @param arguments columns in them stand for the operands of the hole's call in the plan
     * @param lexeme the index of the one that an error points at
     */
    record Hole(String function, List<Argument> arguments, int lexeme) {
        Expr resolve(Lexemes text, CallContext context) {
            return text.position(lexeme).locating(() -> {
                List<Expr> values = new ArrayList<>(arguments.size());
                arguments.forEach(argument -> values.add(argument.apply(text)));
                return Functions.call(function, values, context);
            });
        }
    }

    Template(BoundQuery query, List<Hole> holes, BitSet lifted) {
        this.query = query;
        this.holes = List.copyOf(holes);
        this.lifted = lifted;
    }

    static Expr callOf(int hole, List<Expr> operands) {
        return new Expr.Call(HOLE + hole, operands, DataType.BOOLEAN);
    }

    /** The indexes of the lexemes that may differ among the queries that the template serves. */
    public BitSet lifted() {
        return (BitSet) lifted.clone();
    }

    public BoundQuery fill(Lexemes text, CallContext context) {
        if (holes.isEmpty()) {
            return query;
        }
        Map<String, Expr> comparisons = new HashMap<>();
        for (int i = 0; i < holes.size(); i++) {
            comparisons.put(HOLE + i, holes.get(i).resolve(text, context));
        }
        UnaryOperator<Expr> rule = node -> node instanceof Expr.Call call && comparisons.containsKey(call.function())
                ? comparisons.get(call.function()).substitute(call.arguments())
                : node;
        return new BoundQuery(fill(query.plan(), rule), query.fields(), query.parameters());
    }

    private static Plan fill(Plan plan, UnaryOperator<Expr> rule) {
        return switch (plan) {
            case Plan.Filter(Plan input, Expr condition) -> new Plan.Filter(fill(input, rule), condition.rewrite(rule));
            case Plan.Unary unary -> unary.withInput(fill(unary.input(), rule));
            case Plan.Union(List<Plan> inputs) ->
                new Plan.Union(inputs.stream().map(input -> fill(input, rule)).toList());
            default -> plan;
        };
    }
}
