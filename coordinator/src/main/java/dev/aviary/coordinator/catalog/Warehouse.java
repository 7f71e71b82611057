package dev.aviary.coordinator.catalog;

import dev.aviary.shared.catalog.Catalog;
import dev.aviary.shared.catalog.Change;
import dev.aviary.shared.catalog.Relation;
import dev.aviary.shared.error.AviaryException;
import dev.aviary.shared.error.ErrorCode;
import dev.aviary.shared.storage.FileEntry;
import dev.aviary.shared.storage.FileStore;
import dev.aviary.shared.storage.ReadableFile;
import dev.aviary.shared.storage.WritableFile;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Keeps the warehouse to the files that some snapshot names. Nothing else in Aviary deletes a committed file. */
final class Warehouse {
    /** The file that says which journal the warehouse belongs to. */
    static final String OWNER_FILE = "_journal_id";

    private static final Logger LOG = LoggerFactory.getLogger(Warehouse.class);
    private static final int MAX_DELETES_PER_ROUND = 10_000;
    private static final int MAX_OWNER_BYTES = 100;

    private final FileStore store;

    Warehouse(FileStore store) {
        this.store = store;
    }

    /**
     * Makes sure that the warehouse is this journal's, and then deletes what the catalog does not name: the files of
     * writes that failed or were killed. No write may be under way.
     *
     * @throws AviaryException if it belongs to another journal, or to nobody but has files. Nothing is deleted then
     */
    void open(String journalId, Catalog catalog) {
        List<FileEntry> files = list();
        Set<String> named = catalog.relations().values().stream()
                .flatMap(Relation::warehousePaths)
                .collect(Collectors.toSet());
        FileEntry ownerFile = files.stream()
                .filter(file -> file.path().equals(OWNER_FILE))
                .findAny()
                .orElse(null);
        // An empty owner file is left by a kill during the very first start.
        if (ownerFile == null || ownerFile.bytes() == 0) {
            if (files.size() > (ownerFile == null ? 0 : 1)) {
                throw refusal("The warehouse has files that Aviary did not put there. Give it an empty folder");
            }
            if (!named.isEmpty()) {
                throw refusal("The warehouse is empty, but the journal lists files in it. Is it the right folder?");
            }
            claim(journalId);
            return;
        }
        String owner = read(ownerFile);
        if (!owner.equals(journalId)) {
            throw refusal(
                    "The warehouse belongs to the journal %s, and this journal is %s".formatted(owner, journalId));
        }
        for (FileEntry file : files) {
            if (!file.equals(ownerFile) && !named.contains(file.path())) {
                delete(file.path());
            }
        }
    }

    /**
     * Deletes the retired files that no lease needs.
     *
     * @return the changes that tell the catalog so, if there were any
     */
    List<Change> deleteRetired(Catalog catalog, long oldestNeededVersion) {
        List<String> deleted = new ArrayList<>();
        catalog.retiredFiles().forEach((path, retiredAt) -> {
            if (retiredAt <= oldestNeededVersion && deleted.size() < MAX_DELETES_PER_ROUND) {
                delete(path);
                deleted.add(path);
            }
        });
        return deleted.isEmpty() ? List.of() : List.of(new Change.ForgetFiles(deleted));
    }

    /** Leaves out what operating systems put in any folder or volume. */
    private List<FileEntry> list() {
        try {
            return store.list("", name -> !name.startsWith(".") && !name.equals("lost+found"));
        } catch (AviaryException e) {
            if (e.code() != ErrorCode.NOT_FOUND) {
                throw e;
            }
            return List.of();
        }
    }

    private void delete(String path) {
        try {
            store.delete(path);
        } catch (AviaryException e) {
            LOG.warn("An unused file stays in the warehouse until the next start: {}", e.getMessage());
        }
    }

    private void claim(String journalId) {
        store.delete(OWNER_FILE);
        try (WritableFile file = store.create(OWNER_FILE)) {
            file.stream().write(journalId.getBytes(StandardCharsets.UTF_8));
            file.commit();
        } catch (IOException e) {
            throw new AviaryException(ErrorCode.IO_ERROR, "Cannot write to the warehouse: " + e.getMessage(), e);
        }
    }

    private String read(FileEntry entry) {
        try (ReadableFile file = store.open(entry.path(), entry.bytes(), entry.stamp())) {
            ByteBuffer bytes = ByteBuffer.allocate((int) Math.min(file.size(), MAX_OWNER_BYTES));
            file.read(0, bytes);
            return new String(bytes.array(), StandardCharsets.UTF_8).strip();
        }
    }

    private static AviaryException refusal(String message) {
        return new AviaryException(ErrorCode.INVALID_ARGUMENT, message);
    }
}
