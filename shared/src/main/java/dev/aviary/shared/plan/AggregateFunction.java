package dev.aviary.shared.plan;

import dev.aviary.shared.error.AviaryException;
import dev.aviary.shared.error.ErrorCode;
import dev.aviary.shared.type.DataType;
import java.util.Locale;

/** The aggregates of SQL, and their result types. */
public enum AggregateFunction {
    COUNT,
    SUM,
    AVG,
    MIN,
    MAX;

    /** @throws AviaryException if the aggregate does not take the type */
    public DataType resultType(DataType argument) {
        boolean adds = this == SUM || this == AVG;
        if (adds && !argument.numeric() && !argument.equals(DataType.BOOLEAN) && !argument.equals(DataType.NULL)) {
            throw new AviaryException(
                    ErrorCode.TYPE_MISMATCH, name().toLowerCase(Locale.ROOT) + " takes a number, not " + argument);
        }
        return switch (this) {
            case COUNT -> DataType.BIGINT;
            case MIN, MAX -> argument;
            case AVG -> DataType.DOUBLE;
            case SUM ->
                switch (argument.kind()) {
                    case FLOAT, DOUBLE -> DataType.DOUBLE;
                    case DECIMAL -> DataType.decimal(DataType.MAX_DECIMAL_DIGITS, argument.scale());
                    default -> DataType.BIGINT;
                };
        };
    }
}
