package dev.aviary.coordinator.plan;

import dev.aviary.shared.plan.Plan;

/** Decides where each block of a query gets its rows or states. */
public interface Router {
    /** A plan that gives rows of the block's states, from views or from the table. */
    Plan statesOf(AggregateBlock block);

    /** A plan that gives the block's rows. */
    Plan rowsOf(TableBlock block);
}
