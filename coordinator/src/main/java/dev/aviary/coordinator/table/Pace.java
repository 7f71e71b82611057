package dev.aviary.coordinator.table;

import java.time.Duration;
import java.time.Instant;

/**
 * How long to wait for others' writes.
 *
 * @param stillness how long files must have been left alone for a write to count as finished
 * @param maxHold how long a change may wait for stillness around it. With the next look, it stays under {@code maxAge}
 * @param maxOverwrite how long to wait for an overwrite, which has removed all the old files, to stop adding new ones
 * @param writerPause how long an unfinished file may be left alone before it counts as broken
 * @param minPoll the pause between looks at a small table
 * @param maxPoll the pause between looks at a large one
 * @param maxAge how long ago the folder may have been listed when a query starts
 */
public record Pace(
        Duration stillness,
        Duration maxHold,
        Duration maxOverwrite,
        Duration writerPause,
        Duration minPoll,
        Duration maxPoll,
        Duration maxAge) {

    public static final Pace DEFAULT = new Pace(
            Duration.ofSeconds(1),
            Duration.ofMillis(3500),
            Duration.ofSeconds(30),
            Duration.ofSeconds(10),
            Duration.ofSeconds(1),
            Duration.ofMillis(2500),
            Duration.ofSeconds(5));

    /** An idle table is watched with about one part in this many of a core, as far as {@code maxPoll} allows. */
    private static final int PAUSE_PER_COST = 50;

    private static final long MIN_PAUSE_MILLIS = 10;

    /** The same, with another stillness: for tests whose writers have always finished when they ask. */
    public Pace withStillness(Duration newStillness) {
        return new Pace(newStillness, maxHold, maxOverwrite, writerPause, minPoll, maxPoll, maxAge);
    }

    /** The pause after a look that took {@code cost} and left nothing waiting. */
    Duration idlePause(Duration cost) {
        return Duration.ofNanos(Math.clamp(cost.toNanos() * PAUSE_PER_COST, minPoll.toNanos(), maxPoll.toNanos()));
    }

    /** The pause while changes wait for stillness. */
    Duration busyPause() {
        return Duration.ofMillis(Math.max(MIN_PAUSE_MILLIS, stillness.toMillis() / 2));
    }

    /** Whether at least {@code time} lies between the two. */
    static boolean passed(Duration time, Instant since, Instant now) {
        return !since.plus(time).isAfter(now);
    }
}
