package dev.aviary.shared.parquet.encoding;

import static dev.aviary.shared.parquet.encoding.LittleEndian.getInt;
import static dev.aviary.shared.parquet.encoding.LittleEndian.getLong;
import static dev.aviary.shared.parquet.encoding.LittleEndian.putLong;
import static dev.aviary.shared.parquet.encoding.MalformedException.check;

import java.util.stream.IntStream;

/**
 * Decompresses Snappy that is made of very short elements, about twice as fast as the native library does.
 *
 * <p>A page of plain 64-bit numbers compresses to two elements for each value: a literal with the few bytes that are
 * new, and a copy of the rest from some earlier value. Short strings do much the same. Decompressing such a page costs
 * far more than all the rest of reading it. The library takes one element at a time and moves 32 bytes for each; these
 * loops take the pair from one load and move words. Whatever they do not expect goes to {@link #element()}.
 *
 * <pre>
 * tag        then                  meaning
 * llllll00   l + 1 bytes           literal; from 60 on, l - 59 bytes hold the length
 * ooolll01   8 more bits of o      copy l + 4 bytes from o bytes back
 * llllll10   16 bits of o          copy l + 1 bytes from o bytes back
 * llllll11   32 bits of o          the same
 * </pre>
 *
 * Damage can make the loops write into the sink's slack, or fail a bounds check, and does no other harm.
 */
final class ShortSnappy {
    private static final String DAMAGED = "a page is not valid SNAPPY";
    private static final int LONGEST_PAIR_BYTES = 16;
    private static final int LONGEST_FAST_COPY = 16;

    /**
     * By tag: a copy's length in the lowest byte, and above it the tag's own part of the offset. What the loops cannot
     * do gets a negative offset, so that one comparison with the length rules out both that and overlap.
     */
    private static final int[] COPIES = IntStream.range(0, 256)
            .map(tag -> switch (tag & 3) {
                case 1 -> tag >> 5 << 16 | (tag >> 2 & 7) + 4;
                case 2 -> tag >> 2 < LONGEST_FAST_COPY ? (tag >> 2) + 1 : Integer.MIN_VALUE;
                default -> Integer.MIN_VALUE;
            })
            .toArray();

    private final byte[] in;
    private final int inEnd;
    private final byte[] out;
    private final int outStart;
    private final int outEnd;
    private int from;
    private int to;

    private ShortSnappy(ByteCursor source, int size, ByteSink into) {
        check(source.readVarint() == size, DAMAGED);
        in = source.bytes();
        from = source.position();
        inEnd = from + source.remaining();
        outStart = into.extend(size);
        out = into.bytes();
        to = outStart;
        outEnd = to + size;
    }

    /** Appends {@code size} bytes, which are either 64-bit numbers or short strings. */
    static void decompress(ByteCursor source, int size, boolean numbers, ByteSink into) {
        new ShortSnappy(source, size, into).run(numbers);
    }

    private void run(boolean numbers) {
        while (from < inEnd) {
            if (numbers) {
                numberPairs();
            } else {
                stringPairs();
            }
            if (!(numbers && ascendingNumbers())) {
                element();
            }
        }
        check(from == inEnd && to == outEnd, DAMAGED);
    }

    /** Nearly every copy follows a literal here, so a branch on that is free. */
    private void numberPairs() {
        byte[] source = in;
        byte[] target = out;
        int at = from;
        int next = to;
        for (int end = inEnd - LONGEST_PAIR_BYTES; at < end; ) {
            long word = getLong(source, at);
            if ((word & 0b11110011) == 0) {
                int literal = ((int) word >> 2 & 3) + 1;
                putLong(target, next, word >>> 8);
                next += literal;
                at += 1 + literal;
                word >>>= (((int) word & 0b1100) << 1) + 16;
            } else if ((word & 0b11100011) == 0) {
                int literal = ((int) word >> 2 & 7) + 1;
                putLong(target, next, getLong(source, at + 1));
                next += literal;
                at += 1 + literal;
                word = getLong(source, at);
            }
            int kind = (int) word & 3;
            int copy = COPIES[(int) word & 0xFF];
            int length = copy & 0xFF;
            int offset = offset(copy, kind, (int) word >> 8);
            if (offset < length) {
                break;
            }
            putLong(target, next, getLong(target, next - offset));
            if (length > 8) {
                putLong(target, next + 8, getLong(target, next + 8 - offset));
            }
            next += length;
            at += 1 + kind;
            if (offset == 8) {
                break;
            }
        }
        from = at;
        to = next;
    }

    /** Here a copy is as likely to follow another copy, so the literal is made empty instead of branched around. */
    private void stringPairs() {
        byte[] source = in;
        byte[] target = out;
        int at = from;
        int next = to;
        for (int end = inEnd - LONGEST_PAIR_BYTES; at < end; ) {
            long word = getLong(source, at);
            int allOnesIfLiteral = (((int) word & 3) - 1) >> 31;
            int skipped = (((int) word >> 2 & 63) + 2) & allOnesIfLiteral;
            if (skipped > 7) {
                break;
            }
            int tag = (int) (word >>> (skipped << 3)) & 0xFF;
            int copy = COPIES[tag];
            int length = copy & 0xFF;
            int offset = offset(copy, tag & 3, getInt(source, at + skipped + 1));
            if (offset < length) {
                break;
            }
            putLong(target, next, word >>> 8);
            next += skipped + allOnesIfLiteral;
            long second = getLong(target, next + 8 - offset);
            putLong(target, next, getLong(target, next - offset));
            putLong(target, next + 8, second);
            next += length;
            at += skipped + 1 + (tag & 3);
        }
        from = at;
        to = next;
    }

    private static int offset(int copy, int kind, int following) {
        return (following & ((1 << (kind << 3)) - 1) & 0xFFFF) + (copy >> 8);
    }

    /**
     * Times and ids in order repeat one pair: the lowest bytes, then the rest from the value before. While the tags stay
     * the same no step waits for the last, and the copied part stays in a register. Returns whether there were any.
     */
    private boolean ascendingNumbers() {
        int start = from;
        int literal = (in[start] >> 2 & 3) + 1;
        int copyShift = 8 + 8 * literal;
        long tagMask = 0xFF | 0xFFFFL << copyShift;
        long tags = (literal - 1L) << 2 | (8L << 8 | (4L - literal) << 2 | 1) << copyShift;
        // What lies past the end is left from an earlier page, and can look like the rest of a pair.
        int lastPair = inEnd - (literal + 3);
        if (start > lastPair || (getLong(in, start) & tagMask) != tags || to - outStart < 8) {
            return false;
        }
        long literalMask = (1L << (8 * literal)) - 1;
        long kept = getLong(out, to - 8) & ~literalMask;
        int at = start;
        int next = to;
        byte[] source = in;
        byte[] target = out;
        while (at <= lastPair) {
            long word = getLong(source, at);
            if ((word & tagMask) != tags) {
                break;
            }
            putLong(target, next, kept | (word >>> 8 & literalMask));
            next += 8;
            at += literal + 3;
        }
        from = at;
        to = next;
        return true;
    }

    /** Any one element, with every check. */
    private void element() {
        int tag = in[from++] & 0xFF;
        int high = tag >> 2;
        switch (tag & 3) {
            case 0 -> literal((high < 60 ? high : number(high - 59)) + 1);
            case 1 -> copy((high & 7) + 4, (long) (high >> 3) << 8 | number(1));
            case 2 -> copy(high + 1, number(2));
            default -> copy(high + 1, number(4));
        }
    }

    private long number(int bytes) {
        long value = getLong(in, from) & ((1L << (8 * bytes)) - 1);
        from += bytes;
        return value;
    }

    private void literal(long length) {
        check(length <= inEnd - from && length <= outEnd - to, DAMAGED);
        System.arraycopy(in, from, out, to, (int) length);
        from += (int) length;
        to += (int) length;
    }

    private void copy(int length, long offset) {
        check(offset > 0 && offset <= to - outStart && length <= outEnd - to, DAMAGED);
        int source = to - (int) offset;
        if (offset >= 8) {
            for (int i = 0; i < length; i += 8) {
                putLong(out, to + i, getLong(out, source + i));
            }
        } else {
            // The copy reads what it has just written.
            for (int i = 0; i < length; i++) {
                out[to + i] = out[source + i];
            }
        }
        to += length;
    }
}
