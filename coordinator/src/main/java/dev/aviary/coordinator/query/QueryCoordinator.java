package dev.aviary.coordinator.query;

import dev.aviary.coordinator.plan.Fragments;
import dev.aviary.shared.catalog.Catalog;
import dev.aviary.shared.error.AviaryException;
import dev.aviary.shared.error.ErrorCode;
import dev.aviary.shared.plan.Fragment;
import dev.aviary.shared.plan.Share;
import dev.aviary.shared.protocol.LocalMessage;
import dev.aviary.shared.protocol.RootRunner;
import dev.aviary.shared.protocol.WorkerCommand;
import dev.aviary.shared.protocol.WorkerReply;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.apache.pekko.actor.typed.ActorRef;
import org.apache.pekko.actor.typed.Behavior;
import org.apache.pekko.actor.typed.javadsl.ActorContext;
import org.apache.pekko.actor.typed.javadsl.Behaviors;
import org.apache.pekko.actor.typed.javadsl.StashBuffer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The actor that plans and schedules this node's queries. It knows where the owners live, has each query planned off its
 * own thread, and sends one message for each fragment and node. Rows never pass through it.
 */
public final class QueryCoordinator {
    private static final Logger LOG = LoggerFactory.getLogger(QueryCoordinator.class);
    private static final int MAX_WAITING_FOR_WORKERS = 10_000;

    public sealed interface Command extends LocalMessage {}

    /** @param result completed with the running query; if the caller has cancelled it, the query is stopped */
    record Start(
            Catalog catalog, Supplier<Fragments> planner, boolean profiled, CompletableFuture<RootRunner.Root> result)
            implements Command {}

    private record Planned(Start start, Fragments fragments) implements Command {}

    private record Located(List<Share.Owners> nodes) implements Command {}

    private record NotLocated(Throwable failure) implements Command {}

    private final ActorContext<Command> context;
    private final WorkerClient workers;
    private final RootRunner roots;
    private final String queryIdPrefix = UUID.randomUUID() + "-";
    private long queriesStarted;

    private QueryCoordinator(ActorContext<Command> context, WorkerClient workers, RootRunner roots) {
        this.context = context;
        this.workers = workers;
        this.roots = roots;
    }

    public static Behavior<Command> create(WorkerClient workers, RootRunner roots) {
        return Behaviors.withStash(
                MAX_WAITING_FOR_WORKERS,
                waiting -> Behaviors.setup(context -> new QueryCoordinator(context, workers, roots).locating(waiting)));
    }

    private Behavior<Command> locating(StashBuffer<Command> waiting) {
        context.pipeToSelf(
                workers.locateOwners(),
                (nodes, failure) -> failure == null ? new Located(nodes) : new NotLocated(failure));
        return Behaviors.receiveMessage(command -> switch (command) {
            case Located(List<Share.Owners> nodes) -> waiting.unstashAll(running(nodes));
            case NotLocated(Throwable failure) -> {
                LOG.warn("The workers have not answered; asking again", failure);
                waiting.forEach(stashed -> refuse((Start) stashed));
                waiting.clear();
                yield locating(waiting);
            }
            case Start start
            when waiting.isFull() -> {
                refuse(start);
                yield Behaviors.same();
            }
            default -> {
                waiting.stash(command);
                yield Behaviors.same();
            }
        });
    }

    private Behavior<Command> running(List<Share.Owners> nodes) {
        return Behaviors.receiveMessage(command -> {
            switch (command) {
                case Start start -> plan(start);
                case Planned planned -> schedule(planned.start(), planned.fragments(), nodes);
                case Located _, NotLocated _ -> {}
            }
            return Behaviors.same();
        });
    }

    private void plan(Start start) {
        ActorRef<Command> self = context.getSelf();
        Thread.startVirtualThread(() -> {
            try {
                self.tell(new Planned(start, start.planner().get()));
            } catch (RuntimeException | Error failure) {
                start.result().completeExceptionally(failure);
            }
        });
    }

    private void schedule(Start start, Fragments fragments, List<Share.Owners> nodes) {
        String queryId = queryIdPrefix + ++queriesStarted;
        long version = start.catalog().version();
        Fragment rootFragment =
                new Fragment(version, 0, fragments.root(), new Share.Owners(List.of()), start.profiled());
        RootRunner.Root root = roots.open(queryId, rootFragment, nodes.size());
        for (int leaf = 0; leaf < fragments.leaves().size(); leaf++) {
            for (Share.Owners node : nodes) {
                Fragment fragment =
                        new Fragment(version, leaf + 1, fragments.leaves().get(leaf), node, start.profiled());
                // Any owner on the node can start the fragment for all of them.
                var _ = workers.ask(
                                node.numbers().getFirst(),
                                replyTo -> new WorkerCommand.RunFragment(queryId, fragment, replyTo))
                        .thenApply(reply -> reply.expect(WorkerReply.Started.class))
                        .whenComplete((_, failure) -> {
                            if (failure != null) {
                                root.fail(AviaryException.from(failure));
                            }
                        });
            }
        }
        if (!start.result().complete(root)) {
            root.close();
        }
    }

    private static void refuse(Start start) {
        start.result()
                .completeExceptionally(new AviaryException(ErrorCode.UNAVAILABLE, "The workers have not started yet"));
    }
}
