package dev.aviary.worker.fragment;

import dev.aviary.shared.catalog.DataFile;
import dev.aviary.shared.error.AviaryException;
import dev.aviary.shared.error.ErrorCode;
import dev.aviary.shared.plan.Fragment;
import dev.aviary.shared.protocol.RootRunner;
import dev.aviary.shared.protocol.WorkerReply;
import dev.aviary.worker.run.Run;
import dev.aviary.worker.run.Streams;
import dev.aviary.worker.write.StateFiles;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;

/** Runs fragments on this node. It knows nothing of actors: the workers and the coordinator call it. */
public final class FragmentRunner implements RootRunner, AutoCloseable {
    private final Resources resources;
    private final StateFiles stateFiles;
    private final Map<String, RunningQuery> queries = new ConcurrentHashMap<>();
    private final Set<Run> refreshes = ConcurrentHashMap.newKeySet();

    /** A batch of partitions arrives all at once, but only a few should hold memory at a time. */
    private final Semaphore refreshTurns;

    /** Work registers first and checks this second, so either it sees the close or the close sees it. */
    private volatile boolean closed;

    public FragmentRunner(Resources resources) {
        this.resources = resources;
        stateFiles = new StateFiles(resources.files());
        refreshTurns = new Semaphore(resources.threads(), true);
    }

    @Override
    public Root open(String queryId, Fragment root, int senders) {
        RunningQuery query = new RunningQuery(root, senders, resources);
        queries.put(queryId, query);
        query.onEnd(() -> queries.remove(queryId));
        if (closed) {
            query.fail(shuttingDown());
        }
        return query;
    }

    /** Returns at once. A fragment of a query that has already ended is not run. */
    public void start(String queryId, Fragment fragment) {
        RunningQuery query = queries.get(queryId);
        if (query != null) {
            query.start(fragment);
        }
    }

    /** Runs a fragment that gives one partition's states, and adds them to the batch's file. */
    public WorkerReply.Refreshed refresh(String batchId, Fragment fragment) {
        refreshTurns.acquireUninterruptibly();
        int threads = refreshTurns.hasQueuedThreads() ? 1 : resources.threads();
        Run run = new Run(resources.memory(), resources.thresholds(), threads);
        refreshes.add(run);
        try {
            checkOpen();
            Pipelines pipelines = new Pipelines(fragment, resources, run, _ -> {
                throw new IllegalArgumentException("A refresh receives from no other fragment");
            });
            return stateFiles.append(batchId, fragment.plan().types(), Streams.concat(pipelines.open()));
        } finally {
            run.cancel();
            refreshes.remove(run);
            refreshTurns.release();
        }
    }

    public DataFile seal(String batchId) {
        checkOpen();
        return stateFiles.seal(batchId);
    }

    public int runningQueries() {
        return queries.size();
    }

    @Override
    public void close() {
        closed = true;
        AviaryException cause = shuttingDown();
        queries.values().forEach(query -> query.fail(cause));
        refreshes.forEach(run -> run.stop(cause));
        stateFiles.close();
    }

    private void checkOpen() {
        if (closed) {
            throw shuttingDown();
        }
    }

    private static AviaryException shuttingDown() {
        return new AviaryException(ErrorCode.UNAVAILABLE, "The server is shutting down");
    }
}
