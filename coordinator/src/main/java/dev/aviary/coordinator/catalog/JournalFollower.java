package dev.aviary.coordinator.catalog;

import dev.aviary.shared.catalog.Catalog;
import dev.aviary.shared.protocol.LocalMessage;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletionStage;
import org.apache.pekko.actor.typed.ActorSystem;
import org.apache.pekko.actor.typed.Behavior;
import org.apache.pekko.actor.typed.javadsl.ActorContext;
import org.apache.pekko.actor.typed.javadsl.Behaviors;
import org.apache.pekko.persistence.jdbc.query.javadsl.JdbcReadJournal;
import org.apache.pekko.persistence.query.EventEnvelope;
import org.apache.pekko.persistence.query.PersistenceQuery;
import org.apache.pekko.stream.javadsl.Sink;

/**
 * Moves a node's replica along the journal. The singleton hands its own node each group as it is written; whatever
 * does not come that way is read from the journal, as soon as it is known to be missing and otherwise now and then.
 */
final class JournalFollower {
    private static final int MAX_EVENTS_PER_READ = 500;

    sealed interface Command extends LocalMessage {}

    /** Events that are in the journal, with consecutive numbers. */
    record Appended(long firstVersion, List<Committed> events) implements Command {}

    /** Says that the journal has reached a version. */
    record Expect(long version) implements Command {}

    private record Poll() implements Command {}

    private record Read(List<EventEnvelope> envelopes) implements Command {}

    private record Reloaded(Catalog catalog) implements Command {}

    private record Failed(Throwable cause) implements Command {}

    private final ActorContext<Command> context;
    private final Replica replica;
    private long expectedVersion;
    private boolean reading;

    private JournalFollower(ActorContext<Command> context, Replica replica) {
        this.context = context;
        this.replica = replica;
    }

    static Behavior<Command> create(Replica replica, Duration pollInterval) {
        return Behaviors.setup(context -> Behaviors.withTimers(timers -> {
            timers.startTimerWithFixedDelay(new Poll(), pollInterval);
            return Behaviors.receiveMessage(new JournalFollower(context, replica)::receive);
        }));
    }

    private Behavior<Command> receive(Command command) {
        switch (command) {
            case Appended(long firstVersion, List<Committed> events) -> {
                append(firstVersion, events);
                expect(firstVersion + events.size() - 1);
            }
            case Expect(long version) -> expect(version);
            case Poll _ -> read();
            case Read(List<EventEnvelope> envelopes) -> onRead(envelopes);
            case Reloaded(Catalog catalog) -> {
                reading = false;
                replica.advance(catalog);
            }
            case Failed(Throwable cause) -> {
                reading = false;
                context.getLog().warn("Cannot read the journal; will try again", cause);
            }
        }
        return Behaviors.same();
    }

    /** Applies those of the events that come next. */
    private void append(long firstVersion, List<Committed> events) {
        Catalog catalog = replica.latest();
        long version = firstVersion;
        for (Committed event : events) {
            if (version++ == catalog.version() + 1) {
                catalog = catalog.apply(event.changes());
            }
        }
        replica.advance(catalog);
    }

    private void expect(long version) {
        expectedVersion = Math.max(expectedVersion, version);
        if (expectedVersion > replica.latest().version()) {
            read();
        }
    }

    private void read() {
        if (reading) {
            return;
        }
        reading = true;
        ActorSystem<?> system = context.getSystem();
        CompletionStage<List<EventEnvelope>> envelopes = PersistenceQuery.get(system)
                .getReadJournalFor(JdbcReadJournal.class, JdbcReadJournal.Identifier())
                .currentEventsByPersistenceId(
                        CatalogActor.ID.id(), replica.latest().version() + 1, Long.MAX_VALUE)
                .take(MAX_EVENTS_PER_READ)
                .runWith(Sink.seq(), system);
        context.pipeToSelf(envelopes, (read, failure) -> failure == null ? new Read(read) : new Failed(failure));
    }

    private void onRead(List<EventEnvelope> envelopes) {
        long next = replica.latest().version() + 1;
        long firstVersion = envelopes.isEmpty() ? next : envelopes.getFirst().sequenceNr();
        if (firstVersion > next) {
            // The replica has fallen so far behind that the events it needs have been deleted.
            context.pipeToSelf(
                    CatalogReader.read(context.getSystem()),
                    (catalog, failure) -> failure == null ? new Reloaded(catalog) : new Failed(failure));
            return;
        }
        reading = false;
        append(
                firstVersion,
                envelopes.stream().map(envelope -> (Committed) envelope.event()).toList());
        if (envelopes.size() == MAX_EVENTS_PER_READ
                || expectedVersion > replica.latest().version()) {
            read();
        }
    }
}
