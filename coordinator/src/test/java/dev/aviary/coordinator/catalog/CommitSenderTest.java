package dev.aviary.coordinator.catalog;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.aviary.coordinator.catalog.CatalogActor.Commit;
import dev.aviary.coordinator.catalog.CatalogActor.Outcome;
import dev.aviary.shared.catalog.Catalog;
import dev.aviary.shared.catalog.Change;
import dev.aviary.shared.cluster.ClusterOfOne;
import dev.aviary.shared.error.AviaryException;
import dev.aviary.shared.error.ErrorCode;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import org.apache.pekko.actor.testkit.typed.javadsl.ActorTestKit;
import org.apache.pekko.actor.testkit.typed.javadsl.TestProbe;
import org.apache.pekko.actor.typed.ActorRef;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Commits whose answers get lost. */
class CommitSenderTest {
    private static final Duration PATIENCE = Duration.ofMinutes(1);
    private static final List<Change> CHANGES = List.of(new Change.CreateDatabase("sales"));

    private static ActorTestKit kit;

    @BeforeAll
    static void start(@TempDir Path folder) {
        kit = ActorTestKit.create(ClusterOfOne.start(
                Journal.sqlite(folder.resolve("journal.db")).withFallback(ClusterOfOne.SERIALIZE_MESSAGES)));
    }

    @AfterAll
    static void stop() {
        kit.shutdownTestKit();
    }

    @Test
    void aCommitThatIsSentAgainAfterARestartIsMadeOnce() {
        TestProbe<JournalFollower.Command> follower = kit.createTestProbe();
        TestProbe<Outcome> outcomes = kit.createTestProbe();
        Commit commit = new Commit(UUID.randomUUID(), 0, CHANGES, outcomes.ref());
        ActorRef<CatalogActor.Command> first = kit.spawn(CatalogActor.create(follower.ref()));
        first.tell(commit);
        outcomes.expectMessage(PATIENCE, new Outcome.Done(1));
        kit.stop(first);

        ActorRef<CatalogActor.Command> second = kit.spawn(CatalogActor.create(follower.ref()));
        second.tell(commit);
        second.tell(new Commit(UUID.randomUUID(), 0, CHANGES, outcomes.ref()));

        outcomes.expectMessage(PATIENCE, new Outcome.Done(1));
        assertThat(outcomes.expectMessageClass(Outcome.Refused.class, PATIENCE).reason())
                .hasMessageContaining("already exists");
    }

    @Test
    void aCommitWithNoAnswerIsSentAgainUnderItsIdAndEndsUnknown() {
        TestProbe<CatalogActor.Command> silent = kit.createTestProbe();
        CommitSender sender = new CommitSender(
                silent.ref(),
                kit.<JournalFollower.Command>createTestProbe().ref(),
                new Replica(Catalog.EMPTY),
                kit.scheduler(),
                new CommitSender.Patience(Duration.ofMillis(20), 3));

        assertThatThrownBy(() -> AviaryException.await(sender.commit(CHANGES)))
                .isInstanceOfSatisfying(
                        AviaryException.class, e -> assertThat(e.code()).isEqualTo(ErrorCode.COMMIT_UNKNOWN));
        assertThat(silent.receiveSeveralMessages(3).stream()
                        .map(sent -> ((Commit) sent).id())
                        .distinct())
                .hasSize(1);
    }

    @Test
    void aCommitOlderThanTheRememberedIdsIsUnknownAndNotMadeAgain() {
        CatalogState state = CatalogState.EMPTY;
        for (int i = 0; i <= CatalogState.REMEMBERED_COMMITS; i++) {
            state = state.after(new Committed(new UUID(0, i), List.of()));
        }
        ActorRef<Outcome> nobody = kit.system().ignoreRef();
        CommitGroup group = new CommitGroup(state);

        assertThat(group.add(new Commit(new UUID(0, 0), 0, CHANGES, nobody))).isEqualTo(new Outcome.Unknown());
        assertThat(group.add(new Commit(new UUID(0, 1), 1, CHANGES, nobody))).isEqualTo(new Outcome.Done(2));
        assertThat(group.events()).isEmpty();
    }
}
