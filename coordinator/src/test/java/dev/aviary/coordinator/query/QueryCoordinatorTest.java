package dev.aviary.coordinator.query;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.aviary.coordinator.plan.Fragments;
import dev.aviary.shared.catalog.Catalog;
import dev.aviary.shared.cluster.ClusterOfOne;
import dev.aviary.shared.column.Batch;
import dev.aviary.shared.error.AviaryException;
import dev.aviary.shared.error.ErrorCode;
import dev.aviary.shared.plan.Plan;
import dev.aviary.shared.plan.Share;
import dev.aviary.shared.plan.StepProfile;
import dev.aviary.shared.protocol.RootRunner;
import dev.aviary.shared.protocol.WorkerCommand;
import dev.aviary.shared.protocol.WorkerReply;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.apache.pekko.actor.testkit.typed.javadsl.TestProbe;
import org.apache.pekko.actor.typed.ActorSystem;
import org.apache.pekko.actor.typed.Props;
import org.apache.pekko.actor.typed.javadsl.Behaviors;
import org.apache.pekko.cluster.sharding.typed.javadsl.ClusterSharding;
import org.apache.pekko.cluster.sharding.typed.javadsl.Entity;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** The workers are real sharded entities, which claim to live on two nodes and hand their fragments to the test. */
@Timeout(60)
class QueryCoordinatorTest {
    private static final Duration PATIENCE = Duration.ofSeconds(30);
    private static final Plan LEAF = new Plan.Values(List.of(), List.of());
    private static final Fragments ONE_LEAF = new Fragments(new Plan.Receive(1, List.of()), List.of(LEAF));

    private static ActorSystem<Void> system;
    private static TestProbe<WorkerCommand> workers;

    private final CompletableFuture<FakeRoot> opened = new CompletableFuture<>();
    private final CompletableFuture<RootRunner.Root> result = new CompletableFuture<>();

    private record FakeRoot(String queryId, int senders, CompletableFuture<String> end) implements RootRunner.Root {
        @Override
        public @Nullable Batch next() {
            return null;
        }

        @Override
        public void fail(AviaryException cause) {
            end.complete(cause.getMessage());
        }

        @Override
        public List<StepProfile> profile() {
            return List.of();
        }

        @Override
        public void close() {
            end.complete("closed");
        }
    }

    @BeforeAll
    static void startWorkers() {
        system = ClusterOfOne.start(ClusterOfOne.SERIALIZE_MESSAGES);
        workers = TestProbe.create(system);
        ClusterSharding.get(system)
                .init(Entity.of(
                        WorkerCommand.ENTITY,
                        entity -> Behaviors.receiveMessage(command -> {
                            if (command instanceof WorkerCommand.Locate locate) {
                                locate.replyTo()
                                        .tell(new WorkerReply.Located(
                                                "node " + Integer.parseInt(entity.getEntityId()) % 2));
                            } else {
                                workers.ref().tell(command);
                            }
                            return Behaviors.same();
                        })));
    }

    @AfterAll
    static void stopWorkers() {
        ClusterOfOne.stop(system);
    }

    @Test
    void sendsOneMessageForEachFragmentAndNodeAndEachOwnerOnce() {
        start(() -> new Fragments(ONE_LEAF.root(), List.of(LEAF, LEAF)));

        List<WorkerCommand.RunFragment> sent = answer(4, new WorkerReply.Started());

        assertThat(result.join()).isSameAs(opened.join());
        assertThat(opened.join().senders()).isEqualTo(2);
        assertThat(sent).allMatch(run -> run.queryId().equals(opened.join().queryId()));
        for (int number : List.of(1, 2)) {
            assertThat(sent.stream().map(WorkerCommand.RunFragment::fragment))
                    .filteredOn(fragment -> fragment.number() == number)
                    .flatMap(fragment -> ((Share.Owners) fragment.share()).numbers())
                    .containsExactlyInAnyOrderElementsOf(
                            IntStream.range(0, Share.OWNER_COUNT).boxed().toList());
        }
    }

    @Test
    void aWorkerThatRefusesFailsTheQuery() {
        start(() -> ONE_LEAF);

        answer(2, new WorkerReply.Failed(ErrorCode.UNAVAILABLE, "stopping"));

        assertThat(opened.join().end().join()).isEqualTo("stopping");
    }

    @Test
    void aFailureToPlanReachesTheCaller() {
        AviaryException failure = new AviaryException(ErrorCode.INVALID_ARGUMENT, "negative limit");
        start(() -> {
            throw failure;
        });

        assertThatThrownBy(() -> AviaryException.await(result)).isSameAs(failure);
        assertThat(opened).isNotDone();
    }

    @Test
    void aQueryCancelledWhileItIsPlannedIsStopped() {
        start(() -> {
            result.cancel(false);
            return ONE_LEAF;
        });

        answer(2, new WorkerReply.Started());

        assertThat(opened.join().end().join()).isEqualTo("closed");
    }

    /** The coordinator is new, so the query arrives before it knows where the workers are. */
    private void start(Supplier<Fragments> planner) {
        RootRunner roots = (queryId, _, senders) -> {
            opened.complete(new FakeRoot(queryId, senders, new CompletableFuture<>()));
            return opened.join();
        };
        system.systemActorOf(
                        QueryCoordinator.create(new WorkerClient(system), roots),
                        UUID.randomUUID().toString(),
                        Props.empty())
                .tell(new QueryCoordinator.Start(Catalog.EMPTY, planner, false, result));
    }

    private static List<WorkerCommand.RunFragment> answer(int count, WorkerReply reply) {
        List<WorkerCommand.RunFragment> sent = workers.receiveSeveralMessages(count, PATIENCE).stream()
                .map(WorkerCommand.RunFragment.class::cast)
                .toList();
        sent.forEach(run -> run.replyTo().tell(reply));
        return sent;
    }
}
