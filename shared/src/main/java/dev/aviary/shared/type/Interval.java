package dev.aviary.shared.type;

/** An INTERVAL value. The parts stay apart because months and days vary in length. */
public record Interval(int months, int days, long micros) {
    public static Interval fromWords(long high, long low) {
        return new Interval((int) (high >> 32), (int) high, low);
    }

    /** Months and days as the upper word of the wide lane. The lower word is the microseconds. */
    public long highWord() {
        return (long) months << 32 | Integer.toUnsignedLong(days);
    }
}
