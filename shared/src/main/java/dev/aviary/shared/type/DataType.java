package dev.aviary.shared.type;

import dev.aviary.shared.error.AviaryException;
import dev.aviary.shared.error.ErrorCode;

/**
 * A SQL type. Precision and scale are zero except for decimals.
 *
 * <p>A single value of a type is held as {@code null} or as: {@link Boolean}; {@link Long} for integers, dates (days
 * since 1970), times and timestamps (microseconds); {@link Double} for floats and doubles; {@link BigDecimal} with the
 * type's scale; {@link String}; {@link Blob}; {@link Interval}.
 */
public record DataType(Kind kind, int precision, int scale) {
    public static final int MAX_DECIMAL_DIGITS = 38;
    public static final int MAX_LONG_DECIMAL_DIGITS = 18;

    public static final DataType NULL = of(Kind.NULL);
    public static final DataType BOOLEAN = of(Kind.BOOLEAN);
    public static final DataType TINYINT = of(Kind.TINYINT);
    public static final DataType SMALLINT = of(Kind.SMALLINT);
    public static final DataType INTEGER = of(Kind.INTEGER);
    public static final DataType BIGINT = of(Kind.BIGINT);
    public static final DataType FLOAT = of(Kind.FLOAT);
    public static final DataType DOUBLE = of(Kind.DOUBLE);
    public static final DataType VARCHAR = of(Kind.VARCHAR);
    public static final DataType BLOB = of(Kind.BLOB);
    public static final DataType DATE = of(Kind.DATE);
    public static final DataType TIME = of(Kind.TIME);
    public static final DataType TIMESTAMP = of(Kind.TIMESTAMP);
    public static final DataType TIMESTAMPTZ = of(Kind.TIMESTAMPTZ);
    public static final DataType INTERVAL = of(Kind.INTERVAL);
    public static final DataType NESTED = of(Kind.NESTED);

    public enum Kind {
        /** The type of a bare NULL, until its use gives it another. */
        NULL,
        BOOLEAN,
        TINYINT,
        SMALLINT,
        INTEGER,
        BIGINT,
        DECIMAL,
        FLOAT,
        DOUBLE,
        VARCHAR,
        BLOB,
        DATE,
        TIME,
        TIMESTAMP,
        TIMESTAMPTZ,
        INTERVAL,
        /** A list, struct or map in a Parquet file. A table may have one, but a query cannot read it. */
        NESTED
    }

    public static DataType of(Kind kind) {
        return new DataType(kind, 0, 0);
    }

    public static DataType decimal(int precision, int scale) {
        if (precision < 1 || precision > MAX_DECIMAL_DIGITS || scale < 0 || scale > precision) {
            throw new AviaryException(
                    ErrorCode.INVALID_ARGUMENT,
                    "DECIMAL(%d,%d) is not a type: the precision is 1 to %d, and the scale 0 to the precision"
                            .formatted(precision, scale, MAX_DECIMAL_DIGITS));
        }
        return new DataType(Kind.DECIMAL, precision, scale);
    }

    public Lane lane() {
        return switch (kind) {
            case FLOAT, DOUBLE -> Lane.DOUBLE;
            case VARCHAR, BLOB, NESTED -> Lane.BYTES;
            case INTERVAL -> Lane.WIDE;
            case DECIMAL -> precision > MAX_LONG_DECIMAL_DIGITS ? Lane.WIDE : Lane.LONG;
            case NULL, BOOLEAN, TINYINT, SMALLINT, INTEGER, BIGINT, DATE, TIME, TIMESTAMP, TIMESTAMPTZ -> Lane.LONG;
        };
    }

    public boolean integral() {
        return kind == Kind.TINYINT || kind == Kind.SMALLINT || kind == Kind.INTEGER || kind == Kind.BIGINT;
    }

    public boolean floating() {
        return kind == Kind.FLOAT || kind == Kind.DOUBLE;
    }

    public boolean numeric() {
        return integral() || floating() || kind == Kind.DECIMAL;
    }

    /** The type as SQL spells it. */
    @Override
    public String toString() {
        return switch (kind) {
            case DECIMAL -> "DECIMAL(" + precision + "," + scale + ")";
            case TIMESTAMPTZ -> "TIMESTAMP WITH TIME ZONE";
            default -> kind.name();
        };
    }
}
