package dev.aviary.coordinator.view;

import dev.aviary.coordinator.plan.AggregateBlock;
import dev.aviary.coordinator.plan.Decomposition;
import dev.aviary.coordinator.plan.TableBlock;
import dev.aviary.shared.catalog.AnalyticalView;
import dev.aviary.shared.catalog.Catalog;
import dev.aviary.shared.catalog.Table;
import dev.aviary.shared.coverage.Coverage;
import dev.aviary.shared.coverage.PartitionIndex;
import dev.aviary.shared.error.AviaryException;
import dev.aviary.shared.error.ErrorCode;
import dev.aviary.shared.expr.Expr;
import dev.aviary.shared.function.Constants;
import dev.aviary.shared.plan.Plan;
import dev.aviary.shared.plan.Source;
import dev.aviary.shared.plan.State;
import dev.aviary.shared.type.DataType;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * What a view stores, as its query resolves at one snapshot: the states of its one aggregate over a table, for each
 * partition. Whatever the query does with that aggregate, such as HAVING or ORDER BY, is done when the view is read.
 *
 * @param block its keys leave out those that are constant in a partition, and its first state is the row count
 */
public record ViewShape(Source.ViewKey key, AggregateBlock block) {
    /** @throws AviaryException if the query has no such aggregate, or more than one */
    static ViewShape of(long viewId, Plan plan, Catalog catalog) {
        List<Plan> steps = plan.steps();
        List<AggregateBlock> blocks = new ArrayList<>();
        for (Plan step : steps) {
            AggregateBlock block = step instanceof Plan.Aggregate aggregate
                    ? AggregateBlock.of(aggregate.input(), Decomposition.of(aggregate), catalog, Constants::fold)
                    : null;
            if (block != null) {
                blocks.add(block);
            }
        }
        if (blocks.size() != 1
                || steps.stream().filter(Plan.Scan.class::isInstance).count() != 1) {
            throw new AviaryException(
                    ErrorCode.NOT_SUPPORTED,
                    "An analytical view must aggregate one table, with GROUP BY, DISTINCT or an aggregate function."
                            + " For any other query, use CREATE VIEW");
        }
        AggregateBlock query = blocks.getFirst();
        if (!query.deterministic()) {
            throw new AviaryException(
                    ErrorCode.INVALID_STATEMENT,
                    "An analytical view cannot use a function whose value changes between runs");
        }
        AggregateBlock stored = new AggregateBlock(
                query.rows(),
                query.keys().stream()
                        .filter(key -> !query.rows().constantInPartition(key))
                        .distinct()
                        .toList(),
                Stream.concat(Stream.of(State.ROWS), query.states().stream())
                        .distinct()
                        .toList());
        return new ViewShape(new Source.ViewKey(viewId, Fingerprint.of(stored)), stored);
    }

    public Table table() {
        return block.rows().table();
    }

    /** The same shape over a later value of its table. */
    ViewShape at(Catalog catalog) {
        TableBlock rows = block.rows();
        TableBlock current =
                new TableBlock(catalog.table(table().id()), rows.partitionTerms(), rows.rowTerms(), rows.outputs());
        return new ViewShape(key, new AggregateBlock(current, block.keys(), block.states()));
    }

    public Coverage coverage(AnalyticalView view) {
        return Coverage.of(table(), view, key.definition());
    }

    /** The ordinals of the partitions that the view's filter lets in. */
    public int[] partitions() {
        return PartitionIndex.of(table()).select(block.rows().partitionFilter());
    }

    /** Reads the stored states: see {@link Source.States} for the columns. */
    public Plan.Read read(Expr partitionFilter, Expr filter, List<Expr> outputs) {
        return new Plan.Read(new Source.States(table().id(), key, block.layout()), partitionFilter, filter, outputs);
    }

    /** The stored keys and states. */
    public List<Expr> storedColumns() {
        List<DataType> types = block.layout().storedTypes();
        return IntStream.range(0, types.size())
                .<Expr>mapToObj(c -> new Expr.ColumnRef(c, types.get(c)))
                .toList();
    }
}
