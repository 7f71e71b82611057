package dev.aviary.coordinator.statement;

import dev.aviary.shared.catalog.Change;
import dev.aviary.shared.catalog.Commits;
import dev.aviary.shared.catalog.NewFile;
import dev.aviary.shared.error.AviaryException;
import dev.aviary.shared.storage.FileStore;
import java.util.List;

/** Commits the files that a statement has written, and deletes them if the catalog refuses. */
final class FileCommits {
    private final Commits commits;
    private final FileStore store;

    FileCommits(Commits commits, FileStore store) {
        this.commits = commits;
        this.store = store;
    }

    /** @param files those that the changes name */
    void commit(List<Change> changes, List<NewFile> files) {
        try {
            AviaryException.await(commits.commit(changes));
        } catch (AviaryException failure) {
            if (Commits.refused(failure)) {
                delete(files, failure);
            }
            throw failure;
        }
    }

    /** The refusal is the failure to report. What cannot be deleted now goes at the next start. */
    private void delete(List<NewFile> files, AviaryException refusal) {
        try {
            files.forEach(written -> store.delete(written.file().path()));
        } catch (AviaryException e) {
            refusal.addSuppressed(e);
        }
    }
}
