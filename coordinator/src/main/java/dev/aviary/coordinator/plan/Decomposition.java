package dev.aviary.coordinator.plan;

import dev.aviary.shared.expr.Expr;
import dev.aviary.shared.expr.Operators;
import dev.aviary.shared.plan.AggregateCall;
import dev.aviary.shared.plan.Plan;
import dev.aviary.shared.plan.State;
import dev.aviary.shared.plan.StateKind;
import dev.aviary.shared.plan.StateLayout;
import dev.aviary.shared.type.DataType;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * An aggregate step as mergeable states, and the expressions that finish them.
 *
 * <p>{@code avg(x)} is {@code SUM(x) / (ROWS - NULLS(x))}, and {@code sum(x)} and {@code count(x)} use the same three
 * states. So aggregates share their work within a query, and a view that stores any of them answers the others.
 *
 * @param finish over the keys and then the states' results; gives the step's own columns
 */
public record Decomposition(List<Expr> keys, List<State> states, List<Expr> finish) {
    public static Decomposition of(Plan.Aggregate aggregate) {
        Parts parts = new Parts(aggregate.keys().size());
        List<Expr> finish = new ArrayList<>();
        for (Expr key : aggregate.keys()) {
            finish.add(new Expr.ColumnRef(finish.size(), key.type()));
        }
        aggregate.calls().forEach(call -> finish.add(parts.finish(call)));
        return new Decomposition(aggregate.keys(), List.copyOf(parts.states.keySet()), finish);
    }

    /** The keys, then the states' arguments. */
    public List<Expr> arguments() {
        return Stream.concat(keys.stream(), states.stream().map(State::argument))
                .toList();
    }

    /** The same aggregate with other expressions in place of {@link #arguments()}. */
    public Decomposition withArguments(List<Expr> arguments) {
        List<State> moved = IntStream.range(0, states.size())
                .mapToObj(s -> new State(states.get(s).kind(), arguments.get(keys.size() + s)))
                .toList();
        return new Decomposition(List.copyOf(arguments.subList(0, keys.size())), moved, finish);
    }

    public StateLayout layout() {
        return StateLayout.of(keys, states);
    }

    private static final class Parts {
        private final int keyCount;
        private final Map<State, Expr> states = new LinkedHashMap<>();

        Parts(int keyCount) {
            this.keyCount = keyCount;
        }

        Expr finish(AggregateCall call) {
            Expr argument = call.argument();
            if (argument == null) {
                return result(State.ROWS);
            }
            return switch (call.function()) {
                case COUNT -> count(argument, call.distinct());
                case MIN -> result(new State(StateKind.MIN, argument));
                case MAX -> result(new State(StateKind.MAX, argument));
                case SUM -> Calls.cast(sum(argument, call.distinct()), call.type());
                case AVG ->
                    Calls.of(
                            "/",
                            Calls.cast(sum(argument, call.distinct()), DataType.DOUBLE),
                            Calls.cast(count(argument, call.distinct()), DataType.DOUBLE));
            };
        }

        private Expr count(Expr argument, boolean distinct) {
            return distinct
                    ? result(new State(StateKind.COUNT_DISTINCT, argument))
                    : Calls.of("-", result(State.ROWS), result(new State(StateKind.NULLS, argument)));
        }

        /** NULL for a group without values. */
        private Expr sum(Expr argument, boolean distinct) {
            Expr number = argument.type().numeric() ? argument : Calls.cast(argument, DataType.INTEGER);
            Expr sum = result(new State(distinct ? StateKind.SUM_DISTINCT : StateKind.SUM, number));
            Expr any = Calls.of(Operators.GREATER, count(argument, distinct), new Expr.Literal(0L, DataType.BIGINT));
            return Calls.either(any, sum, new Expr.Literal(null, sum.type()));
        }

        private Expr result(State state) {
            return states.computeIfAbsent(
                    state,
                    _ -> new Expr.ColumnRef(
                            keyCount + states.size(),
                            state.kind().resultType(state.argument().type())));
        }
    }
}
