package dev.aviary.shared.catalog;

import org.jspecify.annotations.Nullable;

/**
 * The folder or file behind an external table.
 *
 * @param waitForSuccess take in changed files only once Spark's {@code _SUCCESS} marker vouches for them
 * @param problem why the last listing failed, which is then the error of every query on the table
 * @param markedAtNanos the change time of the newest marker in the last committed listing, so that after a restart a
 *     marker that has vouched already is not taken to vouch for a later removal
 */
public record ExternalSource(
        String location, boolean waitForSuccess, @Nullable String problem, long markedAtNanos) {
    /** A source that has shown no marker yet. */
    public ExternalSource(String location, boolean waitForSuccess, @Nullable String problem) {
        this(location, waitForSuccess, problem, 0);
    }

    public ExternalSource withMarkedAt(long nanos) {
        return new ExternalSource(location, waitForSuccess, problem, nanos);
    }

    public ExternalSource withProblem(@Nullable String newProblem) {
        return new ExternalSource(location, waitForSuccess, newProblem, markedAtNanos);
    }
}
