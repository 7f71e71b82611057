package dev.aviary.shared.function.kernel;

import dev.aviary.shared.error.AviaryException;
import dev.aviary.shared.error.ErrorCode;
import dev.aviary.shared.type.DataType;

/** Why a call has no result for a row. */
public enum Failure {
    OVERFLOW,
    DIVISION_BY_ZERO,
    INVALID_ARGUMENT,
    INVALID_CAST;

    /** The error for a call, shown with the row's values. */
    AviaryException toException(String call, DataType type) {
        return switch (this) {
            case OVERFLOW ->
                new AviaryException(ErrorCode.OVERFLOW, "Overflow: " + call + " is out of range for " + type);
            case DIVISION_BY_ZERO -> new AviaryException(ErrorCode.INVALID_ARGUMENT, "Division by zero in " + call);
            case INVALID_ARGUMENT ->
                new AviaryException(ErrorCode.INVALID_ARGUMENT, "An argument is out of range in " + call);
            case INVALID_CAST ->
                new AviaryException(ErrorCode.INVALID_CAST, "Could not convert " + call + " to " + type);
        };
    }
}
