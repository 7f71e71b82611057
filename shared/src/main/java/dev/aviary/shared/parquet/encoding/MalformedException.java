package dev.aviary.shared.parquet.encoding;

/** Bytes that break the format. The message is a clause, to which a caller adds the file and the column. */
public final class MalformedException extends RuntimeException {
    public MalformedException(String problem) {
        super(problem);
    }

    public MalformedException(String problem, Throwable cause) {
        super(problem, cause);
    }

    public static void check(boolean condition, String problem) {
        if (!condition) {
            throw new MalformedException(problem);
        }
    }
}
