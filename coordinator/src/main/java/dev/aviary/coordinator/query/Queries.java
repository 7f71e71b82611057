package dev.aviary.coordinator.query;

import dev.aviary.coordinator.plan.Fragments;
import dev.aviary.coordinator.plan.Planner;
import dev.aviary.coordinator.session.Scope;
import dev.aviary.coordinator.sql.BoundQuery;
import dev.aviary.coordinator.table.ExternalTables;
import dev.aviary.coordinator.view.LostStates;
import dev.aviary.coordinator.view.ViewRouter;
import dev.aviary.coordinator.view.ViewShape;
import dev.aviary.coordinator.view.ViewShapes;
import dev.aviary.shared.catalog.Catalog;
import dev.aviary.shared.catalog.NewFile;
import dev.aviary.shared.catalog.Snapshots;
import dev.aviary.shared.catalog.Table;
import dev.aviary.shared.catalog.TableColumn;
import dev.aviary.shared.column.Batch;
import dev.aviary.shared.column.BatchStream;
import dev.aviary.shared.error.AviaryException;
import dev.aviary.shared.error.ErrorCode;
import dev.aviary.shared.expr.Expr;
import dev.aviary.shared.function.RunContext;
import dev.aviary.shared.plan.Plan;
import dev.aviary.shared.plan.StepProfile;
import dev.aviary.shared.plan.WrittenFiles;
import dev.aviary.shared.protocol.RootRunner;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import org.apache.pekko.actor.typed.ActorRef;
import org.jspecify.annotations.Nullable;

/** Runs queries for statements. Its calls block, and an interrupt cancels them. */
public final class Queries {
    /** How often a query starts over because files changed under it. */
    private static final int MAX_ATTEMPTS = 8;

    private final ActorRef<QueryCoordinator.Command> coordinator;
    private final Snapshots snapshots;
    private final ExternalTables externalTables;
    private final ViewShapes shapes;
    private final LostStates lostStates;
    private final Clock clock;

    private record Request(
            Function<Catalog, Plan> bind, List<Expr.Literal> parameters, Scope scope, boolean profiled) {}

    public Queries(
            ActorRef<QueryCoordinator.Command> coordinator,
            Snapshots snapshots,
            ExternalTables externalTables,
            ViewShapes shapes,
            LostStates lostStates,
            Clock clock) {
        this.coordinator = coordinator;
        this.snapshots = snapshots;
        this.externalTables = externalTables;
        this.shapes = shapes;
        this.lostStates = lostStates;
        this.clock = clock;
    }

    /** The query starts when its first batch is asked for. Any thread may close the stream, which cancels it. */
    public BatchStream run(Function<Catalog, BoundQuery> bind, List<Expr.Literal> parameters, Scope scope) {
        return new Execution(new Request(bind.andThen(BoundQuery::plan), parameters, scope, false));
    }

    /** @param analyze also run the query, and give each step's rows and time */
    public List<String> explain(
            Function<Catalog, BoundQuery> bind, List<Expr.Literal> parameters, Scope scope, boolean analyze) {
        long start = System.nanoTime();
        try (Execution execution =
                new Execution(new Request(bind.andThen(BoundQuery::plan), parameters, scope, true))) {
            long rows = 0;
            for (Batch batch; analyze && (batch = execution.next()) != null; ) {
                rows += batch.rows();
            }
            Attempt attempt = execution.attempt();
            List<String> lines = new ArrayList<>(
                    new PlanText(attempt.lease.catalog(), shapes, attempt.fragments(), attempt.profile()).lines());
            lines.addAll(attempt.router.explain());
            if (analyze) {
                lines.add("%s in %.1f ms".formatted(PlanText.counted(rows, "row"), (System.nanoTime() - start) / 1e6));
            }
            return lines;
        }
    }

    /** Writes the query's rows, which are the table's columns in order, to synced files that the caller then commits. */
    public List<NewFile> write(
            Function<Catalog, BoundQuery> bind,
            List<Expr.Literal> parameters,
            Scope scope,
            List<TableColumn> columns,
            List<Integer> partitionColumnIds) {
        Function<Catalog, Plan> write =
                catalog -> new Plan.Write(bind.apply(catalog).plan(), columns, partitionColumnIds);
        List<NewFile> files = new ArrayList<>();
        try (Execution execution = new Execution(new Request(write, parameters, scope, false))) {
            for (Batch batch = execution.next(); batch != null; batch = execution.next()) {
                for (int row = 0; row < batch.rows(); row++) {
                    files.add(WrittenFiles.read(batch, row));
                }
            }
        }
        return files;
    }

    /** A query over all its attempts. Once it has given rows it cannot start over, since they came from the old snapshot. */
    private final class Execution implements BatchStream {
        private final Request request;
        private volatile @Nullable Attempt current;
        private volatile boolean closed;
        private @Nullable String whyUnrouted;
        private int attempts;
        private boolean gaveRows;

        Execution(Request request) {
            this.request = request;
            whyUnrouted = request.scope().settings().useAnalyticalViews() ? null : "use_analytical_views is off";
        }

        @Override
        public @Nullable Batch next() {
            while (true) {
                Attempt attempt = attempt();
                try {
                    Batch batch = attempt.next();
                    gaveRows = true;
                    return batch;
                } catch (AviaryException e) {
                    attempt.close();
                    prepareRerun(attempt, e);
                    current = null;
                }
            }
        }

        @Override
        public void close() {
            closed = true;
            Attempt attempt = current;
            if (attempt != null) {
                attempt.close();
            }
        }

        Attempt attempt() {
            Attempt attempt = current;
            if (attempt == null) {
                attempts++;
                attempt = atCurrentListing();
                current = attempt;
            }
            if (closed) {
                attempt.close();
            }
            return attempt;
        }

        /** Returns if another attempt may succeed. A view must never fail a query that the base can answer. */
        private void prepareRerun(Attempt failed, AviaryException failure) {
            List<ViewShape> views = failed.router.used();
            boolean viewsMayBeAtFault = failure.code() == ErrorCode.OUT_OF_MEMORY
                    ? !views.isEmpty()
                    : views.stream().anyMatch(view -> lostStates.dropAfter(failure, view, failed.lease.catalog()));
            if (viewsMayBeAtFault && !gaveRows) {
                whyUnrouted = "the query failed with views, and ran again without: " + failure.getMessage();
                return;
            }
            if (failure.code() != ErrorCode.FILE_CHANGED) {
                throw failure;
            }
            failed.tables.forEach(table -> AviaryException.await(externalTables.lookAgain(table.id())));
            if (gaveRows || attempts >= MAX_ATTEMPTS) {
                throw new AviaryException(failure.code(), failure.getMessage() + ". Run the query again", failure);
            }
        }

        /** Just after a restart, the catalog's listing of a folder may be older than its table allows. */
        private Attempt atCurrentListing() {
            for (int tries = 1; ; tries++) {
                Snapshots.Lease lease = snapshots.pin();
                try {
                    Attempt attempt = new Attempt(request, lease, whyUnrouted);
                    boolean recent = true;
                    for (Table table : attempt.tables) {
                        recent &= externalTables.awaitCurrent(table);
                    }
                    // Once waited for, a listing is recent enough even if a newer one has overtaken it.
                    if (recent || tries > 1) {
                        attempt.tables.forEach(Table::checkListing);
                        return attempt;
                    }
                } catch (RuntimeException | Error e) {
                    lease.close();
                    throw e;
                }
                lease.close();
            }
        }
    }

    /** A query at one snapshot. */
    private final class Attempt {
        private final Request request;
        private final Snapshots.Lease lease;
        private final Plan bound;
        private final List<Table> tables;
        private final ViewRouter router;
        private final CompletableFuture<RootRunner.Root> root = new CompletableFuture<>();
        private final AtomicBoolean closed = new AtomicBoolean();
        private volatile @Nullable Fragments fragments;
        private boolean started;

        Attempt(Request request, Snapshots.Lease lease, @Nullable String whyUnrouted) {
            this.request = request;
            this.lease = lease;
            Catalog catalog = lease.catalog();
            bound = request.bind().apply(catalog);
            tables = bound.steps().stream()
                    .filter(Plan.Scan.class::isInstance)
                    .map(step -> catalog.table(((Plan.Scan) step).tableId()))
                    .toList();
            router = new ViewRouter(catalog, shapes, whyUnrouted);
        }

        @Nullable
        Batch next() {
            if (!started) {
                started = true;
                coordinator.tell(
                        new QueryCoordinator.Start(lease.catalog(), this::fragments, request.profiled(), root));
            }
            return AviaryException.await(root).next();
        }

        Fragments fragments() {
            Fragments planned = fragments;
            if (planned == null) {
                Scope scope = request.scope();
                RunContext run = new RunContext(
                        request.parameters(),
                        clock.instant(),
                        scope.settings().timeZone(),
                        scope.user(),
                        scope.database());
                planned = Fragments.cut(new Planner(lease.catalog(), run, router).plan(bound));
                fragments = planned;
            }
            return planned;
        }

        List<StepProfile> profile() {
            return started ? root.join().profile() : List.of();
        }

        void close() {
            if (!closed.getAndSet(true)) {
                root.completeExceptionally(new AviaryException(ErrorCode.CANCELLED, "The statement was cancelled"));
                var _ = root.thenAccept(RootRunner.Root::close);
                lease.close();
            }
        }
    }
}
