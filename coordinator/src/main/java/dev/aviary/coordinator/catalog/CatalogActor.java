package dev.aviary.coordinator.catalog;

import com.typesafe.config.Config;
import dev.aviary.shared.catalog.Change;
import dev.aviary.shared.error.AviaryException;
import dev.aviary.shared.protocol.LocalMessage;
import dev.aviary.shared.protocol.Message;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.UUID;
import org.apache.pekko.Done;
import org.apache.pekko.actor.typed.ActorRef;
import org.apache.pekko.actor.typed.Behavior;
import org.apache.pekko.actor.typed.SupervisorStrategy;
import org.apache.pekko.actor.typed.javadsl.ActorContext;
import org.apache.pekko.actor.typed.javadsl.Behaviors;
import org.apache.pekko.persistence.typed.PersistenceId;
import org.apache.pekko.persistence.typed.javadsl.CommandHandler;
import org.apache.pekko.persistence.typed.javadsl.Effect;
import org.apache.pekko.persistence.typed.javadsl.EventHandler;
import org.apache.pekko.persistence.typed.javadsl.EventSourcedBehavior;
import org.apache.pekko.persistence.typed.javadsl.RetentionCriteria;

/**
 * The cluster's one writer of the journal.
 *
 * <p>It commits in groups, with no timer: a commit joins a queue and posts a {@code Flush} to the back of the mailbox.
 * A lone commit is thus written at once, and those that arrive during a write share the next one.
 */
final class CatalogActor extends EventSourcedBehavior<CatalogActor.Command, Committed, CatalogState> {
    static final PersistenceId ID = PersistenceId.ofUniqueId("catalog");

    private static final int MAX_GROUP_COMMITS = 256;

    sealed interface Command {}

    /**
     * May be sent any number of times.
     *
     * @param afterVersion a version from before it was first sent, which bounds the search for its id
     */
    record Commit(UUID id, long afterVersion, List<Change> changes, ActorRef<Outcome> replyTo)
            implements Command, Message {}

    /** Answered once the actor has recovered. */
    record Ping(ActorRef<Done> replyTo) implements Command, Message {}

    private record Flush() implements Command, LocalMessage {}

    sealed interface Outcome extends Message {
        record Done(long version) implements Outcome {}

        record Refused(AviaryException reason) implements Outcome {}

        /** The commit is so old that it may have been made and forgotten. */
        record Unknown() implements Outcome {}
    }

    private final ActorContext<Command> context;
    private final ActorRef<JournalFollower.Command> follower;
    private final Queue<Commit> waiting = new ArrayDeque<>();

    private CatalogActor(ActorContext<Command> context, ActorRef<JournalFollower.Command> follower) {
        super(ID, SupervisorStrategy.restartWithBackoff(Duration.ofMillis(100), Duration.ofSeconds(5), 0.2));
        this.context = context;
        this.follower = follower;
    }

    /** @param follower this node's, which is handed each group and so need not read it back */
    static Behavior<Command> create(ActorRef<JournalFollower.Command> follower) {
        return Behaviors.setup(context -> new CatalogActor(context, follower));
    }

    @Override
    public CatalogState emptyState() {
        return CatalogState.EMPTY;
    }

    @Override
    public CommandHandler<Command, Committed, CatalogState> commandHandler() {
        return (state, command) -> switch (command) {
            case Commit commit -> enqueue(commit);
            case Flush _ -> flush(state);
            case Ping ping -> Effect().reply(ping.replyTo(), Done.done());
        };
    }

    @Override
    public EventHandler<CatalogState, Committed> eventHandler() {
        return CatalogState::after;
    }

    @Override
    public RetentionCriteria retentionCriteria() {
        Config settings = context.getSystem().settings().config().getConfig("aviary.catalog");
        return RetentionCriteria.snapshotEvery(
                        settings.getInt("events-per-snapshot"), settings.getInt("snapshots-kept"))
                .withDeleteEventsOnSnapshot();
    }

    private Effect<Committed, CatalogState> enqueue(Commit commit) {
        waiting.add(commit);
        context.getSelf().tell(new Flush());
        return Effect().none();
    }

    private Effect<Committed, CatalogState> flush(CatalogState state) {
        CommitGroup group = new CommitGroup(state);
        List<Runnable> replies = new ArrayList<>();
        while (!waiting.isEmpty() && replies.size() < MAX_GROUP_COMMITS) {
            Commit commit = waiting.remove();
            Outcome outcome = group.add(commit);
            replies.add(() -> commit.replyTo().tell(outcome));
        }
        List<Committed> events = group.events();
        if (events.isEmpty()) {
            replies.forEach(Runnable::run);
            return Effect().none();
        }
        return Effect().persist(events).thenRun(() -> {
            follower.tell(new JournalFollower.Appended(state.catalog().version() + 1, events));
            replies.forEach(Runnable::run);
        });
    }
}
