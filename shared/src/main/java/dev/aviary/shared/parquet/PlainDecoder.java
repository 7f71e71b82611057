package dev.aviary.shared.parquet;

import static dev.aviary.shared.parquet.encoding.LittleEndian.getInt;
import static dev.aviary.shared.parquet.encoding.LittleEndian.getLong;
import static dev.aviary.shared.parquet.encoding.LittleEndian.putLong;
import static dev.aviary.shared.parquet.encoding.MalformedException.check;

import dev.aviary.shared.parquet.ParquetColumn.Layout;
import dev.aviary.shared.parquet.ParquetColumn.Storage;
import dev.aviary.shared.parquet.encoding.ByteCursor;
import dev.aviary.shared.type.Lane;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.UUID;

/** Decodes values in the PLAIN encoding into the lane of their column's type. Booleans come as one byte each. */
final class PlainDecoder {
    static final long MICROS_PER_DAY = 86_400_000_000L;

    private static final long JULIAN_DAY_OF_1970 = 2_440_588;
    private static final int UUID_TEXT_BYTES = 36;
    private static final int SHORT_STRING_BYTES = 16;
    private static final int MAX_DECIMAL_BYTES = 64;

    private PlainDecoder() {}

    static void decode(ByteCursor source, int count, Storage storage, Values into) {
        int width = storage.valueBytes();
        long leastBytes = (long) count * (width == Storage.VARIABLE ? 4 : width);
        check(leastBytes <= source.remaining(), "a page ends before its values do");
        int first = into.extend(count);
        if (storage.layout() == Layout.BIG_ENDIAN_DECIMAL) {
            decimals(source, storage, into, first);
        } else if (width == Storage.VARIABLE) {
            strings(source, into, first);
        } else {
            fixed(source.bytes(), source.take(leastBytes), storage, into, first);
        }
    }

    private static void fixed(byte[] page, int start, Storage storage, Values into, int first) {
        int width = storage.valueBytes();
        long[] words = into.words();
        int end = into.count();
        switch (storage.layout()) {
            case BOOLEAN -> {
                for (int i = first; i < end; i++) {
                    words[i] = page[start + i - first];
                }
            }
            case SIGNED -> integers(page, start, width, words, first, end);
            case UNSIGNED -> unsigned(page, start, width, words, first, end);
            case MILLISECONDS -> {
                integers(page, start, width, words, first, end);
                for (int i = first; i < end; i++) {
                    check(words[i] * 1000 / 1000 == words[i], "a timestamp is out of range");
                    words[i] *= 1000;
                }
            }
            case NANOSECONDS -> {
                integers(page, start, width, words, first, end);
                for (int i = first; i < end; i++) {
                    // Halves round away from zero, as in DuckDB's cast.
                    words[i] = words[i] / 1000 + words[i] % 1000 / 500;
                }
            }
            case JULIAN_TIMESTAMP -> {
                // The sum may wrap: that undoes the wrap with which Spark writes the farthest timestamps.
                for (int i = first, at = start; i < end; i++, at += width) {
                    words[i] = (getInt(page, at + 8) - JULIAN_DAY_OF_1970) * MICROS_PER_DAY + getLong(page, at) / 1000;
                }
            }
            case FLOATING -> floating(page, start, width, words, first, end);
            case INTERVAL -> {
                for (int i = first, at = start; i < end; i++, at += width) {
                    words[2 * i] =
                            width == 16 ? getLong(page, at + 8) : 1000 * Integer.toUnsignedLong(getInt(page, at + 8));
                    words[2 * i + 1] = Long.rotateLeft(getLong(page, at), 32);
                }
            }
            case BYTES -> {
                into.bytes().write(page, start, (end - first) * width);
                evenOffsets(into, first, width);
            }
            case UUID -> uuids(page, start, into, first);
            case BIG_ENDIAN_DECIMAL, NESTED -> throw new IllegalArgumentException(storage.toString());
        }
    }

    private static void integers(byte[] page, int start, int width, long[] words, int first, int end) {
        if (width == 8) {
            ByteBuffer.wrap(page, start, 8 * (end - first))
                    .order(ByteOrder.LITTLE_ENDIAN)
                    .asLongBuffer()
                    .get(words, first, end - first);
        } else {
            for (int i = 0; i < end - first; i++) {
                words[first + i] = getInt(page, start + 4 * i);
            }
        }
    }

    private static void unsigned(byte[] page, int start, int width, long[] words, int first, int end) {
        for (int i = first, at = start; i < end; i++, at += width) {
            if (width == 8) {
                words[2 * i] = getLong(page, at);
                words[2 * i + 1] = 0;
            } else {
                words[i] = Integer.toUnsignedLong(getInt(page, at));
            }
        }
    }

    private static void floating(byte[] page, int start, int width, long[] words, int first, int end) {
        if (width == 8) {
            integers(page, start, width, words, first, end);
            return;
        }
        for (int i = first, at = start; i < end; i++, at += width) {
            int bits = getInt(page, at);
            words[i] = Double.doubleToRawLongBits(
                    width == 4 ? Float.intBitsToFloat(bits) : Float.float16ToFloat((short) bits));
        }
    }

    private static void decimals(ByteCursor source, Storage storage, Values into, int first) {
        byte[] page = source.bytes();
        long[] words = into.words();
        Lane lane = into.type().lane();
        for (int i = first; i < into.count(); i++) {
            int length = storage.valueBytes() == Storage.VARIABLE ? source.readInt() : storage.valueBytes();
            int at = source.take(length);
            check(length > 0 && length <= MAX_DECIMAL_BYTES, "a decimal has an impossible length");
            if (lane == Lane.DOUBLE) {
                BigDecimal value = new BigDecimal(new BigInteger(page, at, length), storage.scale());
                words[i] = Double.doubleToRawLongBits(value.doubleValue());
                continue;
            }
            // Bytes beyond sixteen can only repeat the sign.
            for (; length > 16; length--, at++) {
                check(page[at] == page[at + 1] >> 7, "a decimal has more digits than its type");
            }
            long leading = Long.reverseBytes(getLong(page, at));
            long low = length <= 8 ? leading >> (64 - 8 * length) : Long.reverseBytes(getLong(page, at + length - 8));
            long high = length <= 8 ? leading >> 63 : leading >> (128 - 8 * length);
            if (lane == Lane.WIDE) {
                words[2 * i] = low;
                words[2 * i + 1] = high;
            } else {
                check(high == low >> 63, "a decimal has more digits than its type");
                words[i] = low;
            }
        }
    }

    private static void strings(ByteCursor source, Values into, int first) {
        int end = into.count();
        int spare = source.remaining() - 4 * (end - first);
        int to = into.bytes().extend(spare);
        int limit = to + spare;
        byte[] page = source.bytes();
        byte[] bytes = into.bytes().bytes();
        int[] offsets = into.offsets();
        int from = source.position();
        for (int i = first; i < end; i++) {
            int length = getInt(page, from);
            check(Integer.compareUnsigned(length, limit - to) <= 0, "a string is longer than its page");
            if (length <= SHORT_STRING_BYTES) {
                // Two words, whatever the length, beat a call. The next string overwrites the excess.
                putLong(bytes, to, getLong(page, from + 4));
                putLong(bytes, to + 8, getLong(page, from + 12));
            } else {
                System.arraycopy(page, from + 4, bytes, to, length);
            }
            from += 4 + length;
            to += length;
            offsets[i + 1] = to;
        }
        into.bytes().truncate(to);
    }

    private static void uuids(byte[] page, int start, Values into, int first) {
        for (int i = first, at = start; i < into.count(); i++, at += 16) {
            UUID uuid = new UUID(Long.reverseBytes(getLong(page, at)), Long.reverseBytes(getLong(page, at + 8)));
            into.bytes().write(uuid.toString().getBytes(StandardCharsets.US_ASCII), 0, UUID_TEXT_BYTES);
        }
        evenOffsets(into, first, UUID_TEXT_BYTES);
    }

    private static void evenOffsets(Values into, int first, int width) {
        int[] offsets = into.offsets();
        for (int i = first; i < into.count(); i++) {
            offsets[i + 1] = offsets[i] + width;
        }
    }
}
