package dev.aviary.coordinator.catalog;

import dev.aviary.coordinator.catalog.CatalogActor.Outcome;
import dev.aviary.shared.catalog.Catalog;
import dev.aviary.shared.catalog.Change;
import dev.aviary.shared.catalog.Commits;
import dev.aviary.shared.error.AviaryException;
import dev.aviary.shared.error.ErrorCode;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import org.apache.pekko.actor.typed.ActorRef;
import org.apache.pekko.actor.typed.Scheduler;
import org.apache.pekko.actor.typed.javadsl.AskPattern;

/**
 * Takes commits to the singleton, again and again under one id until it answers. Every commit passes here, so this is
 * where one too large for a remote message would take another road.
 */
final class CommitSender implements Commits {
    /** How long to wait for each answer, and how often. */
    record Patience(Duration timeout, int attempts) {}

    private final ActorRef<CatalogActor.Command> singleton;
    private final ActorRef<JournalFollower.Command> follower;
    private final Replica replica;
    private final Scheduler scheduler;
    private final Patience patience;

    CommitSender(
            ActorRef<CatalogActor.Command> singleton,
            ActorRef<JournalFollower.Command> follower,
            Replica replica,
            Scheduler scheduler,
            Patience patience) {
        this.singleton = singleton;
        this.follower = follower;
        this.replica = replica;
        this.scheduler = scheduler;
        this.patience = patience;
    }

    @Override
    public CompletionStage<Catalog> commit(List<Change> changes) {
        if (changes.isEmpty()) {
            return CompletableFuture.completedFuture(replica.latest());
        }
        return send(UUID.randomUUID(), replica.latest().version(), List.copyOf(changes), patience.attempts())
                .thenCompose(this::finish);
    }

    private CompletionStage<Outcome> send(UUID id, long afterVersion, List<Change> changes, int attempts) {
        if (attempts == 0) {
            return CompletableFuture.completedFuture(new Outcome.Unknown());
        }
        return AskPattern.<CatalogActor.Command, Outcome>ask(
                        singleton,
                        replyTo -> new CatalogActor.Commit(id, afterVersion, changes, replyTo),
                        patience.timeout(),
                        scheduler)
                .exceptionallyCompose(_ -> send(id, afterVersion, changes, attempts - 1));
    }

    private CompletionStage<Catalog> finish(Outcome outcome) {
        return switch (outcome) {
            case Outcome.Done(long version) -> {
                follower.tell(new JournalFollower.Expect(version));
                yield replica.reach(version).exceptionallyCompose(_ -> unknown());
            }
            case Outcome.Refused(AviaryException reason) -> CompletableFuture.failedFuture(reason);
            case Outcome.Unknown _ -> unknown();
        };
    }

    private static CompletionStage<Catalog> unknown() {
        return CompletableFuture.failedFuture(new AviaryException(
                ErrorCode.COMMIT_UNKNOWN,
                "The catalog did not confirm the commit, which is either whole or absent: check before trying again"));
    }
}
