package dev.aviary.flight;

import io.grpc.Context;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** Interrupts the thread that made it, which is how work is cancelled, until it is closed. */
final class Interruption implements AutoCloseable {
    private final Thread thread = Thread.currentThread();
    private Runnable withdraw = () -> {};
    private boolean closed;
    private boolean fired;

    private Interruption() {}

    /**
     * Fires when the client cancels the current call, its deadline passes or its connection drops. Flight's own cancel
     * handler is no use for this: it queues behind the very call that it should stop.
     */
    static Interruption onCancel() {
        Interruption interruption = new Interruption();
        Context call = Context.current();
        Context.CancellationListener listener = _ -> interruption.fire();
        call.addListener(listener, Runnable::run);
        interruption.withdraw = () -> call.removeListener(listener);
        return interruption;
    }

    static Interruption after(Duration limit) {
        Interruption interruption = new Interruption();
        CompletableFuture<Boolean> alarm =
                new CompletableFuture<Boolean>().completeOnTimeout(true, limit.toMillis(), TimeUnit.MILLISECONDS);
        var _ = alarm.thenRun(interruption::fire);
        interruption.withdraw = () -> alarm.cancel(false);
        return interruption;
    }

    synchronized boolean fired() {
        return fired;
    }

    private synchronized void fire() {
        if (!closed) {
            fired = true;
            thread.interrupt();
        }
    }

    @Override
    public void close() {
        withdraw.run();
        synchronized (this) {
            closed = true;
            if (fired) {
                // The thread goes on to serve other calls.
                Thread.interrupted();
            }
        }
    }
}
