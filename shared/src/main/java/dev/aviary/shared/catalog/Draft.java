package dev.aviary.shared.catalog;

import dev.aviary.shared.error.AviaryException;
import dev.aviary.shared.error.ErrorCode;
import java.util.List;
import java.util.Objects;
import org.pcollections.PMap;
import org.pcollections.PSortedMap;
import org.pcollections.TreePMap;

/** The next catalog while one commit builds it. It shares whatever the commit leaves alone with the last one. */
final class Draft {
    private final Catalog base;
    private boolean definitionsChanged;
    private long nextId;
    private PSortedMap<String, String> databases;
    private PSortedMap<Long, Relation> relations;
    private PMap<QualifiedName, Long> ids;
    private PSortedMap<String, String> passwordHashes;
    private PSortedMap<String, Long> retiredFiles;

    Draft(Catalog base) {
        this.base = base;
        nextId = base.nextId();
        databases = base.databases();
        relations = base.relations();
        ids = base.ids();
        passwordHashes = base.passwordHashes();
        retiredFiles = base.retiredFiles();
    }

    Catalog finish() {
        return new Catalog(
                version(),
                definitionsChanged ? version() : base.definitionsVersion(),
                nextId,
                databases,
                relations,
                ids,
                passwordHashes,
                retiredFiles);
    }

    void apply(Change change) {
        switch (change) {
            case Change.CreateDatabase(String name) -> createDatabase(name);
            case Change.DropDatabase(String name, boolean cascade) -> dropDatabase(name, cascade);
            case Change.CreateTable create ->
                define(TableEdit.create(this, stored(create.name()), create), create.replace());
            case Change.CreateLogicalView(QualifiedName name, ViewQuery query, boolean replace) ->
                define(new LogicalView(newId(), stored(name), query), replace);
            case Change.CreateAnalyticalView create -> define(emptyView(create), create.replace());
            case Change.DropRelation(long id) -> drop(relation(id, Relation.class, "table or view"));
            case Change.RequireUnchanged read -> requireUnchanged(read);
            case Change.AddFiles add -> put(TableEdit.append(this, table(add.tableId()), add.files()));
            case Change.UpdateListing update -> put(TableEdit.relist(this, table(update.tableId()), update));
            case Change.PutStates states ->
                put(StatesEdit.apply(this, view(states.viewId()), states, relations.containsKey(states.tableId())));
            case Change.RecordRefresh(long viewId, RefreshOutcome outcome) ->
                put(view(viewId).withLastRefresh(outcome));
            case Change.SetPasswordHash(String user, String hash) ->
                passwordHashes = passwordHashes.plus(Catalog.fold(user), hash);
            case Change.ForgetFiles(List<String> paths) -> retiredFiles = retiredFiles.minusAll(paths);
        }
    }

    long newId() {
        return nextId++;
    }

    /** Gives a file its id. */
    DataFile admit(DataFile file) {
        if (file.id() != 0 || retiredFiles.containsKey(file.path())) {
            throw new AviaryException(ErrorCode.CONFLICT, "The file " + file.path() + " has been retired");
        }
        return file.withId(newId());
    }

    /** Notes that nothing names a warehouse file from this version on. */
    void retire(String path) {
        retiredFiles = retiredFiles.plus(path, version());
    }

    private long version() {
        return base.version() + 1;
    }

    private void createDatabase(String name) {
        if (databases.containsKey(Catalog.fold(name))) {
            throw new AviaryException(ErrorCode.ALREADY_EXISTS, "Database " + name + " already exists");
        }
        databases = databases.plus(Catalog.fold(name), name);
        definitionsChanged = true;
    }

    private void dropDatabase(String name, boolean cascade) {
        String database = database(name);
        if (database.equals(Catalog.DEFAULT_DATABASE)) {
            throw new AviaryException(ErrorCode.INVALID_STATEMENT, "The default database cannot be dropped");
        }
        for (Relation relation : relations.values()) {
            if (relation.name().database().equals(database)) {
                if (!cascade) {
                    throw new AviaryException(
                            ErrorCode.INVALID_STATEMENT,
                            "Database %s is not empty: it holds %s. Add CASCADE to drop all that it holds"
                                    .formatted(database, relation.name().name()));
                }
                drop(relation);
            }
        }
        databases = databases.minus(Catalog.fold(name));
        definitionsChanged = true;
    }

    private void requireUnchanged(Change.RequireUnchanged read) {
        if (!(relations.get(read.tableId()) instanceof Table table)) {
            throw new AviaryException(ErrorCode.CONFLICT, "The table was dropped or replaced meanwhile");
        }
        if (table.commits() != read.tableCommits()) {
            throw TableEdit.conflict(table);
        }
    }

    private AnalyticalView emptyView(Change.CreateAnalyticalView create) {
        return new AnalyticalView(
                newId(),
                stored(create.name()),
                create.query(),
                create.timeZone(),
                create.partitionedBy(),
                create.policy(),
                TreePMap.empty(),
                null);
    }

    private void define(Relation relation, boolean replace) {
        Long takenBy = ids.get(relation.name().folded());
        if (takenBy != null) {
            Relation old = Objects.requireNonNull(relations.get(takenBy));
            boolean sameKind = old.getClass() == relation.getClass();
            if (!replace || !sameKind) {
                String advice = replace ? ", and only one of its own kind can replace it" : "";
                throw new AviaryException(
                        ErrorCode.ALREADY_EXISTS, kind(old) + " " + old.name() + " already exists" + advice);
            }
            drop(old);
        }
        put(relation);
        ids = ids.plus(relation.name().folded(), relation.id());
        definitionsChanged = true;
    }

    private void drop(Relation relation) {
        relation.warehousePaths().forEach(this::retire);
        relations = relations.minus(relation.id());
        ids = ids.minus(relation.name().folded());
        definitionsChanged = true;
    }

    private void put(Relation relation) {
        relations = relations.plus(relation.id(), relation);
    }

    /** The name with its database spelled as that was created. */
    private QualifiedName stored(QualifiedName name) {
        return new QualifiedName(database(name.database()), name.name());
    }

    private String database(String name) {
        String database = databases.get(Catalog.fold(name));
        if (database == null) {
            throw new AviaryException(ErrorCode.NOT_FOUND, "Database " + name + " does not exist");
        }
        return database;
    }

    private Table table(long id) {
        return relation(id, Table.class, "table");
    }

    private AnalyticalView view(long id) {
        return relation(id, AnalyticalView.class, "analytical view");
    }

    private <R extends Relation> R relation(long id, Class<R> kind, String noun) {
        Relation relation = relations.get(id);
        if (relation == null || !kind.isInstance(relation)) {
            throw new AviaryException(ErrorCode.NOT_FOUND, "The " + noun + " was dropped");
        }
        return kind.cast(relation);
    }

    private static String kind(Relation relation) {
        return switch (relation) {
            case Table _ -> "Table";
            case LogicalView _ -> "View";
            case AnalyticalView _ -> "Analytical view";
        };
    }
}
