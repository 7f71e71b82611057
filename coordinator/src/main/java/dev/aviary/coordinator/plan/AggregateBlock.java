package dev.aviary.coordinator.plan;

import dev.aviary.shared.catalog.Catalog;
import dev.aviary.shared.expr.Expr;
import dev.aviary.shared.function.Functions;
import dev.aviary.shared.plan.Plan;
import dev.aviary.shared.plan.Source;
import dev.aviary.shared.plan.State;
import dev.aviary.shared.plan.StateLayout;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An aggregate over one table, in the normal form in which queries and views are compared: conditions, keys and states,
 * all over the table's columns.
 */
public record AggregateBlock(TableBlock rows, List<Expr> keys, List<State> states) {
    /** Null unless the input is filters and projections over one table. */
    public static @Nullable AggregateBlock of(
            Plan input, Decomposition aggregate, Catalog catalog, UnaryOperator<Expr> fold) {
        TableBlock below = TableBlock.of(input, catalog, fold);
        TableBlock rows = below == null ? null : below.project(aggregate.arguments(), fold);
        if (rows == null) {
            return null;
        }
        Decomposition overTable = aggregate.withArguments(rows.outputs());
        return new AggregateBlock(rows, overTable.keys(), overTable.states());
    }

    public StateLayout layout() {
        return StateLayout.of(keys, states);
    }

    public boolean deterministic() {
        return Stream.of(
                        rows.rowTerms().stream(), keys.stream(), states.stream().map(State::argument))
                .flatMap(expressions -> expressions)
                .allMatch(Functions::immutable);
    }

    /** Builds the block's states from the table's rows, less the files that a view covers if one is given. */
    public Plan statesFromRows(Source.@Nullable ViewKey except) {
        Set<Expr.ColumnRef> used = new LinkedHashSet<>();
        keys.forEach(key -> used.addAll(key.references()));
        states.forEach(state -> used.addAll(state.argument().references()));
        List<Expr.ColumnRef> columns = List.copyOf(used);
        TableBlock read = new TableBlock(rows.table(), rows.partitionTerms(), rows.rowTerms(), List.copyOf(columns));
        return new Plan.BuildStates(
                read.read(except),
                keys.stream().map(key -> key.over(columns)).toList(),
                states.stream()
                        .map(state -> new State(state.kind(), state.argument().over(columns)))
                        .toList());
    }
}
