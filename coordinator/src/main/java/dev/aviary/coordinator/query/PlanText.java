package dev.aviary.coordinator.query;

import dev.aviary.coordinator.plan.AggregateBlock;
import dev.aviary.coordinator.plan.Fragments;
import dev.aviary.coordinator.view.ViewShapes;
import dev.aviary.shared.catalog.Catalog;
import dev.aviary.shared.catalog.Table;
import dev.aviary.shared.catalog.TableColumn;
import dev.aviary.shared.coverage.PartitionIndex;
import dev.aviary.shared.expr.Expr;
import dev.aviary.shared.function.ExprText;
import dev.aviary.shared.plan.Plan;
import dev.aviary.shared.plan.Source;
import dev.aviary.shared.plan.State;
import dev.aviary.shared.plan.StepProfile;
import dev.aviary.shared.plan.StepProfile.Counter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Words a plan for EXPLAIN: a line for each step, with each fragment below the step that receives its rows. */
final class PlanText {
    private static final int MAX_NAME_LENGTH = 80;

    private final Catalog catalog;
    private final ViewShapes shapes;
    private final Fragments fragments;
    private final IdentityHashMap<Plan, Map<Counter, Long>> counters = new IdentityHashMap<>();
    private final IdentityHashMap<Plan, List<String>> names = new IdentityHashMap<>();
    private final List<String> lines = new ArrayList<>();

    PlanText(Catalog catalog, ViewShapes shapes, Fragments fragments, List<StepProfile> profile) {
        this.catalog = catalog;
        this.shapes = shapes;
        this.fragments = fragments;
        for (StepProfile step : profile) {
            Map<Counter, Long> totals =
                    counters.computeIfAbsent(fragment(step.fragment()).steps().get(step.step()), _ -> new HashMap<>());
            step.counters().forEach((counter, amount) -> totals.merge(counter, amount, Long::sum));
        }
    }

    List<String> lines() {
        print(fragments.root(), "");
        return lines;
    }

    private void print(Plan plan, String indent) {
        lines.add(indent + describe(plan) + measured(plan));
        List<Plan> below = plan instanceof Plan.Receive receive ? List.of(fragment(receive.fragment())) : plan.inputs();
        below.forEach(input -> print(input, indent + "  "));
    }

    private String describe(Plan plan) {
        return switch (plan) {
            case Plan.Read read -> describe(read);
            case Plan.Receive receive -> "Receive fragment " + receive.fragment() + " from each worker";
            case Plan.Values values -> "Values: " + counted(values.rows().size(), "row");
            case Plan.Filter filter -> "Filter: " + spell(filter.condition(), namesOf(filter.input()));
            case Plan.Project project -> "Project: " + String.join(", ", namesOf(project));
            case Plan.Union _ -> "Union";
            case Plan.BuildStates build ->
                "Build states" + grouping(namesOf(build), build.keys().size());
            case Plan.MergeStates merge ->
                "Merge states"
                        + grouping(namesOf(merge), merge.layout().keyTypes().size());
            case Plan.Sort sort ->
                sort.keys().stream()
                        .map(key -> namesOf(sort).get(key.column())
                                + (key.descending() ? " DESC" : "")
                                + (key.nullsFirst() ? " NULLS FIRST" : ""))
                        .collect(Collectors.joining(", ", "Sort: ", ""));
            case Plan.Limit limit ->
                "Limit: "
                        + (limit.endRow() == Long.MAX_VALUE
                                ? "all"
                                : Long.toString(limit.endRow() - limit.offsetRows()))
                        + (limit.offsetRows() == 0 ? "" : " after " + limit.offsetRows());
            case Plan.Write _, Plan.Scan _, Plan.Aggregate _ ->
                throw new IllegalArgumentException("Not explained: " + plan);
        };
    }

    private String describe(Plan.Read read) {
        Table table = catalog.table(read.source().tableId());
        PartitionIndex index = PartitionIndex.of(table);
        String source = switch (read.source()) {
            case Source.Rows rows ->
                table.name().name() + (rows.except() == null ? "" : " beyond view " + nameOf(rows.except()));
            case Source.States states -> "states of view " + nameOf(states.view());
        };
        StringBuilder text = new StringBuilder("Read ").append(source);
        if (!table.partitionColumnIds().isEmpty()) {
            text.append(", %d of %d partitions".formatted(index.select(read.partitionFilter()).length, index.size()));
        }
        if (!read.partitionFilter().equals(Expr.Literal.TRUE)) {
            text.append(" where ").append(spell(read.partitionFilter(), partitionNames(table)));
        }
        if (!read.filter().equals(Expr.Literal.TRUE)) {
            text.append(", rows where ")
                    .append(shortened(ExprText.format(read.filter(), columnsOf(read)), 4 * MAX_NAME_LENGTH));
        }
        return read.outputs().isEmpty() ? text.toString() : text + ": " + String.join(", ", namesOf(read));
    }

    private String measured(Plan plan) {
        Map<Counter, Long> totals = counters.get(plan);
        if (totals == null) {
            return "";
        }
        String scanned = plan instanceof Plan.Read
                ? "; scanned %s in %s, skipped %s, decoded %s"
                        .formatted(
                                counted(totals.getOrDefault(Counter.ROWS_SCANNED, 0L), "row"),
                                counted(totals.getOrDefault(Counter.ROW_GROUPS_SCANNED, 0L), "row group"),
                                counted(totals.getOrDefault(Counter.ROW_GROUPS_SKIPPED, 0L), "row group"),
                                counted(totals.getOrDefault(Counter.CHUNKS_DECODED, 0L), "chunk"))
                : "";
        return "  [%s, %.1f ms%s]"
                .formatted(
                        counted(totals.getOrDefault(Counter.ROWS, 0L), "row"),
                        totals.getOrDefault(Counter.NANOS, 0L) / 1e6,
                        scanned);
    }

    static String counted(long count, String noun) {
        return "%,d %s%s".formatted(count, noun, count == 1 ? "" : "s");
    }

    private List<String> namesOf(Plan plan) {
        List<String> known = names.get(plan);
        if (known == null) {
            known = switch (plan) {
                case Plan.Read read ->
                    read.outputs().stream()
                            .map(output -> shortened(ExprText.format(output, columnsOf(read)), MAX_NAME_LENGTH))
                            .toList();
                case Plan.Receive receive -> namesOf(fragment(receive.fragment()));
                case Plan.Project project ->
                    project.outputs().stream()
                            .map(output -> spell(output, namesOf(project.input())))
                            .toList();
                case Plan.BuildStates build -> stateNames(build.keys(), build.states(), namesOf(build.input())::get);
                case Plan.Values values ->
                    IntStream.range(0, values.types().size())
                            .mapToObj(c -> "col" + c)
                            .toList();
                default -> namesOf(plan.inputs().getFirst());
            };
            names.put(plan, known);
        }
        return known;
    }

    private IntFunction<String> columnsOf(Plan.Read read) {
        Table table = catalog.table(read.source().tableId());
        IntFunction<String> tableColumns = id -> table.column(id).name();
        if (!(read.source() instanceof Source.States states)) {
            return tableColumns;
        }
        AggregateBlock stored = shapes.of(catalog.analyticalView(states.view().viewId()), catalog)
                .block();
        return Stream.concat(
                        stateNames(stored.keys(), stored.states(), tableColumns).stream(),
                        partitionNames(table).stream())
                .toList()::get;
    }

    private static List<String> stateNames(List<Expr> keys, List<State> states, IntFunction<String> columns) {
        return Stream.concat(
                        keys.stream().map(key -> ExprText.format(key, columns)),
                        states.stream().map(state -> state.kind().spell(ExprText.format(state.argument(), columns))))
                .map(name -> shortened(name, MAX_NAME_LENGTH))
                .toList();
    }

    private static String grouping(List<String> columns, int keys) {
        String by = keys == 0 ? "" : " by " + String.join(", ", columns.subList(0, keys));
        return keys == columns.size() ? by : by + ": " + String.join(", ", columns.subList(keys, columns.size()));
    }

    private static String spell(Expr expression, List<String> columns) {
        return shortened(ExprText.format(expression, columns::get), MAX_NAME_LENGTH);
    }

    private static String shortened(String text, int length) {
        return text.length() <= length ? text : text.substring(0, length - 3) + "...";
    }

    private static List<String> partitionNames(Table table) {
        return table.partitionColumns().stream().map(TableColumn::name).toList();
    }

    private Plan fragment(int number) {
        return number == 0 ? fragments.root() : fragments.leaves().get(number - 1);
    }

    private String nameOf(Source.ViewKey key) {
        return catalog.analyticalView(key.viewId()).name().name();
    }
}
