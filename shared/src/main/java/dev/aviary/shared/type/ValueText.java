package dev.aviary.shared.type;

import dev.aviary.shared.error.AviaryException;
import dev.aviary.shared.error.ErrorCode;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.util.HexFormat;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The text form of single values: what a cast to VARCHAR gives, and what a cast from it accepts. */
public final class ValueText {
    private static final int LONGEST_QUOTED_TEXT = 200;

    private ValueText() {}

    /** Reads a value, held as {@link DataType} describes. The zone applies to a TIMESTAMPTZ that names none. */
    public static Object parse(String text, DataType type, ZoneId zone) {
        Object value = tryParse(text, type, zone);
        if (value == null) {
            throw new AviaryException(ErrorCode.INVALID_CAST, "Could not convert " + quote(text) + " to " + type);
        }
        return value;
    }

    /** As {@link #parse}, but gives null for text that is no value of the type. */
    public static @Nullable Object tryParse(String text, DataType type, ZoneId zone) {
        try {
            return switch (type.kind()) {
                case VARCHAR -> text;
                case BOOLEAN -> parseBoolean(text);
                case TINYINT, SMALLINT, INTEGER, BIGINT -> NumberText.parseInteger(text.trim(), type);
                case DECIMAL -> NumberText.parseDecimal(text.trim(), type.precision(), type.scale());
                case FLOAT, DOUBLE -> NumberText.parseFloating(text.trim(), type);
                case BLOB -> parseBlob(text);
                case DATE -> TimeText.parseDate(text.trim());
                case TIME -> TimeText.parseTime(text.trim());
                case TIMESTAMP -> TimeText.parseTimestamp(text.trim(), null);
                case TIMESTAMPTZ -> TimeText.parseTimestamp(text.trim(), zone);
                case INTERVAL -> IntervalText.parse(text.trim());
                case NULL, NESTED -> null;
            };
        } catch (ArithmeticException | DateTimeException | NumberFormatException outOfRange) {
            return null;
        }
    }

    /** Writes a value. A TIMESTAMPTZ is shown as the zone's clocks show it. */
    public static String format(Object value, DataType type, ZoneId zone) {
        return switch (type.kind()) {
            case DECIMAL -> NumberText.formatDecimal((BigDecimal) value, type);
            case FLOAT, DOUBLE -> NumberText.formatFloating((Double) value, type);
            case BLOB -> formatBlob((Blob) value);
            case DATE -> TimeText.formatDate((Long) value);
            case TIME -> TimeText.formatClock((Long) value);
            case TIMESTAMP -> TimeText.formatTimestamp((Long) value);
            case TIMESTAMPTZ -> TimeText.formatTimestamp((Long) value, zone);
            case INTERVAL -> IntervalText.format((Interval) value);
            case NULL, BOOLEAN, TINYINT, SMALLINT, INTEGER, BIGINT, VARCHAR, NESTED -> value.toString();
        };
    }

    /** Text in quotes for an error message, cut short if it is long. */
    public static String quote(String text) {
        return "'" + (text.length() > LONGEST_QUOTED_TEXT ? text.substring(0, LONGEST_QUOTED_TEXT) + "..." : text)
                + "'";
    }

    private static @Nullable Boolean parseBoolean(String text) {
        return switch (text.toLowerCase(Locale.ROOT)) {
            case "true", "t", "yes", "y", "1" -> true;
            case "false", "f", "no", "n", "0" -> false;
            default -> null;
        };
    }

    /** A blob is ASCII, with {@code \xHH} for any other byte. */
    private static @Nullable Blob parseBlob(String text) {
        byte[] bytes = new byte[text.length()];
        int length = 0;
        int at = 0;
        while (at < text.length()) {
            char next = text.charAt(at);
            if (text.startsWith("\\x", at) && at + 4 <= text.length()) {
                bytes[length++] = (byte) HexFormat.fromHexDigits(text, at + 2, at + 4);
                at += 4;
            } else if (next != '\\' && next < 0x80) {
                bytes[length++] = (byte) next;
                at++;
            } else {
                return null;
            }
        }
        return Blob.of(bytes, 0, length);
    }

    private static String formatBlob(Blob blob) {
        StringBuilder text = new StringBuilder();
        for (byte next : blob.bytes()) {
            if (next >= ' ' && next <= '~' && next != '\\' && next != '\'' && next != '"') {
                text.append((char) next);
            } else {
                text.append("\\x").append(HexFormat.of().withUpperCase().toHexDigits(next));
            }
        }
        return text.toString();
    }
}
