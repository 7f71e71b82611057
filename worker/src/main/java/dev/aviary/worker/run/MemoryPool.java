package dev.aviary.worker.run;

import java.util.concurrent.atomic.AtomicLong;

/** The heap that a node's running fragments may hold between them. */
public final class MemoryPool {
    private final long limitBytes;
    private final AtomicLong usedBytes = new AtomicLong();

    public MemoryPool(long limitBytes) {
        this.limitBytes = limitBytes;
    }

    public long usedBytes() {
        return usedBytes.get();
    }

    long limitBytes() {
        return limitBytes;
    }

    /** What is left for work that could do without. The last quarter is kept for work that cannot. */
    long spareBytes() {
        return Math.max(0, limitBytes / 4 * 3 - usedBytes.get());
    }

    /** Takes bytes, or gives them back if negative. */
    boolean tryTake(long bytes, boolean essential) {
        if (bytes > 0 && !essential && bytes > spareBytes()) {
            return false;
        }
        if (usedBytes.addAndGet(bytes) > limitBytes && bytes > 0) {
            usedBytes.addAndGet(-bytes);
            return false;
        }
        return true;
    }
}
