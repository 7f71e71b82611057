package dev.aviary.node.shell;

import java.time.Duration;
import java.util.Locale;
import java.util.function.Supplier;

/** A line on the terminal that shows that long work goes on. It appears after a moment, and leaves no trace. */
public final class Progress implements AutoCloseable {
    private static final Duration DELAY = Duration.ofMillis(500);
    private static final Duration TICK = Duration.ofMillis(100);
    private static final String SPINNER = "|/-\\";
    private static final String CLEAR_LINE = "\r\033[K";

    private final Screen screen;
    private final Supplier<String> activity;
    private final long startNanos = System.nanoTime();
    private boolean shown;
    private boolean closed;

    private Progress(Screen screen, Supplier<String> activity) {
        this.screen = screen;
        this.activity = activity;
    }

    /** @param activity asked for the line's text on another thread */
    public static Progress show(Screen screen, Supplier<String> activity) {
        Progress progress = new Progress(screen, activity);
        if (screen.terminal()) {
            // A platform thread, since a node in this process may keep every virtual one waiting.
            Thread.ofPlatform().name("progress").daemon().start(progress::tick);
        }
        return progress;
    }

    public Duration elapsed() {
        return Duration.ofNanos(System.nanoTime() - startNanos);
    }

    /** Takes the line away. The clock goes on. */
    @Override
    public synchronized void close() {
        if (shown && !closed) {
            screen.messages().print(CLEAR_LINE);
        }
        closed = true;
    }

    private void tick() {
        try {
            Thread.sleep(DELAY);
            for (int frame = 0; draw(frame); frame++) {
                Thread.sleep(TICK);
            }
        } catch (InterruptedException _) {
            close();
        }
    }

    private synchronized boolean draw(int frame) {
        if (!closed) {
            shown = true;
            screen.messages()
                    .print(String.format(
                            Locale.ROOT,
                            "%s%c %s, %.1f s",
                            CLEAR_LINE,
                            SPINNER.charAt(frame % SPINNER.length()),
                            activity.get(),
                            elapsed().toMillis() / 1000.0));
        }
        return !closed;
    }
}
