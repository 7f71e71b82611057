package dev.aviary.shared.type;

/** The ranges of the integer types. */
public final class Integers {
    private Integers() {}

    public static long max(DataType type) {
        return switch (type.kind()) {
            case TINYINT -> Byte.MAX_VALUE;
            case SMALLINT -> Short.MAX_VALUE;
            case INTEGER -> Integer.MAX_VALUE;
            default -> Long.MAX_VALUE;
        };
    }

    public static long min(DataType type) {
        return -max(type) - 1;
    }

    public static boolean fits(long value, DataType type) {
        return value >= min(type) && value <= max(type);
    }
}
