package dev.aviary.node.system;

import dev.aviary.shared.error.AviaryException;
import dev.aviary.shared.storage.FileEntry;
import dev.aviary.shared.storage.FileStore;
import dev.aviary.shared.storage.LocalFileStore;
import dev.aviary.shared.storage.ReadableFile;
import dev.aviary.shared.storage.WritableFile;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** Notes which files a node opens, and can hold it there, so that a test knows exactly how far some work has got. */
final class GatedFiles {
    private final Set<String> opened = ConcurrentHashMap.newKeySet();
    private volatile Consumer<String> beforeOpen = _ -> {};

    /** Holds those who open a file until it is closed. */
    static final class Gate implements AutoCloseable {
        private final CompletableFuture<String> reached = new CompletableFuture<>();
        private final CompletableFuture<Boolean> released = new CompletableFuture<>();

        void awaitReached() {
            AviaryException.await(reached.orTimeout(1, TimeUnit.MINUTES));
        }

        @Override
        public void close() {
            released.complete(true);
        }
    }

    /** Gates the files whose path has the given part, in place of any earlier gate. */
    Gate hold(String part) {
        Gate gate = new Gate();
        beforeOpen = path -> {
            if (path.contains(part)) {
                gate.reached.complete(path);
                AviaryException.await(gate.released);
            }
        };
        return gate;
    }

    /** Fails those who open a file whose path has the given part, in place of any gate. */
    void fail(String part, AviaryException failure) {
        beforeOpen = path -> {
            if (path.contains(part)) {
                throw failure;
            }
        };
    }

    Set<String> opened() {
        return opened;
    }

    FileStore storeOn(Path warehouse) {
        FileStore store = new LocalFileStore(warehouse);
        return new FileStore() {
            @Override
            public List<FileEntry> list(String location, Predicate<String> keepName) {
                return store.list(location, keepName);
            }

            @Override
            public ReadableFile open(String path, long bytes, String stamp) {
                opened.add(path);
                beforeOpen.accept(path);
                return store.open(path, bytes, stamp);
            }

            @Override
            public WritableFile create(String path) {
                return store.create(path);
            }

            @Override
            public void delete(String path) {
                store.delete(path);
            }
        };
    }
}
