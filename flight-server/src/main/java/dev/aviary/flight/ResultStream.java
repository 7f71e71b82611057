package dev.aviary.flight;

import dev.aviary.shared.column.Batch;
import dev.aviary.shared.column.BatchStream;
import dev.aviary.shared.error.AviaryException;
import dev.aviary.shared.error.ErrorCode;
import dev.aviary.shared.type.DataType;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import org.apache.arrow.flight.FlightProducer.ServerStreamListener;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.types.pojo.Schema;
import org.jspecify.annotations.Nullable;

/**
 * Sends one result down a DoGet, no faster than the client reads it.
 *
 * <p>It has no thread of its own. It pulls batches on the call's thread while gRPC has room, then returns, and gRPC
 * calls it again when the client has caught up. Those calls never overlap. So a short query changes threads nowhere,
 * and a stalled client holds no thread. Only the timers, for waiting rows and for a stalled client, come from
 * elsewhere, under the lock.
 */
final class ResultStream {
    /** Rows that do not fill a message are sent this long after they came. The first batch is sent at once. */
    private static final Executor AFTER_GATHERING = CompletableFuture.delayedExecutor(
            50, TimeUnit.MILLISECONDS, task -> Thread.ofVirtual().start(task));

    private final ServerStreamListener listener;
    private final VectorSchemaRoot root;
    private final MessageBuffer message;
    private final BatchStream batches;
    private final Duration stallLimit;

    /** Set while the client has no room. It completes if that lasts too long. */
    private @Nullable CompletableFuture<Boolean> stall;

    private @Nullable Batch batch;
    private int nextRow;

    private boolean started;
    private boolean timerSet;
    private volatile boolean ended;

    private ResultStream(
            ServerStreamListener listener,
            VectorSchemaRoot root,
            List<DataType> types,
            BatchStream batches,
            Duration stallLimit) {
        this.listener = listener;
        this.root = root;
        this.message = new MessageBuffer(types);
        this.batches = batches;
        this.stallLimit = stallLimit;
    }

    /**
     * Takes over the batches, and closes them however the call ends.
     *
     * @param stallLimit how long the client may read nothing before the call fails
     */
    static void send(
            ServerStreamListener listener,
            BufferAllocator allocator,
            Schema schema,
            List<DataType> types,
            BatchStream batches,
            Duration stallLimit) {
        ResultStream stream =
                new ResultStream(listener, VectorSchemaRoot.create(schema, allocator), types, batches, stallLimit);
        listener.setOnCancelHandler(() -> stream.end(() -> {}));
        listener.setOnReadyHandler(stream::pump);
        stream.pump();
    }

    private void pump() {
        clearStall();
        if (ended) {
            return;
        }
        try (Interruption _ = Interruption.onCancel()) {
            while (!ended && listener.isReady()) {
                if (batch == null || nextRow == batch.rows()) {
                    batch = batches.next();
                    nextRow = 0;
                }
                if (batch == null) {
                    flush();
                    end(listener::completed);
                } else {
                    nextRow += gather(batch, nextRow);
                }
            }
            watchForStall();
        } catch (RuntimeException | Error e) {
            fail(e);
        }
    }

    /** A paused query holds its memory and its snapshot, so it may not wait for ever. */
    private synchronized void watchForStall() {
        if (!ended) {
            CompletableFuture<Boolean> watch = new CompletableFuture<>();
            stall = watch;
            var _ = watch.completeOnTimeout(true, stallLimit.toMillis(), TimeUnit.MILLISECONDS)
                    .thenRunAsync(this::onStallTimer, Thread::startVirtualThread);
        }
    }

    private synchronized void onStallTimer() {
        if (stall != null && stall.isDone()) {
            fail(new AviaryException(
                    ErrorCode.LIMIT_EXCEEDED,
                    "The query was stopped, because the client read none of its result for %,d seconds"
                            .formatted(stallLimit.toSeconds())));
        }
    }

    private synchronized void clearStall() {
        if (stall != null) {
            stall.cancel(false);
            stall = null;
        }
    }

    private synchronized int gather(Batch from, int firstRow) {
        int taken = message.append(from, firstRow);
        if (!started || message.isFull()) {
            flush();
        } else if (!timerSet) {
            timerSet = true;
            AFTER_GATHERING.execute(this::onTimer);
        }
        return taken;
    }

    private synchronized void onTimer() {
        timerSet = false;
        try {
            flush();
        } catch (RuntimeException | Error e) {
            fail(e);
        }
    }

    private synchronized void flush() {
        if (ended) {
            return;
        }
        if (!started) {
            started = true;
            listener.start(root);
        }
        if (!message.isEmpty()) {
            message.moveTo(root);
            // gRPC copies the message, so Arrow's memory is held only for this moment.
            listener.putNext();
            root.clear();
        }
    }

    private void fail(Throwable failure) {
        end(() -> {
            if (!listener.isCancelled()) {
                listener.error(Errors.toFlight(failure));
            }
        });
    }

    /** Frees everything first, so that a client that has seen the end finds the query gone. */
    private synchronized void end(Runnable tellClient) {
        if (!ended) {
            ended = true;
            clearStall();
            try (root) {
                batches.close();
            } finally {
                tellClient.run();
            }
        }
    }
}
