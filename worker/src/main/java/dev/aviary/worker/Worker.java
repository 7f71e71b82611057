package dev.aviary.worker;

import dev.aviary.shared.error.AviaryException;
import dev.aviary.shared.error.ErrorCode;
import dev.aviary.shared.plan.Share;
import dev.aviary.shared.protocol.WorkerCommand;
import dev.aviary.shared.protocol.WorkerReply;
import dev.aviary.worker.fragment.FragmentRunner;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.apache.pekko.actor.typed.ActorRef;
import org.apache.pekko.actor.typed.Behavior;
import org.apache.pekko.actor.typed.javadsl.AbstractBehavior;
import org.apache.pekko.actor.typed.javadsl.ActorContext;
import org.apache.pekko.actor.typed.javadsl.Behaviors;
import org.apache.pekko.actor.typed.javadsl.Receive;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The owner of some partitions: one of a fixed number of sharded entities. Where it lives is where its partitions are
 * scanned, cached and refreshed.
 *
 * <p>It only starts work. Fragments run in the node's {@link FragmentRunner} and outlive the entity, so rebalancing disturbs no
 * query.
 */
final class Worker extends AbstractBehavior<WorkerCommand> {
    private static final Logger LOG = LoggerFactory.getLogger(Worker.class);

    private final FragmentRunner runner;
    private final String node;

    /** The last refresh asked of each partition. The next waits for it. */
    private final Map<PartitionKey, CompletableFuture<?>> lastRefresh = new HashMap<>();

    private record PartitionKey(long tableId, Share share) {}

    private Worker(ActorContext<WorkerCommand> context, FragmentRunner runner, String node) {
        super(context);
        this.runner = runner;
        this.node = node;
    }

    static Behavior<WorkerCommand> create(FragmentRunner runner, String node) {
        return Behaviors.setup(context -> new Worker(context, runner, node));
    }

    @Override
    public Receive<WorkerCommand> createReceive() {
        return newReceiveBuilder().onAnyMessage(this::onCommand).build();
    }

    private Behavior<WorkerCommand> onCommand(WorkerCommand command) {
        switch (command) {
            case WorkerCommand.Locate locate -> locate.replyTo().tell(new WorkerReply.Located(node));
            case WorkerCommand.RunFragment run -> {
                runner.start(run.queryId(), run.fragment());
                run.replyTo().tell(new WorkerReply.Started());
            }
            case WorkerCommand.RefreshPartition refresh -> onRefresh(refresh);
            case WorkerCommand.SealStates seal ->
                Thread.startVirtualThread(
                        () -> answer(seal.replyTo(), () -> new WorkerReply.Sealed(runner.seal(seal.batchId()))));
        }
        return this;
    }

    private void onRefresh(WorkerCommand.RefreshPartition refresh) {
        lastRefresh.values().removeIf(CompletableFuture::isDone);
        PartitionKey partition =
                new PartitionKey(refresh.tableId(), refresh.fragment().share());
        Runnable work = () -> answer(refresh.replyTo(), () -> runner.refresh(refresh.batchId(), refresh.fragment()));
        CompletableFuture<?> before = lastRefresh.getOrDefault(partition, CompletableFuture.completedFuture(true));
        lastRefresh.put(partition, before.thenRunAsync(work, Thread::startVirtualThread));
    }

    private static void answer(ActorRef<WorkerReply> replyTo, Supplier<WorkerReply> work) {
        try {
            replyTo.tell(work.get());
        } catch (RuntimeException | Error e) {
            AviaryException failure = AviaryException.from(e);
            if (failure.code() == ErrorCode.INTERNAL) {
                LOG.error("A refresh task failed", e);
            }
            replyTo.tell(new WorkerReply.Failed(failure.code(), failure.getMessage()));
        }
    }
}
