package dev.aviary.coordinator.catalog;

import com.typesafe.config.ConfigFactory;
import dev.aviary.shared.catalog.Catalog;
import dev.aviary.shared.catalog.Change;
import dev.aviary.shared.cluster.ClusterOfOne;
import dev.aviary.shared.error.AviaryException;
import dev.aviary.shared.storage.FileStore;
import dev.aviary.shared.storage.LocalFileStore;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import org.apache.pekko.actor.typed.ActorSystem;

/** A running catalog on a folder, with every message sent through its serializer. */
public record TestCatalog(ActorSystem<Void> system, FileStore store, CatalogService service) implements AutoCloseable {
    public static TestCatalog start(Path folder) {
        return start(folder.resolve("journal.db"), folder.resolve("warehouse"), "");
    }

    public static TestCatalog start(Path journal, Path warehouse, String settings) {
        ActorSystem<Void> system = ClusterOfOne.start(ConfigFactory.parseString(settings)
                .withFallback(Journal.sqlite(journal))
                .withFallback(ClusterOfOne.SERIALIZE_MESSAGES));
        try {
            FileStore store = new LocalFileStore(warehouse);
            return new TestCatalog(system, store, CatalogService.start(system, store));
        } catch (RuntimeException e) {
            ClusterOfOne.stop(system);
            throw e;
        }
    }

    public Catalog commit(Change... changes) {
        return AviaryException.await(service.commits().commit(List.of(changes)));
    }

    public Catalog latest() {
        return service.snapshots().latest();
    }

    /** Waits for a snapshot that passes the test. */
    public Catalog await(Predicate<Catalog> test) {
        CompletableFuture<Catalog> found = new CompletableFuture<>();
        try (var _ = service.snapshots().onChange(catalog -> {
            if (test.test(catalog)) {
                found.complete(catalog);
            }
        })) {
            return AviaryException.await(found.orTimeout(1, TimeUnit.MINUTES));
        }
    }

    @Override
    public void close() {
        service.close();
        ClusterOfOne.stop(system);
    }
}
