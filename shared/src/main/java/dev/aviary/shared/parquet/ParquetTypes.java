package dev.aviary.shared.parquet;

import dev.aviary.shared.type.DataType;
import org.jspecify.annotations.Nullable;

/** Which types a file's column can be read as. */
public final class ParquetTypes {
    private ParquetTypes() {}

    /**
     * Whether a column may be declared so. Integers and decimals may be declared narrower than the file has them: the
     * read then fails at a value that does not fit exactly. Times without a zone are taken as UTC.
     */
    public static boolean readableAs(DataType inFile, DataType declared) {
        return switch (inFile.kind()) {
            case NULL -> true;
            case TINYINT, SMALLINT, INTEGER, BIGINT, DECIMAL -> declared.numeric();
            case FLOAT -> declared.floating();
            case VARCHAR, BLOB -> declared.equals(DataType.VARCHAR) || declared.equals(DataType.BLOB);
            case DATE -> declared.equals(DataType.DATE) || timestamp(declared);
            case TIMESTAMP, TIMESTAMPTZ -> timestamp(declared);
            case BOOLEAN, DOUBLE, TIME, INTERVAL, NESTED -> declared.equals(inFile);
        };
    }

    /** The type for a column that two files hold differently, or null if they have none in common. */
    public static @Nullable DataType widen(DataType a, DataType b) {
        if (a.equals(b)) {
            return a;
        }
        // Among the kinds that mix, the later one is the wider.
        DataType narrow = a.kind().compareTo(b.kind()) <= 0 ? a : b;
        DataType wide = narrow.equals(a) ? b : a;
        if (!readableAs(narrow, wide)) {
            return null;
        }
        if (narrow.equals(DataType.NULL)) {
            return wide;
        }
        return switch (wide.kind()) {
            case DECIMAL -> {
                int scale = Math.max(a.scale(), b.scale());
                int digits = Math.max(wholeDigits(a), wholeDigits(b)) + scale;
                yield DataType.decimal(Math.min(digits, DataType.MAX_DECIMAL_DIGITS), scale);
            }
            case FLOAT -> DataType.DOUBLE;
            // Older writers leave text unannotated, so a file that says "text" knows more.
            case BLOB -> DataType.VARCHAR;
            default -> wide;
        };
    }

    private static boolean timestamp(DataType type) {
        return type.equals(DataType.TIMESTAMP) || type.equals(DataType.TIMESTAMPTZ);
    }

    private static int wholeDigits(DataType type) {
        return switch (type.kind()) {
            case TINYINT -> 3;
            case SMALLINT -> 5;
            case INTEGER -> 10;
            case BIGINT -> 19;
            default -> type.precision() - type.scale();
        };
    }
}
