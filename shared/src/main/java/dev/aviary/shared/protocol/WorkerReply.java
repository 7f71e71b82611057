package dev.aviary.shared.protocol;

import dev.aviary.shared.catalog.DataFile;
import dev.aviary.shared.error.AviaryException;
import dev.aviary.shared.error.ErrorCode;

/** What a worker answers. */
public sealed interface WorkerReply extends Message {
    record Located(String node) implements WorkerReply {}

    record Started() implements WorkerReply {}

    /** The states lie in the file at {@code path}, which is not durable until it is sealed. */
    record Refreshed(String path, int firstRowGroup, int rowGroups, long rows) implements WorkerReply {}

    record Sealed(DataFile file) implements WorkerReply {}

    record Failed(ErrorCode code, String message) implements WorkerReply {}

    /** This reply as the kind that the request calls for, or else the worker's failure. */
    default <R extends WorkerReply> R expect(Class<R> kind) {
        if (this instanceof Failed failed) {
            throw new AviaryException(failed.code(), failed.message());
        }
        return kind.cast(this);
    }
}
