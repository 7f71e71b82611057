package dev.aviary.coordinator;

import dev.aviary.coordinator.catalog.CatalogService;
import dev.aviary.coordinator.query.Queries;
import dev.aviary.coordinator.query.QueryCoordinator;
import dev.aviary.coordinator.query.WorkerClient;
import dev.aviary.coordinator.refresh.AnalyticalViews;
import dev.aviary.coordinator.refresh.RefreshScheduler;
import dev.aviary.coordinator.refresh.Refresher;
import dev.aviary.coordinator.session.Engine;
import dev.aviary.coordinator.sql.Binder;
import dev.aviary.coordinator.statement.StatementEngine;
import dev.aviary.coordinator.table.ExternalTables;
import dev.aviary.coordinator.table.Pace;
import dev.aviary.coordinator.view.LostStates;
import dev.aviary.coordinator.view.ViewShapes;
import dev.aviary.shared.catalog.Snapshots;
import dev.aviary.shared.protocol.RootRunner;
import dev.aviary.shared.storage.FileStore;
import java.nio.file.Path;
import java.time.Clock;
import org.apache.pekko.actor.typed.ActorRef;
import org.apache.pekko.actor.typed.ActorSystem;
import org.apache.pekko.actor.typed.Props;
import org.apache.pekko.cluster.typed.ClusterSingleton;
import org.apache.pekko.cluster.typed.SingletonActor;

/** This node's part in the coordinator role: everything between a client's session and the workers. */
public final class Coordinator implements AutoCloseable {
    private final ExternalTables externalTables;
    private final Refresher refresher;
    private final Engine engine;

    private Coordinator(ExternalTables externalTables, Refresher refresher, Engine engine) {
        this.externalTables = externalTables;
        this.refresher = refresher;
        this.engine = engine;
    }

    /** @param roots this node's workers, whose sharding must have been started */
    public static Coordinator start(
            ActorSystem<?> system,
            CatalogService catalog,
            Binder binder,
            RootRunner roots,
            FileStore files,
            Path warehouse,
            Pace pace) {
        Clock clock = Clock.systemUTC();
        Snapshots snapshots = catalog.snapshots();
        ExternalTables externalTables = ExternalTables.start(snapshots, catalog.commits(), files, warehouse, pace);
        ViewShapes shapes = new ViewShapes(binder);
        LostStates lostStates = new LostStates(snapshots, catalog.commits(), files);
        WorkerClient workers = new WorkerClient(system);

        ActorRef<QueryCoordinator.Command> coordinator =
                system.systemActorOf(QueryCoordinator.create(workers, roots), "query-coordinator", Props.empty());
        Queries queries = new Queries(coordinator, snapshots, externalTables, shapes, lostStates, clock);

        Refresher refresher =
                new Refresher(snapshots, catalog.commits(), shapes, lostStates, externalTables, workers, files, clock);
        ActorRef<RefreshScheduler.Command> scheduler = ClusterSingleton.get(system)
                .init(SingletonActor.of(RefreshScheduler.create(refresher, clock), "refresh-scheduler"));
        AnalyticalViews views = new AnalyticalViews(system, scheduler, snapshots, binder, shapes);

        return new Coordinator(
                externalTables,
                refresher,
                new StatementEngine(snapshots, catalog.commits(), files, externalTables, binder, queries, views));
    }

    public Engine engine() {
        return engine;
    }

    /** Call it before the workers stop, so that the refreshes which that cuts short resume at the next start. */
    @Override
    public void close() {
        refresher.stop();
        externalTables.close();
    }
}
