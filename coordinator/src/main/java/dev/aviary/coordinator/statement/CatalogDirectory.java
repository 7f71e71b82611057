package dev.aviary.coordinator.statement;

import dev.aviary.coordinator.session.Directory;
import dev.aviary.coordinator.session.Scope;
import dev.aviary.coordinator.sql.Binder;
import dev.aviary.coordinator.sql.NearNames;
import dev.aviary.shared.catalog.AnalyticalView;
import dev.aviary.shared.catalog.Catalog;
import dev.aviary.shared.catalog.LogicalView;
import dev.aviary.shared.catalog.QualifiedName;
import dev.aviary.shared.catalog.Relation;
import dev.aviary.shared.catalog.Snapshots;
import dev.aviary.shared.catalog.Table;
import dev.aviary.shared.column.Batch;
import dev.aviary.shared.column.Cells;
import dev.aviary.shared.column.Column;
import dev.aviary.shared.error.AviaryException;
import dev.aviary.shared.error.ErrorCode;
import dev.aviary.shared.expr.Expr;
import dev.aviary.shared.function.CallContext;
import dev.aviary.shared.function.Evaluator;
import dev.aviary.shared.function.Functions;
import dev.aviary.shared.type.DataType;
import dev.aviary.shared.type.Field;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The newest snapshot, as a schema browser sees it. */
final class CatalogDirectory implements Directory {
    private static final String ESCAPE = "\\";

    private final Snapshots snapshots;
    private final Binder binder;

    CatalogDirectory(Snapshots snapshots, Binder binder) {
        this.snapshots = snapshots;
        this.binder = binder;
    }

    static Kind kind(Relation relation) {
        return switch (relation) {
            case Table table -> table.external() == null ? Kind.TABLE : Kind.EXTERNAL_TABLE;
            case LogicalView _ -> Kind.VIEW;
            case AnalyticalView _ -> Kind.ANALYTICAL_VIEW;
        };
    }

    static Stream<Relation> inOrder(Catalog catalog) {
        return catalog.relations().values().stream()
                .sorted(Comparator.comparing(
                                (Relation relation) -> relation.name().database(), String.CASE_INSENSITIVE_ORDER)
                        .thenComparing(relation -> relation.name().name(), String.CASE_INSENSITIVE_ORDER));
    }

    /** @throws AviaryException for a view whose query no longer resolves */
    static List<Field> columns(Relation relation, Catalog catalog, Binder binder, Scope scope) {
        ZoneId zone = scope.settings().timeZone();
        return switch (relation) {
            case Table table ->
                table.columns().stream()
                        .map(column -> new Field(column.name(), column.type()))
                        .toList();
            case LogicalView view ->
                binder.bindView(view.query(), zone, catalog).fields();
            case AnalyticalView view ->
                binder.bindView(view.query(), zone, catalog).fields();
        };
    }

    @Override
    public String database(String name) {
        Collection<String> known = snapshots.latest().databases().values();
        return known.stream()
                .filter(database -> Catalog.fold(database).equals(Catalog.fold(name)))
                .findAny()
                .orElseThrow(() -> new AviaryException(
                        ErrorCode.NOT_FOUND, "Database \"" + name + "\" does not exist" + NearNames.hint(name, known)));
    }

    @Override
    public List<String> databases(@Nullable String pattern) {
        return snapshots.latest().databases().values().stream()
                .filter(matching(pattern))
                .toList();
    }

    @Override
    public List<Entry> relations(@Nullable String databasePattern, @Nullable String namePattern) {
        Predicate<String> database = matching(databasePattern);
        Predicate<String> name = matching(namePattern);
        return inOrder(snapshots.latest())
                .filter(relation -> database.test(relation.name().database())
                        && name.test(relation.name().name()))
                .map(relation -> new Entry(relation.name(), kind(relation)))
                .toList();
    }

    @Override
    public List<Field> columns(QualifiedName name, Scope scope) {
        Catalog catalog = snapshots.latest();
        Relation relation = catalog.find(name);
        try {
            return relation == null ? List.of() : columns(relation, catalog, binder, scope);
        } catch (AviaryException e) {
            if (e.code().fault() != ErrorCode.Fault.USER) {
                throw e;
            }
            // One broken view must not hide all the other tables from a tool.
            return List.of();
        }
    }

    private static Predicate<String> matching(@Nullable String pattern) {
        if (pattern == null) {
            return _ -> true;
        }
        // pandas passes a whole query as a pattern, so it may end in an escape with nothing to escape.
        int escapes = 0;
        while (escapes < pattern.length() && pattern.charAt(pattern.length() - 1 - escapes) == '\\') {
            escapes++;
        }
        List<Expr> arguments = List.of(
                new Expr.ColumnRef(0, DataType.VARCHAR),
                new Expr.Literal(escapes % 2 == 0 ? pattern : pattern + ESCAPE, DataType.VARCHAR),
                new Expr.Literal(ESCAPE, DataType.VARCHAR));
        Evaluator like = Evaluator.compile(Functions.call("ilike", arguments, new CallContext(ZoneOffset.UTC)));
        return name -> {
            Column matches = like.evaluate(Batch.of(List.of(DataType.VARCHAR), List.of(List.of(name))));
            return Boolean.TRUE.equals(Cells.get(matches, 0, DataType.BOOLEAN));
        };
    }
}
