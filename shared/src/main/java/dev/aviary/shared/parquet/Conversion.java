package dev.aviary.shared.parquet;

import dev.aviary.shared.column.WideColumn;
import dev.aviary.shared.parquet.encoding.MalformedException;
import dev.aviary.shared.parquet.encoding.Utf8;
import dev.aviary.shared.type.DataType;
import dev.aviary.shared.type.Lane;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.time.LocalDate;

/**
 * Turns values from their file's type to the declared one, in place, and checks that each is a value of that type. It
 * runs on a dictionary's entries, not on its rows. Values that end in the long lane are left measured.
 */
final class Conversion {
    /** Up to here both a decimal's digits and its power of ten are exact as doubles, so one division rounds right. */
    private static final long EXACT_IN_DOUBLE = 1L << 53;

    private final Values values;
    private final DataType from;
    private final DataType to;

    private Conversion(Values values, DataType to) {
        this.values = values;
        this.from = values.type();
        this.to = to;
        values.retype(to);
    }

    /** The types must be ones that {@link ParquetTypes#readableAs} allows. */
    static void apply(Values values, DataType to) {
        new Conversion(values, to).run();
    }

    private void run() {
        switch (to.lane()) {
            case BYTES ->
                MalformedException.check(
                        !to.equals(DataType.VARCHAR)
                                || Utf8.valid(values.bytes().bytes(), values.offsets(), values.count()),
                        "it holds text that is not UTF-8");
            case DOUBLE -> {
                if (!from.floating()) {
                    toFloating();
                }
            }
            case WIDE -> {
                if (!from.equals(to)) {
                    rescale();
                }
            }
            case LONG -> toLongs();
        }
    }

    private void toLongs() {
        if (from.lane() == Lane.LONG && factor() == 1) {
            values.measure();
            if (values.count() > 0 && values.min() < lowest()) {
                throw misfit(BigDecimal.valueOf(values.min(), from.scale()));
            } else if (values.count() > 0 && values.max() > highest()) {
                throw misfit(BigDecimal.valueOf(values.max(), from.scale()));
            }
        } else {
            rescale();
            values.measure();
        }
    }

    private void toFloating() {
        long[] words = values.words();
        double divisor = Math.pow(10, from.scale());
        boolean narrow = from.lane() == Lane.LONG;
        boolean single = to.equals(DataType.FLOAT);
        for (int i = 0; i < values.count(); i++) {
            double value = narrow && words[i] > -EXACT_IN_DOUBLE && words[i] < EXACT_IN_DOUBLE
                    ? (double) words[i] / divisor
                    : exact(i).doubleValue();
            words[i] = Double.doubleToRawLongBits(single ? (float) value : value);
        }
    }

    private void rescale() {
        long[] words = values.words();
        int count = values.count();
        boolean fromWide = from.lane() == Lane.WIDE;
        boolean toWide = to.lane() == Lane.WIDE;
        long factor = factor();
        // Values in this range need no big numbers. It is empty if there is no factor.
        long least = factor == 0 ? 1 : lowest() / factor;
        long greatest = factor == 0 ? 0 : highest() / factor;
        for (int step = 0; step < count; step++) {
            // Values that grow go last to first, so that none is overwritten before it is read.
            int i = toWide ? count - 1 - step : step;
            long low = words[fromWide ? 2 * i : i];
            long high;
            if (low >= least && low <= greatest && (!fromWide || words[2 * i + 1] == low >> 63)) {
                low *= factor;
                high = low >> 63;
            } else {
                BigInteger scaled = rescaleExactly(exact(i));
                low = scaled.longValue();
                high = scaled.shiftRight(64).longValue();
            }
            words[toWide ? 2 * i : i] = low;
            if (toWide) {
                words[2 * i + 1] = high;
            }
        }
    }

    private BigInteger rescaleExactly(BigDecimal value) {
        if (from.equals(DataType.DATE) || value.stripTrailingZeros().scale() > to.scale()) {
            throw misfit(value);
        }
        BigDecimal scaled = value.setScale(to.scale(), RoundingMode.UNNECESSARY);
        BigInteger digits = scaled.unscaledValue();
        boolean fits = to.kind() == DataType.Kind.DECIMAL
                ? scaled.precision() <= to.precision()
                : digits.bitLength() < Long.SIZE && digits.longValue() >= lowest() && digits.longValue() <= highest();
        if (!fits) {
            throw misfit(value);
        }
        return digits;
    }

    private BigDecimal exact(int i) {
        long[] words = values.words();
        if (from.lane() == Lane.LONG) {
            return BigDecimal.valueOf(words[i], from.scale());
        }
        return new BigDecimal(WideColumn.wrap(words, i + 1, null).get(i), from.scale());
    }

    /** What each value is multiplied by, or 0 if that is a fraction or beyond a long. */
    private long factor() {
        if (from.equals(DataType.DATE) && !to.equals(DataType.DATE)) {
            return PlainDecoder.MICROS_PER_DAY;
        }
        int digits = to.scale() - from.scale();
        return digits >= 0 && digits <= DataType.MAX_LONG_DECIMAL_DIGITS ? Math.powExact(10L, digits) : 0;
    }

    /** The greatest long that is a value of the declared type. */
    private long highest() {
        return switch (to.kind()) {
            case BOOLEAN -> 1;
            case TINYINT -> Byte.MAX_VALUE;
            case SMALLINT -> Short.MAX_VALUE;
            case INTEGER -> Integer.MAX_VALUE;
            case DECIMAL -> to.lane() == Lane.LONG ? Math.powExact(10L, to.precision()) - 1 : Long.MAX_VALUE;
            default -> Long.MAX_VALUE;
        };
    }

    private long lowest() {
        return switch (to.kind()) {
            case BOOLEAN -> 0;
            case DECIMAL -> -highest();
            default -> -highest() - 1;
        };
    }

    private MalformedException misfit(BigDecimal value) {
        String shown = from.equals(DataType.DATE)
                ? LocalDate.ofEpochDay(value.longValue()).toString()
                : value.toPlainString();
        return new MalformedException("the value %s does not fit the type %s".formatted(shown, to));
    }
}
