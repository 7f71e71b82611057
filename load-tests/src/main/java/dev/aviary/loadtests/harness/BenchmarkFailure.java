package dev.aviary.loadtests.harness;

/** A run that cannot go on, or whose figures would mean nothing: a failed statement, or answers that differ. */
public final class BenchmarkFailure extends RuntimeException {
    public BenchmarkFailure(String message) {
        super(message);
    }

    public BenchmarkFailure(String message, Exception cause) {
        super(message + ": " + cause.getMessage(), cause);
    }
}
