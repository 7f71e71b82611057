package dev.aviary.worker.scan;

import dev.aviary.worker.run.Run;
import org.jspecify.annotations.Nullable;

/** A file, part of one, or a block of states: row groups that threads claim one by one. */
interface Piece {
    long estimatedRows();

    /**
     * Null once all are claimed. Any thread may ask.
     *
     * @param memory the caller's, for what the row group decodes
     */
    @Nullable
    RowGroup claim(boolean backwards, Run.Reservation memory);
}
