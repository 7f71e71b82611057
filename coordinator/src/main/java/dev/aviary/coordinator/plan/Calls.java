package dev.aviary.coordinator.plan;

import dev.aviary.shared.expr.Expr;
import dev.aviary.shared.expr.Operators;
import dev.aviary.shared.function.CallContext;
import dev.aviary.shared.function.Functions;
import dev.aviary.shared.type.DataType;
import java.time.ZoneOffset;
import java.util.List;

/** Builds the planner's own expressions, none of which depends on a time zone. */
public final class Calls {
    private static final CallContext ANY_ZONE = new CallContext(ZoneOffset.UTC);

    private Calls() {}

    public static Expr of(String function, Expr... arguments) {
        return Functions.call(function, List.of(arguments), ANY_ZONE);
    }

    public static Expr cast(Expr value, DataType type) {
        return Functions.cast(value, type, ANY_ZONE);
    }

    public static Expr either(Expr condition, Expr ifTrue, Expr otherwise) {
        return new Expr.Call(Operators.CASE, List.of(condition, ifTrue, otherwise), ifTrue.type());
    }
}
