package dev.aviary.shared.function.cast;

import static dev.aviary.shared.function.definition.FunctionDefinition.named;

import dev.aviary.shared.expr.Expr;
import dev.aviary.shared.expr.Operators;
import dev.aviary.shared.function.definition.CastRules;
import dev.aviary.shared.function.definition.FunctionDefinition;
import dev.aviary.shared.function.kernel.Kernel;
import dev.aviary.shared.function.kernel.LongStep;
import dev.aviary.shared.function.kernel.Steps;
import dev.aviary.shared.function.time.Calendar;
import dev.aviary.shared.function.time.ZoneShift;
import dev.aviary.shared.type.DataType;
import dev.aviary.shared.type.DataType.Kind;
import dev.aviary.shared.type.Micros;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;

/** Chooses the kernel for a pair of types. A cast cannot be called by name, since its target is no argument. */
public final class Casts {
    private Casts() {}

    public static List<FunctionDefinition> definitions() {
        return List.of(
                named(Operators.CAST).with(_ -> null, Casts::kernel),
                named(CastRules.TRY_CAST).with(_ -> null, call -> tolerant(kernel(call))));
    }

    private static Kernel tolerant(Kernel cast) {
        return frame -> {
            frame.tolerateFailures();
            return cast.apply(frame);
        };
    }

    private static Kernel kernel(Expr.Call call) {
        DataType source = call.argument(0).type();
        DataType target = call.type();
        ZoneId zone = call.arguments().size() > 1 ? CastRules.zoneOf(call) : ZoneOffset.UTC;
        if (source.equals(target)) {
            return frame -> frame.column(0);
        }
        if (source.kind() == Kind.VARCHAR) {
            return TextCasts.fromText(target, zone);
        }
        return switch (target.kind()) {
            case VARCHAR -> TextCasts.toText(source, zone);
            case BOOLEAN -> NumberCasts.toBoolean(source);
            case FLOAT, DOUBLE -> NumberCasts.toFloating(source, target);
            case TINYINT, SMALLINT, INTEGER, BIGINT, DECIMAL ->
                source.floating() ? NumberCasts.fromFloating(target) : Rescale.cast(source, target);
            case DATE, TIME, TIMESTAMP, TIMESTAMPTZ -> time(source, target, zone);
            case NULL, BLOB, INTERVAL, NESTED -> throw new IllegalArgumentException("No kernel for " + call);
        };
    }

    /** Goes by way of what the zone's clocks show. */
    private static Kernel time(DataType source, DataType target, ZoneId zone) {
        List<LongStep> steps = new ArrayList<>();
        if (source.kind() == Kind.DATE) {
            steps.add(Steps.multiply(Micros.DAY));
        } else if (source.kind() == Kind.TIMESTAMPTZ) {
            steps.add(ZoneShift.toLocal(zone));
        }
        switch (target.kind()) {
            case DATE -> steps.add(Steps.floorDivide(Micros.DAY));
            case TIME -> steps.add(Steps.floorMod(Micros.DAY));
            case TIMESTAMPTZ -> steps.add(ZoneShift.toInstant(zone));
            default -> {}
        }
        return steps.stream().reduce(LongStep::andThen).orElseThrow().over(0, Calendar.range(source));
    }
}
