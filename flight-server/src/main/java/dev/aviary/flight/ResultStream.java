package dev.aviary.flight;

import dev.aviary.shared.column.Batch;
import dev.aviary.shared.column.BatchStream;
import dev.aviary.shared.type.DataType;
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
 * and a stalled client holds no thread. Only the timer for waiting rows comes from elsewhere, under the lock.
 */
final class ResultStream {
    /** Rows that do not fill a message are sent this long after they came. The first batch is sent at once. */
    private static final Executor AFTER_GATHERING = CompletableFuture.delayedExecutor(
            50, TimeUnit.MILLISECONDS, task -> Thread.ofVirtual().start(task));

    private final ServerStreamListener listener;
    private final VectorSchemaRoot root;
    private final MessageBuffer message;
    private final BatchStream batches;

    private @Nullable Batch batch;
    private int nextRow;

    private boolean started;
    private boolean timerSet;
    private volatile boolean ended;

    private ResultStream(
            ServerStreamListener listener, VectorSchemaRoot root, List<DataType> types, BatchStream batches) {
        this.listener = listener;
        this.root = root;
        this.message = new MessageBuffer(types);
        this.batches = batches;
    }

    /** Takes over the batches, and closes them however the call ends. */
    static void send(
            ServerStreamListener listener,
            BufferAllocator allocator,
            Schema schema,
            List<DataType> types,
            BatchStream batches) {
        ResultStream stream = new ResultStream(listener, VectorSchemaRoot.create(schema, allocator), types, batches);
        listener.setOnCancelHandler(() -> stream.end(() -> {}));
        listener.setOnReadyHandler(stream::pump);
        stream.pump();
    }

    private void pump() {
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
        } catch (RuntimeException | Error e) {
            fail(e);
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
            try (root) {
                batches.close();
            } finally {
                tellClient.run();
            }
        }
    }
}
