package dev.aviary.coordinator.catalog;

import dev.aviary.shared.catalog.Catalog;
import dev.aviary.shared.error.AviaryException;
import dev.aviary.shared.error.ErrorCode;
import dev.aviary.shared.protocol.LocalMessage;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import org.apache.pekko.actor.typed.ActorRef;
import org.apache.pekko.actor.typed.ActorSystem;
import org.apache.pekko.actor.typed.Behavior;
import org.apache.pekko.actor.typed.Props;
import org.apache.pekko.actor.typed.javadsl.Behaviors;
import org.apache.pekko.persistence.typed.RecoveryCompleted;
import org.apache.pekko.persistence.typed.RecoveryFailed;
import org.apache.pekko.persistence.typed.javadsl.CommandHandler;
import org.apache.pekko.persistence.typed.javadsl.EventHandler;
import org.apache.pekko.persistence.typed.javadsl.EventSourcedBehavior;
import org.apache.pekko.persistence.typed.javadsl.SignalHandler;

/** Reads the whole catalog from the journal without the singleton: it recovers as that does, and never writes. */
final class CatalogReader extends EventSourcedBehavior<CatalogReader.Stop, Committed, CatalogState> {
    record Stop() implements LocalMessage {}

    private final ActorRef<Stop> self;
    private final CompletableFuture<Catalog> result;

    private CatalogReader(ActorRef<Stop> self, CompletableFuture<Catalog> result) {
        super(CatalogActor.ID);
        this.self = self;
        this.result = result;
    }

    static CompletionStage<Catalog> read(ActorSystem<?> system) {
        CompletableFuture<Catalog> result = new CompletableFuture<>();
        Behavior<Stop> reader = Behaviors.setup(context -> new CatalogReader(context.getSelf(), result));
        system.systemActorOf(reader, "catalog-reader-" + UUID.randomUUID(), Props.empty());
        return result;
    }

    @Override
    public CatalogState emptyState() {
        return CatalogState.EMPTY;
    }

    @Override
    public CommandHandler<Stop, Committed, CatalogState> commandHandler() {
        return (_, _) -> Effect().stop();
    }

    @Override
    public EventHandler<CatalogState, Committed> eventHandler() {
        return CatalogState::after;
    }

    @Override
    public SignalHandler<CatalogState> signalHandler() {
        return newSignalHandlerBuilder()
                .onSignal(RecoveryCompleted.instance(), state -> {
                    result.complete(state.catalog());
                    self.tell(new Stop());
                })
                .onSignal(RecoveryFailed.class, (_, failed) -> fail(failed.getFailure()))
                .build();
    }

    private void fail(Throwable cause) {
        result.completeExceptionally(
                new AviaryException(ErrorCode.IO_ERROR, "Cannot read the journal: " + cause.getMessage(), cause));
    }
}
