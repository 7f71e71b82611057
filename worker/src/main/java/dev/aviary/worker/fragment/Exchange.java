package dev.aviary.worker.fragment;

import dev.aviary.shared.column.Batch;
import dev.aviary.shared.error.AviaryException;
import dev.aviary.worker.run.Run;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/**
 * A bounded queue from a fragment's threads to those that read its rows. A full queue makes senders wait, which is how a
 * slow client slows the scan.
 */
final class Exchange {
    private static final long CAPACITY_BYTES = 1 << 20;

    private final Run reader;
    private final ReentrantLock lock = new ReentrantLock();
    private final Condition hasRoom = lock.newCondition();
    private final Condition hasRows = lock.newCondition();
    private final Queue<Batch> batches = new ArrayDeque<>();
    private long bytes;
    private int senders;

    /** When the reader's run stops, all who wait here fail with its cause. */
    Exchange(Run reader, int senders) {
        this.reader = reader;
        this.senders = senders;
        reader.onStop(_ -> locked(() -> {
            batches.clear();
            hasRoom.signalAll();
            hasRows.signalAll();
        }));
    }

    void send(Batch batch) {
        Batch copy = batch.copy();
        locked(() -> {
            while (bytes >= CAPACITY_BYTES) {
                await(hasRoom);
            }
            batches.add(copy);
            bytes += copy.retainedBytes();
            hasRows.signal();
        });
    }

    /** One sender has sent all its rows. */
    void end() {
        locked(() -> {
            if (--senders == 0) {
                hasRows.signalAll();
            }
        });
    }

    /** Null only when every sender has ended. Any number of threads may call it. */
    @Nullable
    Batch receive() {
        lock.lock();
        try {
            while (batches.isEmpty() && senders > 0) {
                await(hasRows);
            }
            reader.check();
            Batch batch = batches.poll();
            if (batch != null) {
                bytes -= batch.retainedBytes();
                // Waking senders only at half lets each of them work for a while.
                if (bytes <= CAPACITY_BYTES / 2) {
                    hasRoom.signalAll();
                }
            }
            return batch;
        } finally {
            lock.unlock();
        }
    }

    @SuppressWarnings("WaitNotInLoop") // Its callers loop.
    private void await(Condition condition) {
        reader.check();
        try {
            condition.await();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw AviaryException.from(e);
        }
    }

    private void locked(Runnable action) {
        lock.lock();
        try {
            action.run();
        } finally {
            lock.unlock();
        }
    }
}
