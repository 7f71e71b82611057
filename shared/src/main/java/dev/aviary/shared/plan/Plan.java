package dev.aviary.shared.plan;

import dev.aviary.shared.expr.Expr;
import dev.aviary.shared.type.DataType;
import java.util.List;
import java.util.stream.Stream;

/** A tree of relational steps. Expressions refer to their input's columns by position. */
public sealed interface Plan {
    /** The types of the columns that this step gives. */
    List<DataType> types();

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
}
