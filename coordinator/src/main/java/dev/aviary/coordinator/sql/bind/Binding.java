package dev.aviary.coordinator.sql.bind;

import dev.aviary.coordinator.sql.BoundQuery;
import dev.aviary.coordinator.sql.Lookup;
import dev.aviary.coordinator.sql.Position;
import dev.aviary.coordinator.sql.QueryText;
import dev.aviary.coordinator.sql.RelationName;
import dev.aviary.coordinator.sql.parse.Lexemes;
import dev.aviary.coordinator.sql.parse.Parser;
import dev.aviary.coordinator.sql.parse.SqlLimits;
import dev.aviary.shared.catalog.AnalyticalView;
import dev.aviary.shared.catalog.Catalog;
import dev.aviary.shared.catalog.LogicalView;
import dev.aviary.shared.catalog.Relation;
import dev.aviary.shared.catalog.Table;
import dev.aviary.shared.catalog.ViewQuery;
import dev.aviary.shared.error.AviaryException;
import dev.aviary.shared.error.ErrorCode;
import dev.aviary.shared.expr.Expr;
import dev.aviary.shared.function.CallContext;
import dev.aviary.shared.function.Functions;
import dev.aviary.shared.plan.Plan;
import dev.aviary.shared.type.DataType;
import dev.aviary.shared.type.Field;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.apache.calcite.config.CalciteConnectionConfig;
import org.apache.calcite.config.CalciteConnectionProperty;
import org.apache.calcite.jdbc.CalciteSchema;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.prepare.CalciteCatalogReader;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.schema.impl.AbstractSchema;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.parser.SqlParserPos;

/** Binds one statement against one snapshot, with all the views that it reads. Used once, by one thread. */
public final class Binding {
    /** Sources have names of two parts, so no name that WITH defines can hide one. */
    private static final String SOURCES = "sources";

    private static final CalciteConnectionConfig ANY_CASE =
            CalciteConnectionConfig.DEFAULT.set(CalciteConnectionProperty.CASE_SENSITIVE, "false");

    private final Catalog catalog;
    private final CallContext context;
    private final boolean analytical;
    private final CalciteSchema root = CalciteSchema.createRootSchema(false, false);
    private final CalciteSchema sources = root.add(SOURCES, new AbstractSchema());
    private final RelOptCluster cluster = FilterPushDown.newCluster();
    private final Map<Expr, ResolvedOperator> operators = new HashMap<>();

    /** The views that are being expanded, outermost first. */
    private final List<Relation> expanding = new ArrayList<>();

    private int nextId;
    private int selects;

    private record Converted(RelNode algebra, List<String> names) {}

    /** @param analytical whether the query defines an analytical view, and so must give the same rows at all times */
    public Binding(Catalog catalog, CallContext context, boolean analytical) {
        this.catalog = catalog;
        this.context = context;
        this.analytical = analytical;
    }

    /** Says that the query is to replace a view, which it therefore must not read. */
    public void replacing(Relation view) {
        expanding.add(view);
    }

    public Template template(Lexemes text, String database) {
        Holes holes = new Holes(text, context);
        return holes.template(
                withinStack(text, () -> plan(new Query(this, text, database, holes), Parser.query(text))));
    }

    /** The rows that an INSERT gives for some of a table's columns, in their types. */
    public BoundQuery rows(Lexemes text, String database, List<Field> targets) {
        return withinStack(text, () -> {
            Query query = new Query(this, text, database, null);
            SqlNode syntax = Parser.query(text);
            List<DataType> types = targets.stream().map(Field::type).toList();
            Plan plan = syntax.getKind() == SqlKind.VALUES
                    ? new Preparation(query).values((SqlCall) syntax, 0).resolveAs(types)
                    : cast(plan(query, syntax).plan(), targets, text.position(0));
            return new BoundQuery(plan, targets, query.parameters());
        });
    }

    /** The given outputs of a bound query, under new names. */
    public static BoundQuery project(BoundQuery query, List<Expr> outputs, List<String> names) {
        Plan plan = ColumnPruning.project(query.plan(), outputs);
        return new BoundQuery(plan, ColumnNames.fields(names, plan.types()), query.parameters());
    }

    private Plan cast(Plan plan, List<Field> targets, Position position) {
        List<Expr> columns = PlanBuilder.columns(plan.types());
        if (columns.size() != targets.size()) {
            String message =
                    "The query has %d columns, but the INSERT needs %d".formatted(columns.size(), targets.size());
            throw position.error(ErrorCode.INVALID_STATEMENT, message);
        }
        List<Expr> outputs = new ArrayList<>();
        for (Field target : targets) {
            try {
                outputs.add(Functions.cast(columns.get(outputs.size()), target.type(), context));
            } catch (AviaryException e) {
                throw position.error(e.code(), e.getMessage() + " for column \"" + target.name() + "\"");
            }
        }
        return ColumnPruning.project(plan, List.copyOf(outputs));
    }

    private BoundQuery plan(Query query, SqlNode syntax) {
        Converted converted = convert(query, syntax, 0);
        Plan plan = ColumnPruning.apply(PlanBuilder.build(FilterPushDown.apply(converted.algebra())));
        return new BoundQuery(plan, ColumnNames.fields(converted.names(), plan.types()), query.parameters());
    }

    private Converted convert(Query query, SqlNode syntax, int depth) {
        SqlNode prepared = new Preparation(query).query(syntax, depth);
        CalciteCatalogReader reader = new CalciteCatalogReader(root, List.of(), CalciteTypes.FACTORY, ANY_CASE);
        Validator validator = new Validator(query, reader);
        SqlNode validated = validator.validate(prepared);
        RelNode algebra = new Converter(query, validator, reader, cluster).convert(validated);
        return new Converted(algebra, validator.columnNames(validated));
    }

    /** Each limit keeps within the stack, but views and WITH names can stack several things that are near theirs. */
    private static <T> T withinStack(Lexemes text, Supplier<T> planning) {
        try {
            return planning.get();
        } catch (StackOverflowError e) {
            throw text.position(0).error(ErrorCode.LIMIT_EXCEEDED, "The statement and its views are nested too deeply");
        }
    }

    CallContext context() {
        return context;
    }

    boolean analytical() {
        return analytical;
    }

    /** Each {@code random()} in a text is a value of its own, so no two of them are one operator. */
    ResolvedOperator operator(Expr template) {
        return ResolvedOperator.isVolatile(template)
                ? new ResolvedOperator(nextId++, template)
                : operators.computeIfAbsent(template, _ -> new ResolvedOperator(nextId++, template));
    }

    /** Gives the name under which the validator finds the source. */
    SqlIdentifier register(Source source, SqlParserPos position) {
        String name = "source " + nextId++;
        sources.add(name, source);
        return new SqlIdentifier(List.of(SOURCES, name), position);
    }

    void countSelect(Position position) {
        if (++selects > SqlLimits.SELECTS) {
            throw SqlLimits.exceeded(position, SqlLimits.SELECTS, "SELECTs once its views and WITH names are expanded");
        }
    }

    Source source(RelationName name, String database, int depth) {
        Relation relation = Lookup.relation(catalog, name, database);
        if (expanding.stream().anyMatch(view -> view.id() == relation.id())) {
            String path =
                    expanding.stream().map(view -> view.name().name() + " -> ").collect(Collectors.joining());
            throw name.position()
                    .error(
                            ErrorCode.INVALID_STATEMENT,
                            "A view cannot read itself, and this is a cycle: " + path
                                    + relation.name().name());
        }
        return switch (relation) {
            case Table table -> Source.table(table);
            case LogicalView view -> expand(view, view.query(), name.position(), depth);
            case AnalyticalView view -> expand(view, view.query(), name.position(), depth);
        };
    }

    private Source expand(Relation view, ViewQuery definition, Position position, int depth) {
        if (expanding.size() >= SqlLimits.VIEW_DEPTH) {
            throw SqlLimits.exceeded(position, SqlLimits.VIEW_DEPTH, "levels of views");
        }
        expanding.add(view);
        try {
            Lexemes text = Lexemes.of(QueryText.of(definition.sql()));
            Converted converted =
                    convert(new Query(this, text, definition.database(), null), Parser.query(text), depth + 1);
            return Source.view(view.name(), converted.algebra(), ColumnNames.ofView(definition, converted.names()));
        } catch (AviaryException e) {
            // The user has not typed the view's text, so the error points at its name here.
            throw position.error(
                    e.code(), "In view \"" + view.name().name() + "\": " + Position.withoutPlace(e.getMessage()));
        } finally {
            expanding.removeLast();
        }
    }
}
