package dev.aviary.shared.error;

/** Why a statement failed. Clients see the SQLSTATE; the fault decides whether the log gets a stack trace. */
public enum ErrorCode {
    SYNTAX_ERROR(Fault.USER, "42601"),
    NOT_FOUND(Fault.USER, "42704"),
    ALREADY_EXISTS(Fault.USER, "42710"),
    TYPE_MISMATCH(Fault.USER, "42804"),
    INVALID_STATEMENT(Fault.USER, "42000"),
    INVALID_ARGUMENT(Fault.USER, "22023"),
    INVALID_CAST(Fault.USER, "22018"),
    OVERFLOW(Fault.USER, "22003"),
    NOT_SUPPORTED(Fault.USER, "0A000"),
    UNAUTHENTICATED(Fault.USER, "28000"),
    CANCELLED(Fault.USER, "57014"),
    LIMIT_EXCEEDED(Fault.RESOURCE, "54000"),
    OUT_OF_MEMORY(Fault.RESOURCE, "53200"),
    /** The catalog refused a commit because what it read has changed. The sender redoes the work. */
    CONFLICT(Fault.RESOURCE, "40001"),
    UNAVAILABLE(Fault.RESOURCE, "57P03"),
    /** A commit was sent and no answer came: it is whole or absent. */
    COMMIT_UNKNOWN(Fault.EXTERNAL, "40003"),
    /** A file is gone, or is no longer the one that the snapshot lists. The reader looks again and reruns. */
    FILE_CHANGED(Fault.EXTERNAL, "58P01"),
    BAD_FILE(Fault.EXTERNAL, "22P04"),
    IO_ERROR(Fault.EXTERNAL, "58030"),
    INTERNAL(Fault.INTERNAL, "XX000");

    /** Who has to act. */
    public enum Fault {
        USER,
        RESOURCE,
        EXTERNAL,
        INTERNAL
    }

    private final Fault fault;
    private final String sqlState;

    ErrorCode(Fault fault, String sqlState) {
        this.fault = fault;
        this.sqlState = sqlState;
    }

    public Fault fault() {
        return fault;
    }

    public String sqlState() {
        return sqlState;
    }
}
