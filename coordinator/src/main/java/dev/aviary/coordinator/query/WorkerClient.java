package dev.aviary.coordinator.query;

import dev.aviary.shared.plan.Share;
import dev.aviary.shared.protocol.WorkerCommand;
import dev.aviary.shared.protocol.WorkerReply;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.pekko.actor.typed.ActorRef;
import org.apache.pekko.actor.typed.ActorSystem;
import org.apache.pekko.cluster.sharding.typed.javadsl.ClusterSharding;

/** Asks the sharded workers, by owner number. */
public final class WorkerClient {
    private static final Duration PROMPT = Duration.ofSeconds(30);
    private static final Duration PATIENT = Duration.ofHours(6);

    private final ClusterSharding sharding;

    public WorkerClient(ActorSystem<?> system) {
        sharding = ClusterSharding.get(system);
    }

    /** For a command that a worker answers at once. */
    public CompletionStage<WorkerReply> ask(int owner, Function<ActorRef<WorkerReply>, WorkerCommand> command) {
        return ask(owner, command, PROMPT);
    }

    /** For a command that a worker answers when the work is done. */
    public CompletionStage<WorkerReply> askPatiently(
            int owner, Function<ActorRef<WorkerReply>, WorkerCommand> command) {
        return ask(owner, command, PATIENT);
    }

    /** The owners, grouped by the node where each lives now. It only decides whose cache is used, never an answer. */
    CompletionStage<List<Share.Owners>> locateOwners() {
        List<CompletableFuture<WorkerReply>> replies = IntStream.range(0, Share.OWNER_COUNT)
                .mapToObj(owner -> ask(owner, WorkerCommand.Locate::new).toCompletableFuture())
                .toList();
        return CompletableFuture.allOf(replies.toArray(CompletableFuture[]::new))
                .thenApply(_ -> IntStream.range(0, replies.size())
                        .boxed()
                        .collect(Collectors.groupingBy(owner -> replies.get(owner)
                                .join()
                                .expect(WorkerReply.Located.class)
                                .node()))
                        .values()
                        .stream()
                        .map(Share.Owners::new)
                        .toList());
    }

    private CompletionStage<WorkerReply> ask(
            int owner, Function<ActorRef<WorkerReply>, WorkerCommand> command, Duration timeout) {
        return sharding.entityRefFor(WorkerCommand.ENTITY, Integer.toString(owner))
                .ask(command::apply, timeout);
    }
}
