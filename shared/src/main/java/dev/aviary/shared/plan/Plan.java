package dev.aviary.shared.plan;

import dev.aviary.shared.catalog.TableColumn;
import dev.aviary.shared.expr.Expr;
import dev.aviary.shared.type.DataType;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * A tree of relational steps. Expressions refer to their input's columns by position.
 *
 * <p>SQL binds to the steps from {@link Scan} to {@link Union}. For each run the planner then turns every {@code Scan}
 * into a {@link Read}, and every {@link Aggregate} into {@link BuildStates} below {@link MergeStates}.
 */
public sealed interface Plan {
    /** The types of the columns that this step gives. */
    List<DataType> types();

    default List<Plan> inputs() {
        return this instanceof Unary unary ? List.of(unary.input()) : List.of();
    }

    /** This step and all below it, each before its inputs. */
    default List<Plan> steps() {
        List<Plan> steps = new ArrayList<>(List.of(this));
        inputs().forEach(input -> steps.addAll(input.steps()));
        return steps;
    }

    /** This step over other inputs. */
    default Plan mapInputs(UnaryOperator<Plan> mapper) {
        return switch (this) {
            case Unary unary -> unary.withInput(mapper.apply(unary.input()));
            case Union union -> new Union(union.inputs().stream().map(mapper).toList());
            case Scan _, Values _, Read _, Receive _ -> this;
        };
    }

    /** A step with one input. */
    sealed interface Unary extends Plan {
        Plan input();

        Plan withInput(Plan input);

        @Override
        default List<DataType> types() {
            return input().types();
        }
    }

    /** Some columns of a table, by their ids. */
    record Scan(long tableId, List<Integer> columnIds, List<DataType> types) implements Plan {}

    /** Rows of expressions that read no column. */
    record Values(List<DataType> types, List<List<Expr>> rows) implements Plan {}

    record Filter(Plan input, Expr condition) implements Unary {
        @Override
        public Plan withInput(Plan input) {
            return new Filter(input, condition);
        }
    }

    record Project(Plan input, List<Expr> outputs) implements Unary {
        @Override
        public List<DataType> types() {
            return outputs.stream().map(Expr::type).toList();
        }

        @Override
        public Plan withInput(Plan input) {
            return new Project(input, outputs);
        }
    }

    /** Gives the keys, then the aggregates. Without keys there is always exactly one row. */
    record Aggregate(Plan input, List<Expr> keys, List<AggregateCall> calls) implements Unary {
        @Override
        public List<DataType> types() {
            return Stream.concat(keys.stream().map(Expr::type), calls.stream().map(AggregateCall::type))
                    .toList();
        }

        @Override
        public Plan withInput(Plan input) {
            return new Aggregate(input, keys, calls);
        }
    }

    record Sort(Plan input, List<SortKey> keys) implements Unary {
        @Override
        public Plan withInput(Plan input) {
            return new Sort(input, keys);
        }
    }

    /** Skips {@code offset} rows and keeps {@code count}: BIGINT expressions that read no column. NULL is no limit. */
    record Limit(Plan input, Expr offset, Expr count) implements Unary {
        /** The first row to keep, once the planner has made the expressions literals. */
        public long offsetRows() {
            return offset instanceof Expr.Literal(Long rows, DataType _) ? rows : 0;
        }

        /** One past the last row to keep. */
        public long endRow() {
            return count instanceof Expr.Literal(Long rows, DataType _) && rows < Long.MAX_VALUE - offsetRows()
                    ? offsetRows() + rows
                    : Long.MAX_VALUE;
        }

        @Override
        public Plan withInput(Plan input) {
            return new Limit(input, offset, count);
        }
    }

    /** UNION ALL of inputs that have the same types. */
    record Union(List<Plan> inputs) implements Plan {
        @Override
        public List<DataType> types() {
            return inputs.getFirst().types();
        }
    }

    /**
     * Reads, filters and projects in one step.
     *
     * @param partitionFilter over the table's partition columns, by position
     * @param filter over the source's columns, as are the outputs
     */
    record Read(Source source, Expr partitionFilter, Expr filter, List<Expr> outputs) implements Plan {
        @Override
        public List<DataType> types() {
            return outputs.stream().map(Expr::type).toList();
        }
    }

    /** Turns rows into rows of states: the keys, then the states. A group may come out more than once. */
    record BuildStates(Plan input, List<Expr> keys, List<State> states) implements Unary {
        public StateLayout layout() {
            return StateLayout.of(keys, states);
        }

        @Override
        public List<DataType> types() {
            return layout().storedTypes();
        }

        @Override
        public Plan withInput(Plan input) {
            return new BuildStates(input, keys, states);
        }
    }

    /**
     * Merges rows of states by their keys.
     *
     * @param finish give each group's results, and one row if there are no keys; otherwise give states again
     */
    record MergeStates(Plan input, StateLayout layout, boolean finish) implements Unary {
        @Override
        public List<DataType> types() {
            return finish ? layout.resultTypes() : layout.storedTypes();
        }

        @Override
        public Plan withInput(Plan input) {
            return new MergeStates(input, layout, finish);
        }
    }

    /** The rows that the workers send for one of the query's fragments. */
    record Receive(int fragment, List<DataType> types) implements Plan {}

    /** Writes rows of a table's columns to new, synced files, and gives {@link WrittenFiles}. */
    record Write(Plan input, List<TableColumn> columns, List<Integer> partitionColumnIds) implements Unary {
        @Override
        public List<DataType> types() {
            return WrittenFiles.types(partitionColumnIds.size());
        }

        @Override
        public Plan withInput(Plan input) {
            return new Write(input, columns, partitionColumnIds);
        }
    }
}
