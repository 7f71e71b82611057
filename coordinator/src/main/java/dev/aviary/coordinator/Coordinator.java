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
    private final Engine engine;

    private Coordinator(ExternalTables externalTables, Engine engine) {
        this.externalTables = externalTables;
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
        WorkerClient workers = new WorkerClient(system);

        ActorRef<QueryCoordinator.Command> coordinator =
                system.systemActorOf(QueryCoordinator.create(workers, roots), "query-coordinator", Props.empty());
        Queries queries = new Queries(coordinator, snapshots, externalTables, shapes, clock);

        Refresher refresher =
                new Refresher(snapshots, catalog.commits(), shapes, externalTables, workers, files, clock);
        ActorRef<RefreshScheduler.Command> scheduler = ClusterSingleton.get(system)
                .init(SingletonActor.of(RefreshScheduler.create(refresher, clock), "refresh-scheduler"));
        AnalyticalViews views = new AnalyticalViews(system, scheduler, snapshots, binder, shapes);

        return new Coordinator(
                externalTables,
                new StatementEngine(snapshots, catalog.commits(), externalTables, binder, queries, views));
    }

    public Engine engine() {
        return engine;
    }

    @Override
    public void close() {
        externalTables.close();
    }
}
