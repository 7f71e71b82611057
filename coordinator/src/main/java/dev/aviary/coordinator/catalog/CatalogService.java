package dev.aviary.coordinator.catalog;

import com.typesafe.config.Config;
import dev.aviary.shared.catalog.Catalog;
import dev.aviary.shared.catalog.Commits;
import dev.aviary.shared.catalog.Snapshots;
import dev.aviary.shared.error.AviaryException;
import dev.aviary.shared.storage.FileStore;
import java.time.Duration;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.apache.pekko.Done;
import org.apache.pekko.actor.typed.ActorRef;
import org.apache.pekko.actor.typed.ActorSystem;
import org.apache.pekko.actor.typed.Props;
import org.apache.pekko.actor.typed.javadsl.AskPattern;
import org.apache.pekko.cluster.typed.ClusterSingleton;
import org.apache.pekko.cluster.typed.SingletonActor;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The catalog as one node has it: snapshots to read, and commits to change it. Its actors stop with their system. */
public final class CatalogService implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(CatalogService.class);
    private static final Duration MAX_RECOVERY = Duration.ofMinutes(2);

    private final Replica replica;
    private final Warehouse warehouse;
    private final Commits commits;
    private final CompletionStage<Done> ready;
    private final ScheduledExecutorService cleaner = Executors.newSingleThreadScheduledExecutor(
            Thread.ofVirtual().name("warehouse-cleaner").factory());

    private CatalogService(ActorSystem<?> system, Replica replica, Warehouse warehouse, Config settings) {
        this.replica = replica;
        this.warehouse = warehouse;
        ActorRef<JournalFollower.Command> follower = system.systemActorOf(
                JournalFollower.create(replica, settings.getDuration("follow-interval")),
                "journal-follower",
                Props.empty());
        ActorRef<CatalogActor.Command> singleton =
                ClusterSingleton.get(system).init(SingletonActor.of(CatalogActor.create(follower), "catalog"));
        CommitSender.Patience patience =
                new CommitSender.Patience(settings.getDuration("commit-timeout"), settings.getInt("commit-attempts"));
        commits = new CommitSender(singleton, follower, replica, system.scheduler(), patience);
        ready = AskPattern.ask(singleton, CatalogActor.Ping::new, MAX_RECOVERY, system.scheduler());
        long interval = settings.getDuration("cleanup-interval").toMillis();
        var _ = cleaner.scheduleWithFixedDelay(this::deleteRetiredFiles, interval, interval, TimeUnit.MILLISECONDS);
    }

    /**
     * Reads the catalog from the journal and clears the warehouse of failed writes, which blocks. Snapshots can be read
     * as soon as it returns, and commits wait for the singleton.
     *
     * @param system started with the settings from {@link Journal}
     * @throws AviaryException if the journal cannot be read, or the warehouse is not this journal's
     */
    public static CatalogService start(ActorSystem<?> system, FileStore store) {
        Config config = system.settings().config();
        Catalog catalog = AviaryException.await(CatalogReader.read(system));
        Warehouse warehouse = new Warehouse(store);
        warehouse.open(config.getString(Journal.ID_SETTING), catalog);
        return new CatalogService(system, new Replica(catalog), warehouse, config.getConfig("aviary.catalog"));
    }

    public Snapshots snapshots() {
        return replica;
    }

    /** The stages that it returns complete on an actor's thread, so what depends on them must not block. */
    public Commits commits() {
        return commits;
    }

    /** Completes when the singleton takes commits. */
    public CompletionStage<Done> ready() {
        return ready;
    }

    @Override
    public void close() {
        cleaner.shutdownNow();
        cleaner.close();
    }

    private void deleteRetiredFiles() {
        try {
            AviaryException.await(
                    commits.commit(warehouse.deleteRetired(replica.latest(), replica.oldestNeededVersion())));
        } catch (AviaryException e) {
            LOG.debug("Deleted files stay listed as retired until the next round", e);
        }
    }
}
