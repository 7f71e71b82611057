package dev.aviary.shared.function.kernel;

import dev.aviary.shared.column.Batch;
import dev.aviary.shared.column.Column;

/** A compiled expression. One thread uses it, and each result is valid until the next. */
public interface Node {
    /**
     * Gives a column with the batch's rows, of which at least one is wanted. A row that is not wanted raises no error,
     * and holds anything, as a row under a NULL does.
     */
    Column evaluate(Batch batch, Mask wanted);
}
