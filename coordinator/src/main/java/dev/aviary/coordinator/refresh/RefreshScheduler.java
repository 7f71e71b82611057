package dev.aviary.coordinator.refresh;

import dev.aviary.shared.catalog.AnalyticalView;
import dev.aviary.shared.error.AviaryException;
import dev.aviary.shared.error.ErrorCode;
import dev.aviary.shared.protocol.LocalMessage;
import dev.aviary.shared.protocol.Message;
import java.time.Clock;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.pekko.actor.typed.ActorRef;
import org.apache.pekko.actor.typed.Behavior;
import org.apache.pekko.actor.typed.PostStop;
import org.apache.pekko.actor.typed.PreRestart;
import org.apache.pekko.actor.typed.SupervisorStrategy;
import org.apache.pekko.actor.typed.javadsl.Behaviors;
import org.apache.pekko.persistence.typed.PersistenceId;
import org.apache.pekko.persistence.typed.RecoveryCompleted;
import org.apache.pekko.persistence.typed.javadsl.CommandHandler;
import org.apache.pekko.persistence.typed.javadsl.Effect;
import org.apache.pekko.persistence.typed.javadsl.EventHandler;
import org.apache.pekko.persistence.typed.javadsl.EventSourcedBehavior;
import org.apache.pekko.persistence.typed.javadsl.RetentionCriteria;
import org.apache.pekko.persistence.typed.javadsl.SignalHandler;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The cluster's one scheduler of refreshes. It journals each request before it starts, so after a crash it starts again
 * those that had not ended. A view runs its requests one at a time, in order.
 */
public final class RefreshScheduler extends EventSourcedBehavior<RefreshScheduler.Command, RefreshEvent, OpenRequests> {
    private static final Logger LOG = LoggerFactory.getLogger(RefreshScheduler.class);
    private static final Duration CHECK_INTERVAL = Duration.ofMillis(500);
    private static final int MAX_RUNNING = 4;
    private static final int MAX_OPEN_REQUESTS = 10_000;
    private static final int EVENTS_PER_SNAPSHOT = 200;
    private static final int SNAPSHOTS_KEPT = 4;

    /** What the scheduler has done for it. These calls block, so it makes them on threads of their own. */
    public interface Work {
        RefreshReport refresh(RefreshRequest request);

        /** @param lastTriedMillis by view id: when this scheduler last saw a refresh end */
        List<AnalyticalView> due(Map<Long, Long> lastTriedMillis);

        /** Whether this node is shutting down, which fails refreshes through no fault of theirs. It does not block. */
        boolean stopped();
    }

    public sealed interface Command {}

    /** Answered when the refresh has ended. */
    public record Refresh(RefreshRequest request, ActorRef<Outcome> replyTo) implements Command, Message {}

    /** Looks for views that are due, without waiting for the timer. */
    public record Check() implements Command, Message {}

    private record Due(List<AnalyticalView> views, long endsSeen) implements Command, LocalMessage {}

    private record Finished(RefreshRequest request, Thread thread, Outcome outcome) implements Command, LocalMessage {}

    public sealed interface Outcome extends Message {
        record Done(RefreshReport report) implements Outcome {}

        record Failed(AviaryException reason) implements Outcome {}
    }

    private final ActorRef<Command> self;
    private final Work work;
    private final Clock clock;
    private final Map<Long, Thread> runningByView = new HashMap<>();
    private final Map<String, ActorRef<Outcome>> waitingByRequest = new HashMap<>();
    private final Map<Long, Long> lastTriedMillis = new HashMap<>();
    private long endsSeen;
    private boolean checking;

    private RefreshScheduler(ActorRef<Command> self, Work work, Clock clock) {
        super(
                PersistenceId.ofUniqueId("refresh"),
                SupervisorStrategy.restartWithBackoff(Duration.ofMillis(100), Duration.ofSeconds(5), 0.2));
        this.self = self;
        this.work = work;
        this.clock = clock;
    }

    public static Behavior<Command> create(Work work, Clock clock) {
        return Behaviors.setup(context -> Behaviors.withTimers(timers -> {
            timers.startTimerWithFixedDelay(new Check(), CHECK_INTERVAL);
            return new RefreshScheduler(context.getSelf(), work, clock);
        }));
    }

    @Override
    public OpenRequests emptyState() {
        return OpenRequests.NONE;
    }

    @Override
    public EventHandler<OpenRequests, RefreshEvent> eventHandler() {
        return OpenRequests::after;
    }

    @Override
    public CommandHandler<Command, RefreshEvent, OpenRequests> commandHandler() {
        return (open, command) -> switch (command) {
            case Refresh refresh -> onRefresh(open, refresh);
            case Check _ -> onCheck();
            case Due due -> onDue(open, due);
            case Finished finished -> onFinished(finished);
        };
    }

    @Override
    public SignalHandler<OpenRequests> signalHandler() {
        return newSignalHandlerBuilder()
                .onSignal(RecoveryCompleted.class, (open, _) -> onRecovered(open))
                .onSignal(PreRestart.class, (_, _) -> stopRunning())
                .onSignal(PostStop.class, (_, _) -> stopRunning())
                .build();
    }

    @Override
    public RetentionCriteria retentionCriteria() {
        return RetentionCriteria.snapshotEvery(EVENTS_PER_SNAPSHOT, SNAPSHOTS_KEPT)
                .withDeleteEventsOnSnapshot();
    }

    /** A failure of the journal restarts the scheduler, which keeps its waiters but not a request that was lost. */
    private void onRecovered(OpenRequests open) {
        Set<String> lost = new HashSet<>(waitingByRequest.keySet());
        open.requests().forEach(request -> lost.remove(request.id()));
        for (String id : lost) {
            answer(
                    id,
                    new Outcome.Failed(new AviaryException(
                            ErrorCode.UNAVAILABLE,
                            "The refresh did not start, because the journal could not record it")));
        }
        startWhatMay(open);
    }

    private Effect<RefreshEvent, OpenRequests> onRefresh(OpenRequests open, Refresh refresh) {
        if (open.requests().size() >= MAX_OPEN_REQUESTS) {
            String message = "%,d refreshes are already waiting".formatted(MAX_OPEN_REQUESTS);
            return Effect()
                    .reply(
                            refresh.replyTo(),
                            new Outcome.Failed(new AviaryException(ErrorCode.LIMIT_EXCEEDED, message)));
        }
        waitingByRequest.put(refresh.request().id(), refresh.replyTo());
        return Effect().persist(new RefreshEvent.Requested(refresh.request())).thenRun(this::startWhatMay);
    }

    private Effect<RefreshEvent, OpenRequests> onCheck() {
        if (!checking) {
            checking = true;
            Map<Long, Long> tried = Map.copyOf(lastTriedMillis);
            long endsBefore = endsSeen;
            Thread.startVirtualThread(() -> {
                List<AnalyticalView> views = List.of();
                try {
                    views = work.due(tried);
                } finally {
                    self.tell(new Due(views, endsBefore));
                }
            });
        }
        return Effect().none();
    }

    private Effect<RefreshEvent, OpenRequests> onDue(OpenRequests open, Due due) {
        checking = false;
        // A refresh that ended during the check may have made its answer out of date.
        if (due.endsSeen() != endsSeen) {
            return onCheck();
        }
        List<RefreshEvent> requests = due.views().stream()
                .filter(view -> !open.hasRequestFor(view.id()))
                .<RefreshEvent>map(view -> new RefreshEvent.Requested(RefreshRequest.inBackground(view)))
                .toList();
        return requests.isEmpty() ? Effect().none() : Effect().persist(requests).thenRun(this::startWhatMay);
    }

    private Effect<RefreshEvent, OpenRequests> onFinished(Finished finished) {
        RefreshRequest request = finished.request();
        // A refresh that was stopped by a restart has not ended: recovery has started it again.
        if (!runningByView.remove(request.viewId(), finished.thread())) {
            return Effect().none();
        }
        // A refresh that the shutdown cut short stays open, to resume at the next start.
        boolean cutShort = work.stopped() && finished.outcome() instanceof Outcome.Failed;
        endsSeen++;
        lastTriedMillis.put(request.viewId(), clock.millis());
        // The states are committed, so the client need not wait for the end to be journalled.
        answer(request.id(), finished.outcome());
        if (cutShort) {
            return Effect().none();
        }
        return Effect().persist(new RefreshEvent.Ended(request.id())).thenRun(this::startWhatMay);
    }

    private void answer(String requestId, Outcome outcome) {
        ActorRef<Outcome> waiting = waitingByRequest.remove(requestId);
        if (waiting != null) {
            waiting.tell(outcome);
        }
    }

    private void startWhatMay(OpenRequests open) {
        for (RefreshRequest request : open.requests()) {
            if (runningByView.size() < MAX_RUNNING && !work.stopped()) {
                runningByView.computeIfAbsent(request.viewId(), _ -> Thread.startVirtualThread(() -> run(request)));
            }
        }
    }

    private void run(RefreshRequest request) {
        Outcome outcome;
        try {
            outcome = new Outcome.Done(work.refresh(request));
        } catch (RuntimeException | Error e) {
            AviaryException failure = AviaryException.from(e);
            if (failure.code() == ErrorCode.INTERNAL) {
                LOG.error("A refresh failed", e);
            }
            outcome = new Outcome.Failed(failure);
        }
        self.tell(new Finished(request, Thread.currentThread(), outcome));
    }

    private void stopRunning() {
        runningByView.values().forEach(Thread::interrupt);
        runningByView.clear();
        checking = false;
    }
}
