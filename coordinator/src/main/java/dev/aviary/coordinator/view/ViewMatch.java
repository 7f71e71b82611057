package dev.aviary.coordinator.view;

import dev.aviary.coordinator.plan.AggregateBlock;
import dev.aviary.coordinator.plan.Calls;
import dev.aviary.shared.expr.Expr;
import dev.aviary.shared.expr.Operators;
import dev.aviary.shared.function.ExprText;
import dev.aviary.shared.plan.Plan;
import dev.aviary.shared.plan.State;
import dev.aviary.shared.plan.StateKind;
import dev.aviary.shared.type.DataType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Rewrites a query's block over a view's states, or finds why it cannot be.
 *
 * <p>A view fits if the query keeps no row that the view dropped, if the rest of the query's filter and all its keys can
 * be computed from the view's dimensions, and if each of its states is stored or follows from the dimensions. The
 * dimensions are the view's keys and, since states are kept by partition, the table's partition columns.
 *
 * <p>Conditions on partition columns play no part. Where the view has no states for a partition that the query needs,
 * for whatever reason, the base is read.
 */
final class ViewMatch {
    sealed interface Result {}

    /** @param states gives the query's keys and states */
    record Fits(Plan.Read states) implements Result {}

    /** @param reason worded only if somebody asks */
    record Misfit(Supplier<String> reason) implements Result {}

    private final ViewShape view;
    private final List<Expr> stored;
    private final Map<Expr, Expr> dimensions = new HashMap<>();

    private ViewMatch(ViewShape view) {
        this.view = view;
        stored = view.storedColumns();
        List<Expr> keys = view.block().keys();
        for (int k = 0; k < keys.size(); k++) {
            dimensions.put(keys.get(k), stored.get(k));
        }
        int next = stored.size();
        for (Expr column : view.block().rows().partitionColumns()) {
            dimensions.put(column, new Expr.ColumnRef(next++, column.type()));
        }
    }

    static Result of(AggregateBlock query, ViewShape view) {
        return new ViewMatch(view).match(query);
    }

    private Result match(AggregateBlock query) {
        if (!query.deterministic()) {
            return new Misfit(() -> "the query uses a function whose value changes from row to row");
        }
        List<Expr> viewTerms = view.block().rows().rowTerms();
        for (Expr term : viewTerms) {
            if (!query.rows().rowTerms().contains(term)) {
                return new Misfit(() -> "it keeps only rows where " + spell(term));
            }
        }
        List<Expr> filter = new ArrayList<>();
        for (Expr term : query.rows().rowTerms()) {
            if (!viewTerms.contains(term)) {
                Expr rewritten = overDimensions(term, true);
                if (rewritten == null) {
                    return new Misfit(() -> "the filter " + spell(term) + " needs more than its dimensions");
                }
                filter.add(rewritten);
            }
        }
        List<Expr> outputs = new ArrayList<>();
        for (Expr key : query.keys()) {
            Expr rewritten = overDimensions(key, true);
            if (rewritten == null) {
                return new Misfit(() -> "it is not grouped by " + spell(key));
            }
            outputs.add(rewritten);
        }
        for (State state : query.states()) {
            Expr rewritten = stateOf(state);
            if (rewritten == null) {
                return new Misfit(() -> "it does not store " + state.kind().spell(spell(state.argument())));
            }
            outputs.add(rewritten);
        }
        return new Fits(view.read(query.rows().partitionFilter(), Operators.and(filter), outputs));
    }

    /**
     * @param onlyCompared whether the value is just compared or grouped. A dimension keeps one of 0.0 and -0.0, and one
     *     of '1 month' and '30 days', so nothing else may be computed from those types
     */
    private @Nullable Expr overDimensions(Expr expression, boolean onlyCompared) {
        Expr dimension = dimensions.get(expression);
        boolean equalValuesDiffer =
                expression.type().floating() || expression.type().equals(DataType.INTERVAL);
        if (dimension != null && (onlyCompared || !equalValuesDiffer)) {
            return dimension;
        }
        if (!(expression instanceof Expr.Call call)) {
            return expression instanceof Expr.Literal ? expression : null;
        }
        boolean compares = Operators.COMPARISONS.contains(call.function())
                || call.is(Operators.IS_NULL)
                || call.is(Operators.IS_NOT_NULL);
        List<Expr> arguments = new ArrayList<>();
        for (Expr argument : call.arguments()) {
            Expr rewritten = overDimensions(argument, compares);
            if (rewritten == null) {
                return null;
            }
            arguments.add(rewritten);
        }
        return new Expr.Call(call.function(), arguments, call.type());
    }

    private @Nullable Expr stateOf(State wanted) {
        List<State> states = view.block().states();
        int firstState = view.block().keys().size();
        for (int s = 0; s < states.size(); s++) {
            StateKind kind = states.get(s).kind();
            boolean sameContent =
                    kind == wanted.kind() || (kind.holdsSet() && wanted.kind().holdsSet());
            if (sameContent && states.get(s).argument().equals(wanted.argument())) {
                return stored.get(firstState + s);
            }
        }
        Expr value = overDimensions(wanted.argument(), true);
        return value == null ? null : stateOfDimension(wanted.kind(), value, stored.get(firstState));
    }

    /** All the rows behind a row of states share its dimensions, so their state follows from the value and their count. */
    private static @Nullable Expr stateOfDimension(StateKind kind, Expr value, Expr rows) {
        return switch (kind) {
            case ROWS -> rows;
            case MIN, MAX, COUNT_DISTINCT, SUM_DISTINCT -> value;
            case NULLS -> Calls.either(Calls.of(Operators.IS_NULL, value), rows, new Expr.Literal(0L, DataType.BIGINT));
            case SUM -> {
                DataType sum = kind.storedType(value.type());
                yield sum.numeric() ? Calls.cast(Calls.of("*", Calls.cast(value, sum), rows), sum) : null;
            }
        };
    }

    private String spell(Expr expression) {
        return ExprText.format(expression, id -> view.table().column(id).name());
    }
}
