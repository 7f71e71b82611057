package dev.aviary.coordinator.refresh;

import dev.aviary.coordinator.query.WorkerClient;
import dev.aviary.coordinator.view.ViewShape;
import dev.aviary.shared.catalog.AnalyticalView;
import dev.aviary.shared.catalog.Change;
import dev.aviary.shared.catalog.Commits;
import dev.aviary.shared.catalog.DataFile;
import dev.aviary.shared.catalog.PartitionStates;
import dev.aviary.shared.catalog.RefreshOutcome;
import dev.aviary.shared.error.AviaryException;
import dev.aviary.shared.error.ErrorCode;
import dev.aviary.shared.plan.Fragment;
import dev.aviary.shared.plan.Plan;
import dev.aviary.shared.plan.Share;
import dev.aviary.shared.protocol.WorkerCommand;
import dev.aviary.shared.protocol.WorkerReply;
import dev.aviary.shared.storage.FileStore;
import java.time.Clock;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletionStage;
import org.jspecify.annotations.Nullable;

/**
 * One request's work at one snapshot. It sends a task for each changed partition to its owner, has each node seal its
 * file for the batch, and commits the batch's states together with what they cover.
 *
 * <p>A partition that fails does not hold back the others. The pass goes on, and reports the first failure at its end.
 */
final class RefreshPass {
    /** Workers compute one batch while the one before it is synced and committed. */
    private static final int BATCHES_IN_FLIGHT = 2;

    private final RefreshRequest request;
    private final long snapshotVersion;
    private final AnalyticalView view;
    private final ViewShape shape;
    private final WorkerClient workers;
    private final Commits commits;
    private final FileStore files;
    private final Progress progress;
    private final Plan rebuild;
    private final Plan append;

    /** Sealed, and not yet committed. */
    private final IdentityHashMap<RefreshWork.Task, PartitionStates> built = new IdentityHashMap<>();

    private @Nullable AviaryException failure;

    /** What the request has committed, over all its passes. */
    static final class Progress {
        private final Set<Long> refreshed = new HashSet<>();
        private long removed;
        private long baseRows;
    }

    private record InFlight(String id, List<RefreshWork.Task> tasks, List<CompletionStage<WorkerReply>> replies) {}

    RefreshPass(
            RefreshRequest request,
            long snapshotVersion,
            AnalyticalView view,
            ViewShape shape,
            WorkerClient workers,
            Commits commits,
            FileStore files,
            Progress progress) {
        this.request = request;
        this.snapshotVersion = snapshotVersion;
        this.view = view;
        this.shape = shape;
        this.workers = workers;
        this.commits = commits;
        this.files = files;
        this.progress = progress;
        rebuild = RefreshWork.plan(shape, false);
        append = RefreshWork.plan(shape, true);
    }

    RefreshReport run(Clock clock) {
        RefreshWork work = RefreshWork.of(view, shape, request.full() ? request.id() : null);
        List<RefreshWork.Task> tasks = work.tasks();
        Queue<InFlight> inFlight = new ArrayDeque<>();
        // Removals go with the first commit, so that a partition that always fails does not keep them waiting.
        List<Long> toRemove = work.removedPartitionIds();
        int sent = 0;
        while (true) {
            while (sent < tasks.size() && inFlight.size() < BATCHES_IN_FLIGHT && worthGoingOn()) {
                int size = Math.min(request.partitionsPerBatch(), tasks.size() - sent);
                inFlight.add(send(tasks.subList(sent, sent + size)));
                sent += size;
            }
            if (inFlight.isEmpty()) {
                break;
            }
            collect(inFlight.remove());
            // The last batch shares the final commit.
            if (request.restartable() && (!inFlight.isEmpty() || sent < tasks.size() || failure != null)) {
                commit(toRemove, List.of());
                toRemove = List.of();
            }
        }
        if (failure == null) {
            RefreshOutcome outcome =
                    new RefreshOutcome(clock.millis(), shape.table().commits(), null);
            commit(toRemove, List.of(new Change.RecordRefresh(view.id(), outcome)));
        }
        if (failure != null) {
            discardBuilt();
            throw failure;
        }
        int refreshed = progress.refreshed.size();
        return new RefreshReport(
                refreshed, progress.removed, Math.max(0, work.partitions() - refreshed), progress.baseRows);
    }

    /** A fault in one partition's data, or its size, says nothing of the others. Any other failure would only repeat. */
    private boolean worthGoingOn() {
        return failure == null
                || (request.restartable()
                        && switch (failure.code()) {
                            case BAD_FILE, OUT_OF_MEMORY, OVERFLOW, INVALID_CAST, INVALID_ARGUMENT -> true;
                            default -> false;
                        });
    }

    private InFlight send(List<RefreshWork.Task> tasks) {
        String batchId = UUID.randomUUID().toString();
        List<CompletionStage<WorkerReply>> replies = new ArrayList<>();
        for (RefreshWork.Task task : tasks) {
            Share share = new Share.OnePartition(task.partition().id());
            Fragment fragment = new Fragment(snapshotVersion, 0, task.append() ? append : rebuild, share, false);
            replies.add(workers.askPatiently(
                    ownerOf(task),
                    replyTo -> new WorkerCommand.RefreshPartition(
                            batchId, shape.table().id(), fragment, replyTo)));
        }
        return new InFlight(batchId, tasks, replies);
    }

    private void collect(InFlight batch) {
        Map<String, Map<RefreshWork.Task, WorkerReply.Refreshed>> byFile = new HashMap<>();
        for (int t = 0; t < batch.tasks().size(); t++) {
            RefreshWork.Task task = batch.tasks().get(t);
            CompletionStage<WorkerReply> reply = batch.replies().get(t);
            attempt(() -> {
                WorkerReply.Refreshed states = AviaryException.await(reply).expect(WorkerReply.Refreshed.class);
                byFile.computeIfAbsent(states.path(), _ -> new IdentityHashMap<>())
                        .put(task, states);
            });
        }
        byFile.forEach((path, inFile) -> attempt(() -> seal(batch.id(), path, inFile)));
    }

    private void seal(String batchId, String path, Map<RefreshWork.Task, WorkerReply.Refreshed> inFile) {
        int owner = ownerOf(inFile.keySet().iterator().next());
        DataFile file = AviaryException.await(
                        workers.askPatiently(owner, replyTo -> new WorkerCommand.SealStates(batchId, replyTo)))
                .expect(WorkerReply.Sealed.class)
                .file();
        if (!file.path().equals(path)) {
            throw new AviaryException(ErrorCode.UNAVAILABLE, "A worker moved to another node during the refresh");
        }
        inFile.forEach((task, states) -> built.put(
                task,
                new PartitionStates(
                        task.partition().id(),
                        shape.key().definition(),
                        task.partition().files().stream().map(DataFile::id).toList(),
                        file,
                        states.firstRowGroup(),
                        states.rowGroups(),
                        states.rows(),
                        request.id())));
    }

    private void commit(List<Long> removedPartitionIds, List<Change> others) {
        List<Change> changes = new ArrayList<>();
        if (!built.isEmpty() || !removedPartitionIds.isEmpty()) {
            changes.add(new Change.PutStates(
                    view.id(), shape.table().id(), List.copyOf(built.values()), removedPartitionIds));
        }
        changes.addAll(others);
        try {
            AviaryException.await(commits.commit(changes));
            progress.removed += removedPartitionIds.size();
            for (RefreshWork.Task task : built.keySet()) {
                progress.refreshed.add(task.partition().id());
                progress.baseRows += task.baseRows();
            }
        } catch (AviaryException e) {
            failure = e;
            if (Commits.refused(e)) {
                discardBuilt();
            }
        }
        built.clear();
    }

    private void discardBuilt() {
        built.values().stream().map(states -> states.file().path()).distinct().forEach(files::delete);
    }

    private void attempt(Runnable step) {
        try {
            step.run();
        } catch (AviaryException e) {
            if (e.code() == ErrorCode.CANCELLED) {
                throw e;
            }
            failure = failure == null ? e : failure;
        }
    }

    private int ownerOf(RefreshWork.Task task) {
        return Share.ownerOf(shape.table().id(), task.partition().id());
    }
}
