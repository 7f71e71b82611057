package dev.aviary.node.system;

import java.time.Duration;
import java.util.concurrent.locks.LockSupport;

/** Waits for what a node does in the background. */
final class Eventually {
    private static final Duration PATIENCE = Duration.ofSeconds(40);
    private static final Duration POLL = Duration.ofMillis(25);

    private Eventually() {}

    /** Returns once the assertions pass, or throws their last failure. */
    static void eventually(Runnable assertions) {
        long deadline = System.nanoTime() + PATIENCE.toNanos();
        while (true) {
            try {
                assertions.run();
                return;
            } catch (AssertionError failure) {
                if (System.nanoTime() - deadline > 0) {
                    throw failure;
                }
                LockSupport.parkNanos(POLL.toNanos());
            }
        }
    }
}
