package dev.aviary.shared.catalog;

import dev.aviary.shared.error.AviaryException;
import dev.aviary.shared.error.ErrorCode;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import org.pcollections.HashTreePMap;
import org.pcollections.PMap;
import org.pcollections.PSortedMap;
import org.pcollections.TreePMap;

/**
 * A snapshot: everything that the cluster knew after one event of the journal.
 *
 * @param version the journal's number for that event
 * @param definitionsVersion changes only when a name, a column or a view's query does, so plans are cached by it
 * @param databases names as given, by their lower-case form
 * @param ids relation ids, by lower-case name
 * @param passwordHashes by lower-case user name
 * @param retiredFiles warehouse files that wait to be deleted, by path, with the first version that does not name them
 */
public record Catalog(
        long version,
        long definitionsVersion,
        long nextId,
        PSortedMap<String, String> databases,
        PSortedMap<Long, Relation> relations,
        PMap<QualifiedName, Long> ids,
        PSortedMap<String, String> passwordHashes,
        PSortedMap<String, Long> retiredFiles) {
    public static final String DEFAULT_DATABASE = "default";

    public static final Catalog EMPTY = new Catalog(
            0,
            0,
            1,
            TreePMap.singleton(DEFAULT_DATABASE, DEFAULT_DATABASE),
            TreePMap.empty(),
            HashTreePMap.empty(),
            TreePMap.empty());

    /** A catalog with no retired files. */
    public Catalog(
            long version,
            long definitionsVersion,
            long nextId,
            PSortedMap<String, String> databases,
            PSortedMap<Long, Relation> relations,
            PMap<QualifiedName, Long> ids,
            PSortedMap<String, String> passwordHashes) {
        this(version, definitionsVersion, nextId, databases, relations, ids, passwordHashes, TreePMap.empty());
    }

    /** The form in which names are compared. */
    public static String fold(String name) {
        return name.toLowerCase(Locale.ROOT);
    }

    /**
     * The next version, with all the changes made in order. Whatever they leave alone is the same object as in this
     * version, down to a table's map of partitions and a view's map of states, so caches may compare by identity.
     *
     * @throws AviaryException if one of them is refused
     */
    public Catalog apply(List<Change> changes) {
        Draft draft = new Draft(this);
        changes.forEach(draft::apply);
        return draft.finish();
    }

    public @Nullable Relation find(QualifiedName name) {
        Long id = ids.get(name.folded());
        return id == null ? null : relations.get(id);
    }

    /** @throws AviaryException if the table has been dropped */
    public Table table(long id) {
        if (relations.get(id) instanceof Table table) {
            return table;
        }
        throw new AviaryException(ErrorCode.NOT_FOUND, "The table was dropped");
    }

    /** @throws AviaryException if the view has been dropped */
    public AnalyticalView analyticalView(long id) {
        if (relations.get(id) instanceof AnalyticalView view) {
            return view;
        }
        throw new AviaryException(ErrorCode.NOT_FOUND, "The view was dropped");
    }

    /** All relations of one kind, oldest first. */
    public <R extends Relation> List<R> all(Class<R> kind) {
        return relations.values().stream()
                .filter(kind::isInstance)
                .map(kind::cast)
                .toList();
    }
}
