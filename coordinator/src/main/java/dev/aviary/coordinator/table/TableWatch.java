package dev.aviary.coordinator.table;

import dev.aviary.shared.catalog.Catalog;
import dev.aviary.shared.catalog.Commits;
import dev.aviary.shared.catalog.Snapshots;
import dev.aviary.shared.catalog.Table;
import dev.aviary.shared.error.AviaryException;
import dev.aviary.shared.error.ErrorCode;
import dev.aviary.shared.storage.FileStore;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Keeps one external table current, on a thread of its own, until that is interrupted. It polls: file events are lost
 * on network mounts and rationed on local ones, so they could not replace polling, only add to it.
 */
final class TableWatch implements Runnable {
    private static final Logger LOG = LoggerFactory.getLogger(TableWatch.class);

    /** Those who asked before one listing. */
    private record Request(CompletableFuture<Catalog> answer, Instant askedAt) {}

    private final long tableId;
    private final Snapshots snapshots;
    private final Commits commits;
    private final InstantSource clock;
    private final Pace pace;
    private final FolderLooks looks;
    private final Deque<Request> waiting = new ArrayDeque<>();

    /** The watch starts by asking for a look itself. */
    private final CompletableFuture<Catalog> first = new CompletableFuture<>();

    /** Shared by all who ask before the next listing starts. Guarded by {@code this}, like {@link #ended}. */
    private @Nullable CompletableFuture<Catalog> asked = first;

    private @Nullable AviaryException ended;

    /** Null until the first request has been answered: before that, the table's files may date from before a restart. */
    private volatile @Nullable Instant listedAt;

    TableWatch(long tableId, Snapshots snapshots, Commits commits, FileStore store, InstantSource clock, Pace pace) {
        this.tableId = tableId;
        this.snapshots = snapshots;
        this.commits = commits;
        this.clock = clock;
        this.pace = pace;
        this.looks = new FolderLooks(store, clock, pace);
    }

    synchronized CompletionStage<Catalog> lookAgain() {
        if (ended != null) {
            return CompletableFuture.failedFuture(ended);
        }
        if (asked == null) {
            asked = new CompletableFuture<>();
            notifyAll();
        }
        return asked.copy();
    }

    /** Blocks unless the folder has been listed within the bound. */
    void awaitCurrent() {
        Instant time = listedAt;
        if (time == null || Pace.passed(pace.maxAge(), time, clock.instant())) {
            AviaryException.await(first.isDone() ? lookAgain() : first);
        }
    }

    @Override
    public void run() {
        try {
            while (!Thread.currentThread().isInterrupted()) {
                pause(lookOrFail(takeAsked()));
            }
        } catch (InterruptedException _) {
            // The way to stop it.
        } finally {
            end();
        }
    }

    /** Returns the pause before the next look. */
    private Duration lookOrFail(@Nullable CompletableFuture<Catalog> answer) {
        try {
            return look(answer);
        } catch (RuntimeException | OutOfMemoryError e) {
            AviaryException failure = Thread.currentThread().isInterrupted() ? endReason() : AviaryException.from(e);
            if (!Thread.currentThread().isInterrupted() && failure.code() != ErrorCode.NOT_FOUND) {
                LOG.warn("Cannot bring the external table {} up to date; will try again", tableId, e);
            }
            failWaiting(answer, failure);
            return pace.minPoll();
        }
    }

    private Duration look(@Nullable CompletableFuture<Catalog> answer) {
        Instant startedAt = clock.instant();
        Table table = snapshots.latest().table(tableId);
        FolderLooks.Sight sight = looks.list(Objects.requireNonNull(table.external()));
        if (answer != null) {
            waiting.add(new Request(answer, sight.endedAt()));
        }
        Intake.Decision decision = looks.decide(
                table, sight, waiting.isEmpty() ? null : waiting.getFirst().askedAt());
        if (decision.change() != null) {
            AviaryException.await(commits.commit(List.of(decision.change())));
        }
        if (listedAt != null
                || waiting.isEmpty()
                || decision.answers(waiting.getFirst().askedAt())) {
            listedAt = startedAt;
        }
        answerWaiting(table, decision, sight.endedAt());
        return decision.busy() ? pace.busyPause() : pace.idlePause(Duration.between(startedAt, sight.endedAt()));
    }

    private void answerWaiting(Table table, Intake.Decision decision, Instant now) {
        while (!waiting.isEmpty()) {
            Request oldest = waiting.getFirst();
            if (decision.answers(oldest.askedAt())) {
                oldest.answer().complete(snapshots.latest());
            } else if (Pace.passed(pace.maxOverwrite(), oldest.askedAt(), now)) {
                oldest.answer()
                        .completeExceptionally(new AviaryException(
                                ErrorCode.UNAVAILABLE,
                                "The files of %s are still being overwritten. Try again when the writer has finished"
                                        .formatted(table.name())));
            } else {
                return;
            }
            waiting.removeFirst();
        }
    }

    private void failWaiting(@Nullable CompletableFuture<Catalog> answer, AviaryException failure) {
        if (answer != null) {
            answer.completeExceptionally(failure);
        }
        waiting.forEach(request -> request.answer().completeExceptionally(failure));
        waiting.clear();
    }

    private synchronized @Nullable CompletableFuture<Catalog> takeAsked() {
        CompletableFuture<Catalog> answer = asked;
        asked = null;
        return answer;
    }

    private synchronized void pause(Duration time) throws InterruptedException {
        long deadline = System.nanoTime() + time.toNanos();
        while (asked == null && deadline - System.nanoTime() > 0) {
            TimeUnit.NANOSECONDS.timedWait(this, deadline - System.nanoTime());
        }
    }

    private void end() {
        AviaryException reason = endReason();
        synchronized (this) {
            ended = reason;
        }
        failWaiting(takeAsked(), reason);
    }

    private AviaryException endReason() {
        return snapshots.latest().relations().containsKey(tableId)
                ? new AviaryException(ErrorCode.UNAVAILABLE, "The server is stopping")
                : new AviaryException(ErrorCode.NOT_FOUND, "The table was dropped");
    }
}
