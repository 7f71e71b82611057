package dev.aviary.shared.function.time;

import static dev.aviary.shared.function.definition.FunctionDefinition.named;
import static dev.aviary.shared.function.definition.Signature.signature;
import static dev.aviary.shared.type.DataType.BIGINT;
import static dev.aviary.shared.type.DataType.DATE;
import static dev.aviary.shared.type.DataType.INTERVAL;
import static dev.aviary.shared.type.DataType.TIME;
import static dev.aviary.shared.type.DataType.TIMESTAMP;
import static dev.aviary.shared.type.DataType.TIMESTAMPTZ;
import static dev.aviary.shared.type.DataType.VARCHAR;

import dev.aviary.shared.error.AviaryException;
import dev.aviary.shared.error.ErrorCode;
import dev.aviary.shared.expr.Expr;
import dev.aviary.shared.function.definition.CallSite;
import dev.aviary.shared.function.definition.CastRules;
import dev.aviary.shared.function.definition.Coercion;
import dev.aviary.shared.function.definition.FunctionDefinition;
import dev.aviary.shared.function.kernel.Kernel;
import dev.aviary.shared.function.kernel.Row;
import dev.aviary.shared.function.kernel.RowKernel;
import dev.aviary.shared.type.DataType;
import dev.aviary.shared.type.DatePart;
import dev.aviary.shared.type.ValueText;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Declares the functions on dates and times. A unit is resolved to one spelling, and {@code year(x)} to date_part. */
public final class TimeFunctions {
    private static final String DATE_PART = "date_part";

    /** Makes a kernel for a unit and a type of value, or gives null if they do not go together. */
    private interface UnitKernels {
        @Nullable
        Kernel create(DatePart part, DataType type, ZoneId zone);
    }

    private TimeFunctions() {}

    public static List<FunctionDefinition> definitions() {
        Stream<FunctionDefinition> fields = Stream.of(
                        "millennium",
                        "century",
                        "decade",
                        "year",
                        "isoyear",
                        "quarter",
                        "month",
                        "week",
                        "weekofyear",
                        "yearweek",
                        "day",
                        "dayofmonth",
                        "dayofweek",
                        "weekday",
                        "isodow",
                        "dayofyear",
                        "hour",
                        "minute",
                        "second",
                        "millisecond",
                        "microsecond",
                        "epoch",
                        "julian",
                        "era",
                        "timezone_hour",
                        "timezone_minute")
                .map(TimeFunctions::field);
        Stream<FunctionDefinition> others = Stream.of(
                named(DATE_PART, "datepart", "extract")
                        .with(TimeFunctions::datePart, call -> kernel(call, Extraction::kernel)),
                named("date_trunc", "datetrunc")
                        .with(TimeFunctions::dateTrunc, call -> kernel(call, Truncation::kernel)),
                named("make_date")
                        .with(signature(DATE, BIGINT, BIGINT, BIGINT)
                                .kernel(_ -> RowKernel.longs(TimeFunctions::makeDate))));
        return Stream.concat(fields, others).toList();
    }

    private static FunctionDefinition field(String name) {
        return named(name)
                .rewrittenAs(site -> site.arity() == 1 && valueType(site.argument(0), DATE, TIME) != null
                        ? site.delegate(DATE_PART, new Expr.Literal(name, VARCHAR), site.argument(0))
                        : null);
    }

    private static @Nullable Expr datePart(CallSite site) {
        DataType type = site.arity() == 2 ? valueType(site.argument(1), DATE, TIME) : null;
        if (type == null) {
            return null;
        }
        DatePart part = part((String) site.constant(0, VARCHAR));
        return resolve(site, part, type, Extraction.resultType(part), Extraction::kernel);
    }

    /** The result's type does not depend on the unit, so that may be a parameter. */
    private static @Nullable Expr dateTrunc(CallSite site) {
        DataType type = site.arity() == 2 ? valueType(site.argument(1)) : null;
        if (type == null) {
            return null;
        }
        return site.argument(0) instanceof Expr.Parameter
                ? call(site, site.cast(0, VARCHAR), type, type)
                : resolve(site, part((String) site.constant(0, VARCHAR)), type, type, Truncation::kernel);
    }

    /** The type that a value is taken as: TIMESTAMP if it converts to that, unless its own is accepted. */
    private static @Nullable DataType valueType(Expr value, DataType... alsoAccepted) {
        DataType type = value.type();
        if (type.equals(TIMESTAMPTZ)
                || type.equals(INTERVAL)
                || List.of(alsoAccepted).contains(type)) {
            return type;
        }
        return Coercion.cost(value, TIMESTAMP) < Coercion.IMPOSSIBLE ? TIMESTAMP : null;
    }

    private static Expr resolve(CallSite site, DatePart part, DataType type, DataType result, UnitKernels kernels) {
        Expr.Call call = call(site, new Expr.Literal(part.sqlName(), VARCHAR), type, result);
        // Making the kernel refuses a unit that does not fit, before the statement runs.
        kernel(call, kernels);
        return call;
    }

    private static Expr.Call call(CallSite site, Expr unit, DataType type, DataType result) {
        List<Expr> arguments = List.of(unit, site.cast(1, type), CastRules.zoneLiteral(site.zone()));
        return new Expr.Call(site.name(), type.equals(TIMESTAMPTZ) ? arguments : arguments.subList(0, 2), result);
    }

    private static Kernel kernel(Expr.Call call, UnitKernels kernels) {
        if (!(call.argument(0) instanceof Expr.Literal(String unit, DataType _))) {
            throw new AviaryException(ErrorCode.INVALID_ARGUMENT, "The unit of " + call.function() + " cannot be NULL");
        }
        DataType type = call.argument(1).type();
        Kernel kernel =
                kernels.create(part(unit), type, type.equals(TIMESTAMPTZ) ? CastRules.zoneOf(call) : ZoneOffset.UTC);
        if (kernel == null) {
            throw new AviaryException(
                    ErrorCode.INVALID_ARGUMENT, call.function() + " does not take the unit '" + unit + "' for " + type);
        }
        return kernel;
    }

    private static DatePart part(String unit) {
        DatePart part = DatePart.find(unit);
        if (part == null) {
            throw new AviaryException(
                    ErrorCode.INVALID_ARGUMENT,
                    ValueText.quote(unit) + " is not a unit of time, such as year, month, week, day or hour");
        }
        return part;
    }

    private static long makeDate(Row row) {
        return LocalDate.of(
                        Math.toIntExact(row.integer(0)),
                        Math.toIntExact(row.integer(1)),
                        Math.toIntExact(row.integer(2)))
                .toEpochDay();
    }
}
