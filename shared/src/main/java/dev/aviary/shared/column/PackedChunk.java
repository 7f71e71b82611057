package dev.aviary.shared.column;

import org.jspecify.annotations.Nullable;

/**
 * Long-lane values in the narrowest array that spans them: row {@code i} is {@code base + elements[i]}, and elements
 * are signed. Every row lies in {@code [min, max]}, under a NULL too. The bounds come from the values, never from a
 * file's statistics, which may lie.
 *
 * @param elements a {@code byte[]}, {@code short[]}, {@code int[]} or {@code long[]} of at least {@code rows} elements
 * @param nullBits a bit for each row, set where it is NULL and clear past the end; null if no row is
 */
public record PackedChunk(int rows, Object elements, long base, long min, long max, long @Nullable [] nullBits)
        implements Chunk {

    /** The bytes that an element needs for values in {@code [min, max]}: 1, 2, 4 or 8. */
    public static int widthFor(long min, long max) {
        int bits = 64 - Long.numberOfLeadingZeros(max - min);
        return bits <= 8 ? 1 : bits <= 16 ? 2 : bits <= 32 ? 4 : 8;
    }

    /** The base that puts {@code min} at the lowest element of a width. */
    public static long baseFor(long min, int width) {
        return width == 8 ? 0 : min + (1L << (8 * width - 1));
    }

    public static Object allocate(int width, int rows) {
        return switch (width) {
            case 1 -> new byte[rows];
            case 2 -> new short[rows];
            case 4 -> new int[rows];
            default -> new long[rows];
        };
    }

    public int width() {
        return switch (elements) {
            case byte[] _ -> 1;
            case short[] _ -> 2;
            case int[] _ -> 4;
            default -> 8;
        };
    }

    public long get(int row) {
        return base
                + switch (elements) {
                    case byte[] bytes -> bytes[row];
                    case short[] shorts -> shorts[row];
                    case int[] ints -> ints[row];
                    default -> ((long[]) elements)[row];
                };
    }

    public boolean isNull(int row) {
        return nullBits != null && Bits.get(nullBits, row);
    }

    @Override
    public long retainedBytes() {
        return 96 + (long) width() * rows + (nullBits == null ? 0 : 8L * nullBits.length);
    }
}
