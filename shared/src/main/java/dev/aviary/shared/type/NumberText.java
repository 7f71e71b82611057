package dev.aviary.shared.type;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Numbers from and to text. */
final class NumberText {
    /** Parsing is quadratic in the digits, and no number needs this many. */
    private static final int LONGEST_NUMBER = 2_000;

    private static final int LONG_DIGITS = 19;
    private static final Pattern DIGIT_SEPARATOR = Pattern.compile("(?<=\\d)_(?=\\d)");
    private static final Pattern NUMBER = Pattern.compile("[+-]?(\\d++\\.?\\d*+|\\.\\d++)([eE][+-]?\\d++)?");
    private static final Pattern OTHER_RADIX = Pattern.compile("0[xX]\\p{XDigit}+|0[bB][01]+");

    private NumberText() {}

    static @Nullable Long parseInteger(String text, DataType type) {
        long value;
        if (OTHER_RADIX.matcher(text).matches()) {
            value = Long.parseLong(text.substring(2), Character.toLowerCase(text.charAt(1)) == 'x' ? 16 : 2);
        } else {
            BigDecimal rounded = parseDecimal(text, LONG_DIGITS, 0);
            if (rounded == null) {
                return null;
            }
            value = rounded.longValueExact();
        }
        return Integers.fits(value, type) ? value : null;
    }

    static @Nullable BigDecimal parseDecimal(String text, int precision, int scale) {
        String number = plainNumber(text);
        if (number == null) {
            return null;
        }
        BigDecimal exact = new BigDecimal(number);
        // Decided from the exponent, since rescaling 1e999999999 would spell it out.
        long wholeDigits = (long) exact.precision() - exact.scale();
        if (exact.signum() == 0 || wholeDigits < -scale) {
            return BigDecimal.valueOf(0, scale);
        }
        if (wholeDigits > precision - scale) {
            return null;
        }
        BigDecimal rounded = exact.setScale(scale, RoundingMode.HALF_UP);
        return rounded.precision() <= precision ? rounded : null;
    }

    static @Nullable Double parseFloating(String text, DataType type) {
        String number = plainNumber(text);
        if (number != null) {
            return type.kind() == DataType.Kind.FLOAT ? (double) Float.parseFloat(number) : Double.parseDouble(number);
        }
        return switch (text.toLowerCase(Locale.ROOT)) {
            case "inf", "+inf", "infinity", "+infinity" -> Double.POSITIVE_INFINITY;
            case "-inf", "-infinity" -> Double.NEGATIVE_INFINITY;
            case "nan", "+nan", "-nan" -> Double.NaN;
            default -> null;
        };
    }

    /** A type with no whole digits is written without the zero before the point. */
    static String formatDecimal(BigDecimal value, DataType type) {
        String text = value.toPlainString();
        return type.precision() == type.scale() ? text.replace("0.", ".") : text;
    }

    /** The shortest digits that read back as the value, with an exponent outside 0.0001 to 1e16. */
    static String formatFloating(double value, DataType type) {
        if (!Double.isFinite(value)) {
            return Double.isNaN(value) ? "nan" : value > 0 ? "inf" : "-inf";
        }
        String shortest = type.kind() == DataType.Kind.FLOAT ? Float.toString((float) value) : Double.toString(value);
        if (shortest.indexOf('E') < 0) {
            return shortest;
        }
        BigDecimal digits = new BigDecimal(shortest).stripTrailingZeros();
        int exponent = digits.precision() - digits.scale() - 1;
        if (exponent >= -4 && exponent < 16) {
            return digits.setScale(Math.max(1, digits.scale()), RoundingMode.UNNECESSARY)
                    .toPlainString();
        }
        return String.format(
                Locale.ROOT, "%se%+03d", digits.movePointLeft(exponent).toPlainString(), exponent);
    }

    private static @Nullable String plainNumber(String text) {
        String number =
                text.indexOf('_') < 0 ? text : DIGIT_SEPARATOR.matcher(text).replaceAll("");
        return number.length() <= LONGEST_NUMBER && NUMBER.matcher(number).matches() ? number : null;
    }
}
