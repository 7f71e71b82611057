package dev.aviary.shared.function.cast;

import dev.aviary.shared.function.kernel.Failure;
import dev.aviary.shared.function.kernel.Kernel;
import dev.aviary.shared.function.kernel.RowKernel;
import dev.aviary.shared.function.kernel.Slice;
import dev.aviary.shared.type.DataType;
import dev.aviary.shared.type.Integers;
import dev.aviary.shared.type.ValueText;
import java.time.ZoneId;

/** Casts from and to text. Plain integers, the common case, make no objects; the rest goes through {@link ValueText}. */
final class TextCasts {
    private static final int LONGEST_INTEGER = 20;
    private static final long NOT_PLAIN = Long.MIN_VALUE;

    private TextCasts() {}

    static Kernel fromText(DataType target, ZoneId zone) {
        if (!target.integral()) {
            return RowKernel.values(
                    Failure.INVALID_CAST, row -> ValueText.tryParse(row.text(0).toString(), target, zone));
        }
        return RowKernel.longs(row -> {
            long plain = plainInteger(row.text(0));
            if (plain != NOT_PLAIN && Integers.fits(plain, target)) {
                return plain;
            }
            if (ValueText.tryParse(row.text(0).toString(), target, zone) instanceof Long value) {
                return value;
            }
            row.fail(Failure.INVALID_CAST);
            return 0;
        });
    }

    static Kernel toText(DataType source, ZoneId zone) {
        if (!source.integral()) {
            return RowKernel.values(Failure.INVALID_CAST, row -> ValueText.format(row.value(0), source, zone));
        }
        byte[] digits = new byte[LONGEST_INTEGER];
        return RowKernel.text((row, text) -> {
            long rest = row.integer(0);
            int start = digits.length;
            do {
                digits[--start] = (byte) ('0' + Math.abs(rest % 10));
                rest /= 10;
            } while (rest != 0);
            if (row.integer(0) < 0) {
                digits[--start] = '-';
            }
            text.append(digits, start, digits.length);
        });
    }

    /** Reads an optional minus and up to 18 digits, which cannot overflow. */
    private static long plainInteger(Slice text) {
        boolean negative = text.length() > 0 && text.bytes()[text.start()] == '-';
        int first = text.start() + (negative ? 1 : 0);
        if (first == text.end() || text.end() - first > DataType.MAX_LONG_DECIMAL_DIGITS) {
            return NOT_PLAIN;
        }
        long value = 0;
        for (int at = first; at < text.end(); at++) {
            int digit = text.bytes()[at] - '0';
            if (digit < 0 || digit > 9) {
                return NOT_PLAIN;
            }
            value = value * 10 + digit;
        }
        return negative ? -value : value;
    }
}
