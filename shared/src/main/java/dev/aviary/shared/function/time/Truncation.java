package dev.aviary.shared.function.time;

import dev.aviary.shared.column.LongColumn;
import dev.aviary.shared.function.kernel.Failure;
import dev.aviary.shared.function.kernel.Kernel;
import dev.aviary.shared.function.kernel.LongStep;
import dev.aviary.shared.function.kernel.Range;
import dev.aviary.shared.function.kernel.RowKernel;
import dev.aviary.shared.function.kernel.Steps;
import dev.aviary.shared.type.DataType;
import dev.aviary.shared.type.DatePart;
import dev.aviary.shared.type.Micros;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The kernels of {@code date_trunc(unit, value)}. */
final class Truncation {
    private static final int VALUE = 1;

    private Truncation() {}

    /** Null if the part is no period of time. */
    static @Nullable Kernel kernel(DatePart part, DataType type, ZoneId zone) {
        UnaryOperator<LocalDate> periodStart = Calendar.periodStart(part);
        long unit = Calendar.micros(part);
        if (periodStart == null && unit == 0) {
            return null;
        }
        if (type.kind() == DataType.Kind.INTERVAL) {
            return RowKernel.values(Failure.OVERFLOW, row -> Intervals.truncate(row.interval(VALUE), part));
        }
        LongStep step = periodStart == null
                ? Steps.floorTo(unit)
                : Steps.floorDivide(Micros.DAY)
                        .andThen(new DayTable(date -> periodStart.apply(date).toEpochDay() * Micros.DAY));
        if (type.kind() == DataType.Kind.TIMESTAMPTZ) {
            step = periodStart == null && unit < Micros.DAY
                    ? keepingOffset(unit, zone)
                    : ZoneShift.toLocal(zone).andThen(step).andThen(ZoneShift.toInstant(zone));
        }
        return step.over(VALUE, Calendar.range(type));
    }

    /** Takes off what the clock shows beyond the unit, so that an hour which the clocks repeat stays two hours. */
    private static LongStep keepingOffset(long unit, ZoneId zone) {
        LongStep excess = ZoneShift.toLocal(zone).andThen(Steps.floorMod(unit));
        LongColumn scratch = new LongColumn();
        return (in, range, out, rows) -> {
            long[] excesses = scratch.reset(rows);
            Range taken = Range.known(excess.fill(in, range, scratch));
            for (int row = 0; row < rows; row++) {
                out[row] = in[row] - excesses[row];
            }
            return new Range(range.min() - taken.max(), range.max() - taken.min());
        };
    }
}
