package dev.aviary.shared.expr;

import dev.aviary.shared.type.DataType;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A resolved scalar expression. Every conversion in it is an explicit cast, and a call that depends on the time zone
 * has the zone as its last argument, so an expression means the same in every session.
 */
public sealed interface Expr {
    DataType type();

    /** A column of the input, by position. */
    record ColumnRef(int index, DataType type) implements Expr {}

    /** A value, held as {@link DataType} describes. */
    record Literal(@Nullable Object value, DataType type) implements Expr {
        public static final Literal TRUE = new Literal(true, DataType.BOOLEAN);
        public static final Literal FALSE = new Literal(false, DataType.BOOLEAN);
    }

    /** A value that is supplied for each run of a plan. None is left when a plan reaches a worker. */
    record Parameter(int index, DataType type) implements Expr {}

    /** A call of an entry in the function table, by its own name and not an alias. */
    record Call(String function, List<Expr> arguments, DataType type) implements Expr {
        public Call {
            arguments = List.copyOf(arguments);
        }

        public Expr argument(int index) {
            return arguments.get(index);
        }

        public boolean is(String name) {
            return function.equals(name);
        }
    }

    /** Rebuilds the expression from the leaves up, passing each node through {@code rule}. */
    default Expr rewrite(UnaryOperator<Expr> rule) {
        if (this instanceof Call call) {
            List<Expr> arguments = new ArrayList<>(call.arguments().size());
            call.arguments().forEach(argument -> arguments.add(argument.rewrite(rule)));
            return rule.apply(new Call(call.function(), arguments, call.type()));
        }
        return rule.apply(this);
    }

    /** Puts {@code inputs[i]} in place of each reference to column {@code i}. */
    default Expr substitute(List<? extends Expr> inputs) {
        return rewrite(node -> node instanceof ColumnRef column ? inputs.get(column.index()) : node);
    }

    default boolean anyMatch(Predicate<Expr> test) {
        if (test.test(this)) {
            return true;
        }
        return this instanceof Call call && call.arguments().stream().anyMatch(argument -> argument.anyMatch(test));
    }

    /** The input columns that the expression reads. */
    default BitSet columns() {
        BitSet columns = new BitSet();
        addColumnsTo(columns);
        return columns;
    }

    /** The same, as references, in the order that they first appear. */
    default Set<ColumnRef> references() {
        Set<ColumnRef> references = new LinkedHashSet<>();
        anyMatch(node -> {
            if (node instanceof ColumnRef column) {
                references.add(column);
            }
            return false;
        });
        return references;
    }

    /** The expression over an input that has just these of its columns, in this order. */
    default Expr over(List<ColumnRef> columns) {
        return rewrite(node ->
                node instanceof ColumnRef column ? new ColumnRef(columns.indexOf(column), column.type()) : node);
    }

    default void addColumnsTo(BitSet columns) {
        switch (this) {
            case ColumnRef column -> columns.set(column.index());
            case Call call -> call.arguments().forEach(argument -> argument.addColumnsTo(columns));
            case Literal _, Parameter _ -> {}
        }
    }
}
