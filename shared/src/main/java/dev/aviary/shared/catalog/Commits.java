package dev.aviary.shared.catalog;

import dev.aviary.shared.error.AviaryException;
import java.util.List;
import java.util.concurrent.CompletionStage;

/** The way to change the catalog. */
public interface Commits {
    /**
     * Commits the changes together, or none of them.
     *
     * @return a snapshot that has the commit, once it is durable and visible in this node's {@link Snapshots}. If the
     *     catalog refuses it, the stage fails with the reason; if no answer came, with {@code COMMIT_UNKNOWN}
     */
    CompletionStage<Catalog> commit(List<Change> changes);

    /** Whether a commit that failed so is certainly absent. Any other may still land, and its files must stay. */
    static boolean refused(AviaryException failure) {
        return switch (failure.code()) {
            case CONFLICT, NOT_FOUND, ALREADY_EXISTS, INVALID_STATEMENT -> true;
            default -> false;
        };
    }
}
