package dev.aviary.shared.error;

import java.util.Objects;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/** A failure with a code, and a message that a user can act on. */
public final class AviaryException extends RuntimeException {
    private final ErrorCode code;

    public AviaryException(ErrorCode code, String message) {
        this(code, message, null);
    }

    public AviaryException(ErrorCode code, String message, @Nullable Throwable cause) {
        super(message, cause);
        this.code = code;
    }

    /** Unwraps what futures wrap. Anything that Aviary did not foresee is an internal error. */
    public static AviaryException from(Throwable failure) {
        return switch (failure) {
            case AviaryException known -> known;
            case CompletionException wrapper when wrapper.getCause() != null -> from(wrapper.getCause());
            case ExecutionException wrapper when wrapper.getCause() != null -> from(wrapper.getCause());
            case InterruptedException _ -> new AviaryException(ErrorCode.CANCELLED, "The statement was cancelled");
            case TimeoutException _ ->
                new AviaryException(ErrorCode.UNAVAILABLE, "The cluster did not answer in time", failure);
            case OutOfMemoryError _ ->
                new AviaryException(ErrorCode.OUT_OF_MEMORY, "The server ran out of memory; raise --memory", failure);
            default -> new AviaryException(ErrorCode.INTERNAL, "Internal error: " + failure, failure);
        };
    }

    /** Waits for a result, and raises its failure as it was thrown. */
    public static <T extends @Nullable Object> T await(CompletionStage<T> result) {
        try {
            return result.toCompletableFuture().get();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw from(e);
        } catch (ExecutionException e) {
            throw from(e);
        }
    }

    public ErrorCode code() {
        return code;
    }

    @Override
    public String getMessage() {
        return Objects.requireNonNull(super.getMessage());
    }
}
