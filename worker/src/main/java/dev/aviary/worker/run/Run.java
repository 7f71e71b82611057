package dev.aviary.worker.run;

import dev.aviary.shared.error.AviaryException;
import dev.aviary.shared.error.ErrorCode;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Consumer;

/** One fragment while it runs. Stopping it makes all its threads fail at their next check, and frees its memory. */
public final class Run {
    /** About how long a thread works before it lets another query have the processor. */
    private static final long TURN_NANOS = 2_000_000;

    private final MemoryPool pool;
    private final Thresholds thresholds;
    private final int threads;
    private final CompletableFuture<AviaryException> stopped = new CompletableFuture<>();
    private volatile long lastTurnNanos = System.nanoTime();
    private long heldBytes;

    public Run(MemoryPool pool, Thresholds thresholds, int threads) {
        this.pool = pool;
        this.thresholds = thresholds;
        this.threads = threads;
    }

    public Thresholds thresholds() {
        return thresholds;
    }

    public int threads() {
        return threads;
    }

    /** Called between units of work: fails if the run has stopped, and lets other queries have the processor. */
    public void checkpoint() {
        if (Thread.currentThread().isInterrupted()) {
            cancel();
        }
        check();
        long now = System.nanoTime();
        if (now - lastTurnNanos > TURN_NANOS / threads && Thread.currentThread().isVirtual()) {
            lastTurnNanos = now;
            letOthersRun();
        }
    }

    public void check() {
        if (stopped.isDone()) {
            throw cause();
        }
    }

    /** Why the run stopped, which it must have. */
    public AviaryException cause() {
        return stopped.join();
    }

    /** The first cause wins. */
    public void stop(AviaryException cause) {
        stopped.complete(cause);
        synchronized (this) {
            pool.tryTake(-heldBytes, true);
            heldBytes = 0;
        }
    }

    public void cancel() {
        stop(new AviaryException(ErrorCode.CANCELLED, "The statement was cancelled"));
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The actions only wake threads.
    public void onStop(Consumer<AviaryException> action) {
        stopped.thenAccept(action);
    }

    /** Works on each item in a thread of its own, and waits for all. If one fails, the run stops. */
    public <T> void inParallel(List<T> items, Consumer<T> work) {
        if (items.size() == 1 && Thread.currentThread().isVirtual()) {
            work.accept(items.getFirst());
            return;
        }
        // Waits even when cancelled, so that no thread outlives the fragment's leases and memory by long.
        try (ExecutorService executor = Executors.newVirtualThreadPerTaskExecutor()) {
            items.forEach(item -> executor.execute(() -> stopOnFailure(() -> work.accept(item))));
        }
        check();
    }

    /** Starts work that nobody waits for. If it fails, the run stops. */
    public void start(Runnable work) {
        Thread.startVirtualThread(() -> stopOnFailure(work));
    }

    /** One thread's share of the memory that is there to be spent on speed. */
    public long spareBytesPerThread() {
        return pool.spareBytes() / threads;
    }

    /** @param purpose completes "Not enough memory for ..." */
    public Reservation reserve(String purpose) {
        return new Reservation(purpose);
    }

    private void stopOnFailure(Runnable work) {
        try {
            work.run();
        } catch (RuntimeException | Error failure) {
            stop(AviaryException.from(failure));
        }
    }

    @SuppressWarnings("ThreadPriorityCheck") // Virtual threads are never preempted, so they must take turns.
    private static void letOthersRun() {
        Thread.yield();
    }

    private synchronized boolean tryTake(long bytes, boolean essential) {
        check();
        if (!pool.tryTake(bytes, essential)) {
            return false;
        }
        heldBytes += bytes;
        return true;
    }

    /** The memory of one structure, for one thread at a time. */
    public final class Reservation {
        private static final long STEP_BYTES = 64 << 10;

        private final String purpose;
        private long bytes;

        private Reservation(String purpose) {
            this.purpose = purpose;
        }

        /** For memory that only saves time: the caller has another way if it is refused. */
        public boolean tryResize(long newBytes) {
            return tryResize(newBytes, false);
        }

        private boolean tryResize(long newBytes, boolean essential) {
            long rounded = Math.ceilDiv(newBytes, STEP_BYTES) * STEP_BYTES;
            if (rounded != bytes && !tryTake(rounded - bytes, essential)) {
                return false;
            }
            bytes = rounded;
            return true;
        }

        public void resize(long newBytes) {
            if (!tryResize(newBytes, true)) {
                throw new AviaryException(
                        ErrorCode.OUT_OF_MEMORY,
                        "Not enough memory for %s: running queries may hold %d MiB between them. Raise --memory"
                                .formatted(purpose, pool.limitBytes() >> 20));
            }
        }
    }
}
