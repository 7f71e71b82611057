package dev.aviary.worker.fragment;

import dev.aviary.shared.catalog.Catalog;
import dev.aviary.shared.column.Batch;
import dev.aviary.shared.column.BatchStream;
import dev.aviary.shared.column.Cells;
import dev.aviary.shared.column.Column;
import dev.aviary.shared.expr.Expr;
import dev.aviary.shared.function.Evaluator;
import dev.aviary.shared.plan.Fragment;
import dev.aviary.shared.plan.Plan;
import dev.aviary.shared.plan.SortKey;
import dev.aviary.shared.plan.State;
import dev.aviary.shared.plan.StepProfile;
import dev.aviary.shared.type.Lane;
import dev.aviary.worker.aggregate.StateBuilder;
import dev.aviary.worker.aggregate.StateMerger;
import dev.aviary.worker.run.RowBuffer;
import dev.aviary.worker.run.Run;
import dev.aviary.worker.run.StepCounters;
import dev.aviary.worker.run.Streams;
import dev.aviary.worker.scan.Cutoff;
import dev.aviary.worker.scan.Scan;
import dev.aviary.worker.sort.Sorter;
import dev.aviary.worker.write.TableWriter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/**
 * Opens a fragment's plan as streams, one for each thread that may work on it. A step that must see all its input, such
 * as a sort, reads it while it is opened.
 */
final class Pipelines {
    private final Fragment fragment;
    private final Catalog catalog;
    private final Resources resources;
    private final Run run;
    private final IntFunction<Exchange> exchanges;
    private final IdentityHashMap<Plan, StepCounters> counters = new IdentityHashMap<>();

    Pipelines(Fragment fragment, Resources resources, Run run, IntFunction<Exchange> exchanges) {
        this.fragment = fragment;
        this.resources = resources;
        this.run = run;
        this.exchanges = exchanges;
        catalog = resources.catalogAt().apply(fragment.snapshotVersion());
    }

    List<BatchStream> open() {
        return open(fragment.plan());
    }

    List<StepProfile> profile() {
        List<Plan> steps = fragment.plan().steps();
        return IntStream.range(0, steps.size())
                .mapToObj(step -> new StepProfile(
                        fragment.number(), step, countersOf(steps.get(step)).totals()))
                .toList();
    }

    private List<BatchStream> open(Plan plan) {
        return watched(plan, () -> switch (plan) {
            case Plan.Read read -> scanOf(read).open(Set.of(), null);
            case Plan.Receive receive ->
                Collections.nCopies(run.threads(), exchanges.apply(receive.fragment())::receive);
            case Plan.Values values -> List.of(evaluate(values));
            case Plan.Filter filter -> map(open(filter.input()), rows -> Streams.filter(rows, filter.condition()));
            case Plan.Project project -> map(open(project.input()), rows -> Streams.project(rows, project.outputs()));
            case Plan.Union union -> union(union);
            case Plan.BuildStates build -> buildStates(build);
            case Plan.MergeStates merge -> StateMerger.merge(open(merge.input()), merge.layout(), merge.finish(), run);
            case Plan.Sort sort -> sort(sort, Long.MAX_VALUE);
            case Plan.Limit limit -> limit(limit);
            case Plan.Write write -> List.of(TableWriter.write(open(write.input()), write, resources.files(), run));
            case Plan.Scan _, Plan.Aggregate _ -> throw new IllegalArgumentException("Not planned: " + plan);
        });
    }

    private List<BatchStream> buildStates(Plan.BuildStates build) {
        List<Expr> arguments = new ArrayList<>(build.keys());
        Set<Expr> keys = new HashSet<>(build.keys());
        for (State state : build.states()) {
            arguments.add(state.argument());
            if (state.kind().holdsSet()) {
                keys.add(state.argument());
            }
        }
        Scan scan = build.input() instanceof Plan.Read read ? scanOf(read) : null;
        long expectedRows = scan == null ? run.thresholds().rowsPerThread() : scan.expectedRows();
        List<BatchStream> rows =
                scan == null ? open(build.input()) : watched(build.input(), () -> scan.open(keys, null));
        // The states of one aggregate share an argument, which must be computed once.
        List<Expr> distinct = arguments.stream().distinct().toList();
        List<Expr> repeated = arguments.stream()
                .<Expr>map(argument -> new Expr.ColumnRef(distinct.indexOf(argument), argument.type()))
                .toList();
        return map(
                rows,
                some -> StateBuilder.over(
                        Streams.project(Streams.project(some, distinct), repeated), build.layout(), run, expectedRows));
    }

    private List<BatchStream> limit(Plan.Limit limit) {
        if (limit.endRow() == limit.offsetRows()) {
            return List.of();
        }
        List<BatchStream> rows = limit.input() instanceof Plan.Sort sort
                ? watched(sort, () -> sort(sort, limit.endRow()))
                : open(limit.input());
        return Streams.limit(rows, limit.offsetRows(), limit.endRow());
    }

    private List<BatchStream> sort(Plan.Sort sort, long limit) {
        SortKey first = sort.keys().getFirst();
        if (limit < Long.MAX_VALUE
                && sort.input() instanceof Plan.Read read
                && read.outputs().get(first.column()) instanceof Expr.ColumnRef column
                && column.type().lane() == Lane.LONG) {
            Cutoff cutoff = new Cutoff(column, first);
            List<BatchStream> rows = watched(read, () -> scanOf(read).open(Set.of(), cutoff));
            return List.of(Sorter.sort(rows, sort, limit, cutoff, run));
        }
        return List.of(Sorter.sort(open(sort.input()), sort, limit, null, run));
    }

    /** Stream {@code i} reads stream {@code i} of each input in turn, so a union takes no more threads than one input. */
    private List<BatchStream> union(Plan.Union union) {
        List<List<BatchStream>> byThread = new ArrayList<>();
        for (Plan input : union.inputs()) {
            List<BatchStream> streams = open(input);
            for (int i = 0; i < streams.size(); i++) {
                if (i == byThread.size()) {
                    byThread.add(new ArrayList<>());
                }
                byThread.get(i).add(streams.get(i));
            }
        }
        return byThread.stream().map(Streams::concat).toList();
    }

    private BatchStream evaluate(Plan.Values values) {
        Batch oneRow = new Batch(1, new Column[0]);
        Column[] columns = values.types().stream().map(Column::of).toArray(Column[]::new);
        for (List<Expr> row : values.rows()) {
            for (int c = 0; c < columns.length; c++) {
                if (row.get(c) instanceof Expr.Literal literal) {
                    Cells.append(columns[c], literal.value());
                } else {
                    columns[c].appendRange(Evaluator.compile(row.get(c)).evaluate(oneRow), 0, 1);
                }
            }
        }
        RowBuffer rows = new RowBuffer();
        rows.append(new Batch(values.rows().size(), columns));
        return rows.stream();
    }

    private Scan scanOf(Plan.Read read) {
        return new Scan(read, catalog, fragment.share(), resources.loader(), run, countersOf(read));
    }

    private List<BatchStream> watched(Plan plan, Supplier<List<BatchStream>> opener) {
        if (!fragment.profiled()) {
            return opener.get();
        }
        StepCounters step = countersOf(plan);
        long start = System.nanoTime();
        List<BatchStream> streams = opener.get();
        step.add(StepProfile.Counter.NANOS, System.nanoTime() - start);
        return map(streams, step::watch);
    }

    private StepCounters countersOf(Plan plan) {
        return counters.computeIfAbsent(plan, _ -> new StepCounters());
    }

    private static List<BatchStream> map(List<BatchStream> streams, UnaryOperator<BatchStream> step) {
        return streams.stream().map(step).toList();
    }
}
