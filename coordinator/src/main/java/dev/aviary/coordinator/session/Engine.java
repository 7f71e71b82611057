package dev.aviary.coordinator.session;

import dev.aviary.shared.column.BatchStream;

/** Runs SQL for sessions. Calls block, an interrupt cancels them, and they fail with an {@code AviaryException}. */
public interface Engine {
    /** Resolves names and types, and runs nothing. */
    Signature prepare(String sql, Scope scope);

    /**
     * Finishes a write, or checks a read and leaves it to be fetched. A script runs in order as far as its first error,
     * and has the outcome of its last statement.
     *
     * @param parameters of any types, which are cast. An INSERT takes any number of rows, and writes all or none
     */
    Outcome execute(String sql, Rows parameters, Session session);

    /** Starts a read on the newest snapshot. It fails if its columns are no longer those that were promised. */
    BatchStream read(Outcome.Read read, Scope scope);

    Directory directory();
}
