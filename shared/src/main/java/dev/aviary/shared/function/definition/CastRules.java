package dev.aviary.shared.function.definition;

import dev.aviary.shared.error.AviaryException;
import dev.aviary.shared.error.ErrorCode;
import dev.aviary.shared.expr.Expr;
import dev.aviary.shared.expr.Operators;
import dev.aviary.shared.type.DataType;
import dev.aviary.shared.type.DataType.Kind;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Objects;

/** Which casts exist, and the calls that stand for them. */
public final class CastRules {
    public static final String TRY_CAST = "try_cast";

    private CastRules() {}

    public static Expr cast(Expr value, DataType target, ZoneId zone) {
        if (!exists(value.type(), target)) {
            throw new AviaryException(ErrorCode.TYPE_MISMATCH, "Cannot cast " + value.type() + " to " + target);
        }
        return convert(Operators.CAST, value, target, zone);
    }

    public static Expr tryCast(Expr value, DataType target, ZoneId zone) {
        return exists(value.type(), target) ? convert(TRY_CAST, value, target, zone) : new Expr.Literal(null, target);
    }

    /** The zone as a call's last argument. Zones that never change have one spelling for each offset. */
    public static Expr zoneLiteral(ZoneId zone) {
        ZoneId normal = zone.normalized();
        return new Expr.Literal(normal.equals(ZoneOffset.UTC) ? "UTC" : normal.getId(), DataType.VARCHAR);
    }

    /** The zone of a call that has one. */
    public static ZoneId zoneOf(Expr.Call call) {
        return ZoneId.of(
                (String) Objects.requireNonNull(((Expr.Literal) call.arguments().getLast()).value()));
    }

    private static Expr convert(String function, Expr value, DataType target, ZoneId zone) {
        DataType source = value.type();
        if (source.equals(target)) {
            return value;
        }
        if (source.kind() == Kind.NULL) {
            return value instanceof Expr.Parameter parameter
                    ? new Expr.Parameter(parameter.index(), target)
                    : new Expr.Literal(null, target);
        }
        boolean needsZone = source.kind() == Kind.TIMESTAMPTZ || target.kind() == Kind.TIMESTAMPTZ;
        return new Expr.Call(function, needsZone ? List.of(value, zoneLiteral(zone)) : List.of(value), target);
    }

    private static boolean exists(DataType source, DataType target) {
        if (source.equals(target) || source.kind() == Kind.NULL) {
            return true;
        }
        return switch (target.kind()) {
            case NULL, NESTED -> false;
            case VARCHAR -> source.kind() != Kind.NESTED;
            case BLOB, INTERVAL -> source.kind() == Kind.VARCHAR;
            case TIME -> source.kind() == Kind.VARCHAR || source.kind() == Kind.TIMESTAMP;
            case DATE, TIMESTAMP, TIMESTAMPTZ -> source.kind() == Kind.VARCHAR || Coercion.dated(source);
            case BOOLEAN, TINYINT, SMALLINT, INTEGER, BIGINT, DECIMAL, FLOAT, DOUBLE ->
                source.kind() == Kind.VARCHAR || source.kind() == Kind.BOOLEAN || source.numeric();
        };
    }
}
