package dev.aviary.coordinator.refresh;

import static org.assertj.core.api.Assertions.assertThat;

import dev.aviary.coordinator.catalog.Journal;
import dev.aviary.coordinator.refresh.RefreshScheduler.Outcome;
import dev.aviary.coordinator.view.Sales;
import dev.aviary.shared.catalog.AnalyticalView;
import dev.aviary.shared.cluster.ClusterOfOne;
import dev.aviary.shared.error.AviaryException;
import dev.aviary.shared.error.ErrorCode;
import dev.aviary.shared.protocol.LocalMessage;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.apache.pekko.actor.testkit.typed.javadsl.TestProbe;
import org.apache.pekko.actor.typed.ActorRef;
import org.apache.pekko.actor.typed.ActorSystem;
import org.apache.pekko.actor.typed.Props;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RefreshSchedulerTest {
    private static final Duration PATIENCE = Duration.ofSeconds(30);
    private static final RefreshReport REPORT = new RefreshReport(1, 2, 3, 4);

    @TempDir
    Path folder;

    private ActorSystem<Void> system;
    private ActorRef<RefreshScheduler.Command> scheduler;
    private TestProbe<Outcome> outcomes;
    private TestProbe<Started> started;
    private volatile List<AnalyticalView> due = List.of();
    private volatile boolean stopped;

    /** A refresh that runs until the test ends it. */
    private record Started(RefreshRequest request, CompletableFuture<RefreshReport> end) implements LocalMessage {}

    private final class FakeWork implements RefreshScheduler.Work {
        @Override
        public RefreshReport refresh(RefreshRequest request) {
            CompletableFuture<RefreshReport> end = new CompletableFuture<>();
            started.ref().tell(new Started(request, end));
            return AviaryException.await(end);
        }

        @Override
        public List<AnalyticalView> due(Map<Long, Long> lastTriedMillis) {
            return due.stream()
                    .filter(view -> !lastTriedMillis.containsKey(view.id()))
                    .toList();
        }

        @Override
        public boolean stopped() {
            return stopped;
        }
    }

    @BeforeEach
    void start() {
        system = ClusterOfOne.start(
                Journal.sqlite(folder.resolve("journal.db")).withFallback(ClusterOfOne.SERIALIZE_MESSAGES));
        outcomes = TestProbe.create(system);
        started = TestProbe.create(system);
        scheduler = system.systemActorOf(
                RefreshScheduler.create(new FakeWork(), Clock.systemUTC()), "scheduler", Props.empty());
    }

    @AfterEach
    void stop() {
        ClusterOfOne.stop(system);
    }

    @Test
    void aViewRunsItsRequestsOneAtATimeInOrderWhileOthersGoOn() {
        ask("first", 1);
        Started first = expectStart("first");
        ask("second", 1);
        ask("third", 1);
        ask("other view", 2);
        expectStart("other view");

        finish(first);
        expectStart("second").end().completeExceptionally(new AviaryException(ErrorCode.BAD_FILE, "broken"));
        AviaryException reason =
                outcomes.expectMessageClass(Outcome.Failed.class, PATIENCE).reason();
        assertThat(reason).hasMessage("broken");
        assertThat(reason.code()).isEqualTo(ErrorCode.BAD_FILE);
        finish(expectStart("third"));
    }

    @Test
    void aRestartResumesTheRequestsThatHadNotEnded() {
        ask("ended", 1);
        ask("running", 1);
        ask("waiting", 1);
        finish(expectStart("ended"));
        RefreshRequest running = expectStart("running").request();

        stop();
        start();

        Started resumed = expectStart("running");
        assertThat(resumed.request()).isEqualTo(running);
        resumed.end().complete(REPORT);
        expectStart("waiting");
    }

    @Test
    void aRefreshThatTheShutdownFailsResumes() {
        ask("cut short", 1);
        Started running = expectStart("cut short");
        stopped = true;
        running.end().completeExceptionally(new AviaryException(ErrorCode.UNAVAILABLE, "shutting down"));
        outcomes.expectMessageClass(Outcome.Failed.class, PATIENCE);
        // Once a later request has started, all that the scheduler journalled before it is durable.
        stopped = false;
        ask("later", 2);
        started.receiveSeveralMessages(2, PATIENCE);

        stop();
        start();

        assertThat(started.receiveSeveralMessages(2, PATIENCE))
                .extracting(resumed -> resumed.request().id())
                .containsExactlyInAnyOrder("cut short", "later");
    }

    @Test
    void aRequestThatTheJournalLosesIsAnswered() throws SQLException {
        try (Connection journal = DriverManager.getConnection("jdbc:sqlite:" + folder.resolve("journal.db"));
                Statement statement = journal.createStatement()) {
            statement.execute(
                    "CREATE TRIGGER broken BEFORE INSERT ON event_journal BEGIN SELECT RAISE(ABORT, 'full'); END");
            ask("lost", 1);
            assertThat(outcomes.expectMessageClass(Outcome.Failed.class, PATIENCE)
                            .reason())
                    .hasMessageContaining("could not record");
            statement.execute("DROP TRIGGER broken");
        }
        ask("next", 1);
        finish(expectStart("next"));
    }

    @Test
    void aViewThatIsDueGetsOneRequestWithItsOwnPolicy() {
        Sales sales = new Sales();
        sales.createView("v", "SELECT count(*) FROM sales");
        long viewId = sales.view("v").id();
        due = List.of(sales.view("v"));

        Started background = started.receiveMessage(PATIENCE);
        String id = background.request().id();
        assertThat(background.request()).isEqualTo(new RefreshRequest(id, viewId, false, false, 20, true));

        // A second view shows that a later check has found the first one due again.
        sales.createView("w", "SELECT count(*) FROM sales");
        due = List.of(sales.view("v"), sales.view("w"));
        assertThat(started.receiveMessage(PATIENCE).request().viewId())
                .isEqualTo(sales.view("w").id());
        ask("next", viewId);
        background.end().complete(REPORT);
        expectStart("next");
    }

    private void ask(String id, long viewId) {
        scheduler.tell(
                new RefreshScheduler.Refresh(new RefreshRequest(id, viewId, true, true, 7, false), outcomes.ref()));
    }

    private Started expectStart(String id) {
        Started next = started.receiveMessage(PATIENCE);
        assertThat(next.request().id()).isEqualTo(id);
        return next;
    }

    private void finish(Started refresh) {
        refresh.end().complete(REPORT);
        outcomes.expectMessage(PATIENCE, new Outcome.Done(REPORT));
    }
}
