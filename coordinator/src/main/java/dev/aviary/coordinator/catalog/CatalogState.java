package dev.aviary.coordinator.catalog;

import dev.aviary.shared.catalog.Catalog;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.pcollections.PSortedMap;
import org.pcollections.TreePMap;

/**
 * What the journal adds up to.
 *
 * @param recentCommits the ids of the latest commits, by version, so that one that is sent again is not made twice
 */
record CatalogState(Catalog catalog, PSortedMap<Long, UUID> recentCommits) {
    static final int REMEMBERED_COMMITS = 2048;

    static final CatalogState EMPTY = new CatalogState(Catalog.EMPTY, TreePMap.empty());

    /** @throws AviaryException if the catalog refuses the changes */
    CatalogState after(Committed event) {
        Catalog next = catalog.apply(event.changes());
        return new CatalogState(
                next, recentCommits.plus(next.version(), event.commitId()).minus(next.version() - REMEMBERED_COMMITS));
    }

    /** Whether the id of every commit after that version is still known. */
    boolean remembersAllAfter(long version) {
        return catalog.version() - version <= recentCommits.size();
    }

    /** The version that a commit made, if it came after the given one. */
    @Nullable
    Long versionOf(UUID commitId, long afterVersion) {
        for (long version = afterVersion + 1; version <= catalog.version(); version++) {
            if (commitId.equals(recentCommits.get(version))) {
                return version;
            }
        }
        return null;
    }
}
