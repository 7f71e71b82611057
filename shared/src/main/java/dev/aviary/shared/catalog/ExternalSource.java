package dev.aviary.shared.catalog;

import org.jspecify.annotations.Nullable;

/**
 * The folder or file behind an external table.
 *
 * @param waitForSuccess take in changed files only once Spark's {@code _SUCCESS} marker vouches for them
 * @param problem why the last listing failed, which is then the error of every query on the table
 */
public record ExternalSource(
        String location, boolean waitForSuccess, @Nullable String problem) {
    public ExternalSource withProblem(@Nullable String newProblem) {
        return new ExternalSource(location, waitForSuccess, newProblem);
    }
}
