package dev.aviary.coordinator.sql;

import dev.aviary.coordinator.session.Scope;
import dev.aviary.coordinator.sql.bind.Binding;
import dev.aviary.coordinator.sql.bind.ColumnNames;
import dev.aviary.coordinator.sql.bind.Template;
import dev.aviary.coordinator.sql.parse.Lexemes;
import dev.aviary.shared.catalog.Catalog;
import dev.aviary.shared.catalog.Relation;
import dev.aviary.shared.catalog.Table;
import dev.aviary.shared.catalog.ViewQuery;
import dev.aviary.shared.error.ErrorCode;
import dev.aviary.shared.expr.Expr;
import dev.aviary.shared.function.CallContext;
import dev.aviary.shared.type.DataType;
import dev.aviary.shared.type.Field;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;

/** Resolves the names and types of queries, and caches their plans. Thread-safe. */
public final class Binder {
    /** The longer first, since it ends in the shorter. */
    private static final List<String> RESERVED_SUFFIXES = List.of("_no_finalize", "_finalize");

    private final PlanCache cache = new PlanCache();

    /** @param targets the columns that an INSERT fills; empty for a query */
    private record Context(String database, ZoneId zone, String user, long definitionsVersion, List<Field> targets) {}

    public BoundQuery bind(QueryText query, Catalog catalog, Scope scope) {
        return bind(query, catalog, context(catalog, scope, List.of()));
    }

    /** The rows of an INSERT: all of the table's columns, in its order and of its types. */
    public BoundQuery bindInsert(Statement.Insert insert, Table table, Catalog catalog, Scope scope) {
        List<Field> all = table.columns().stream()
                .map(column -> new Field(column.name(), column.type()))
                .toList();
        List<Field> targets = insert.columns().isEmpty()
                ? all
                : insert.columns().stream().map(name -> field(all, name)).toList();
        BoundQuery rows = cache.query(
                context(catalog, scope, targets),
                insert.query(),
                () -> binding(catalog, new CallContext(scope.settings().timeZone()), false)
                        .rows(Lexemes.of(insert.query()), scope.database(), targets));
        List<Expr> outputs = all.stream()
                .<Expr>map(field -> targets.contains(field)
                        ? new Expr.ColumnRef(targets.indexOf(field), field.type())
                        : new Expr.Literal(null, field.type()))
                .toList();
        return Binding.project(rows, outputs, names(all));
    }

    /** A stored view's query, under the view's column names. */
    public BoundQuery bindView(ViewQuery view, ZoneId zone, Catalog catalog) {
        Context context = new Context(view.database(), zone, "", catalog.definitionsVersion(), List.of());
        return named(bind(QueryText.of(view.sql()), catalog, context), view);
    }

    /** Binds a view that is about to be created. Refuses parameters, too many column names, and a cycle. */
    public BoundQuery checkDefinition(Statement.ViewDefinition view, Catalog catalog, Scope scope) {
        Lexemes text = Lexemes.of(view.query());
        if (text.count("?") > 0) {
            throw text.position(0).error(ErrorCode.INVALID_STATEMENT, "A view's query cannot have parameters");
        }
        CallContext context = new CallContext(scope.settings().timeZone());
        Binding binding = binding(catalog, context, view instanceof Statement.CreateAnalyticalView);
        Relation old = catalog.find(view.name().in(scope.database()));
        if (old != null && view.ifExists() == Statement.IfExists.REPLACE) {
            binding.replacing(old);
        }
        BoundQuery query = typed(binding.template(text, scope.database()).fill(text, context));
        return view.name().position().locating(() -> named(query, view.stored(scope.database())));
    }

    /**
     * As {@link #checkDefinition}, and also refuses by name: windows, non-deterministic functions, the reserved
     * suffixes, and a partition column that the view does not have.
     */
    public BoundQuery checkAnalyticalDefinition(Statement.CreateAnalyticalView view, Catalog catalog, Scope scope) {
        BoundQuery query = checkDefinition(view, catalog, scope);
        checkSuffix(view.name().name(), view.name().position());
        query.fields().forEach(field -> checkSuffix(field.name(), view.query().position()));
        view.partitionedBy().forEach(name -> field(query.fields(), name));
        return query;
    }

    /** Loads Calcite and gets the path of a cached plan compiled, so that the first queries need not. */
    public void warmUp() {
        WarmUp.run();
    }

    private BoundQuery bind(QueryText query, Catalog catalog, Context context) {
        return cache.query(context, query, () -> {
            Lexemes text = Lexemes.of(query);
            CallContext calls = new CallContext(context.zone());
            Template template = cache.template(
                    context, text, () -> binding(catalog, calls, false).template(text, context.database()));
            return typed(template.fill(text, calls));
        });
    }

    private static Binding binding(Catalog catalog, CallContext context, boolean analytical) {
        WarmUp.loadCalcite();
        return new Binding(catalog, context, analytical);
    }

    private static Context context(Catalog catalog, Scope scope, List<Field> targets) {
        return new Context(
                scope.database(), scope.settings().timeZone(), scope.user(), catalog.definitionsVersion(), targets);
    }

    /** A column of bare NULLs leaves as an INTEGER, because files and clients need a real type. */
    private static BoundQuery typed(BoundQuery query) {
        List<Field> fields = query.fields();
        if (fields.stream().noneMatch(field -> field.type().equals(DataType.NULL))) {
            return query;
        }
        List<Expr> outputs = new ArrayList<>();
        for (Field field : fields) {
            outputs.add(
                    field.type().equals(DataType.NULL)
                            ? new Expr.Literal(null, DataType.INTEGER)
                            : new Expr.ColumnRef(outputs.size(), field.type()));
        }
        return Binding.project(query, List.copyOf(outputs), names(fields));
    }

    private static BoundQuery named(BoundQuery query, ViewQuery view) {
        List<String> names = ColumnNames.ofView(view, names(query.fields()));
        return new BoundQuery(
                query.plan(), ColumnNames.fields(names, query.plan().types()), query.parameters());
    }

    private static List<String> names(List<Field> fields) {
        return fields.stream().map(Field::name).toList();
    }

    private static Field field(List<Field> fields, Name name) {
        return fields.stream()
                .filter(field -> field.name().equalsIgnoreCase(name.text()))
                .findFirst()
                .orElseThrow(() -> Lookup.notFound("Column", name, names(fields)));
    }

    private static void checkSuffix(String name, Position position) {
        for (String suffix : RESERVED_SUFFIXES) {
            if (Catalog.fold(name).endsWith(suffix)) {
                throw position.error(
                        ErrorCode.INVALID_STATEMENT,
                        "\"" + name + "\" ends in " + suffix + ", which analytical views reserve");
            }
        }
    }
}
