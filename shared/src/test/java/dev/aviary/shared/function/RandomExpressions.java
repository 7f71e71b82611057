package dev.aviary.shared.function;

import dev.aviary.shared.expr.Expr;
import dev.aviary.shared.expr.Operators;
import dev.aviary.shared.function.SampleTable.Source;
import dev.aviary.shared.type.DataType;
import dev.aviary.shared.type.ValueText;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;

/** Random expressions over the {@link SampleTable}, each as DuckDB's SQL and as calls of the function table. */
final class RandomExpressions {
    /** Resolving is put off, because it may fail, and DuckDB should then refuse the SQL too. */
    record Sample(String sql, Supplier<Expr> resolve) {}

    private enum Family {
        BOOLEAN,
        INTEGER,
        NUMBER,
        TEXT,
        MOMENT,
        TIME,
        INTERVAL
    }

    /** A call, whose SQL numbers its arguments from 1. */
    private record Shape(String function, String sql, List<Family> arguments) {}

    private static final List<String> UNITS = List.of(
            "millennium",
            "century",
            "decade",
            "year",
            "quarter",
            "month",
            "week",
            "day",
            "hour",
            "minute",
            "second",
            "ms",
            "us",
            "dow",
            "isodow",
            "doy",
            "isoyear",
            "yearweek",
            "epoch");

    private final Random random;
    private final CallContext context;

    RandomExpressions(Random random, ZoneId zone) {
        this.random = random;
        this.context = new CallContext(zone);
    }

    Sample next() {
        return of(pick(List.of(Family.values())), 1 + random.nextInt(3));
    }

    private Sample of(Family family, int depth) {
        if (depth == 0 || random.nextInt(12) == 0) {
            return random.nextInt(4) == 0 ? literal(family) : column(family);
        }
        int below = depth - 1;
        return switch (random.nextInt(10)) {
            case 0, 1 -> choice(family, below);
            case 2, 3 -> cast(family, below);
            case 4 -> special(family, below);
            default -> {
                Shape shape = pick(shapes(family));
                yield call(
                        shape.function(),
                        shape.sql(),
                        shape.arguments().stream().map(kind -> of(kind, below)).toList());
            }
        };
    }

    private List<Shape> shapes(Family family) {
        Family any = pick(List.of(Family.values()));
        Family bool = Family.BOOLEAN;
        Family integer = Family.INTEGER;
        Family number = Family.NUMBER;
        Family text = Family.TEXT;
        Family moment = Family.MOMENT;
        Family interval = Family.INTERVAL;
        return switch (family) {
            case BOOLEAN ->
                List.of(
                        infix(pick(List.of("=", "<>", "<", "<=", ">", ">=")), any, any),
                        infix(pick(List.of("=", "<>", "<", "<=", ">", ">=")), number, number),
                        shape("is_distinct_from", "(%s IS DISTINCT FROM %s)", any, any),
                        shape("is_null", "(%s IS NULL)", any),
                        shape("is_not_null", "(%s IS NOT NULL)", any),
                        shape("is_true", "(%s IS TRUE)", bool),
                        shape("is_not_false", "(%s IS NOT FALSE)", bool),
                        shape("not", "(NOT %s)", bool),
                        // DuckDB does not promise that the left side guards the right, so its SQL says so.
                        shape("and", "(CASE WHEN %1$s IS FALSE THEN false ELSE %1$s AND %2$s END)", bool, bool),
                        shape("or", "(CASE WHEN %1$s IS TRUE THEN true ELSE %1$s OR %2$s END)", bool, bool),
                        shape("in", "(%s IN (%s, %s))", any, any, any),
                        infix(pick(List.of("like", "ilike")), text, text),
                        function(pick(List.of("contains", "starts_with", "ends_with")), text, text));
            case INTEGER ->
                List.of(
                        infix(pick(List.of("+", "-", "*")), integer, integer),
                        infix(pick(List.of("//", "%")), integer, integer),
                        shape("negate", "(- %s)", integer),
                        function("abs", integer),
                        function("sign", number),
                        function("length", text));
            case NUMBER ->
                List.of(
                        infix(pick(List.of("+", "-")), number, number),
                        infix("*", number, number),
                        infix(pick(List.of("/", "//", "%")), number, number),
                        shape("negate", "(- %s)", number),
                        function(pick(List.of("abs", "round", "floor", "ceil", "trunc", "sqrt")), number));
            case TEXT ->
                List.of(
                        infix("||", text, text),
                        function("concat", text, integer, text),
                        function(pick(List.of("upper", "lower", "trim", "ltrim", "rtrim")), text),
                        function("trim", text, text),
                        function("substring", text, integer),
                        function("substring", text, integer, integer),
                        function("replace", text, text, text));
            case MOMENT ->
                List.of(infix("+", moment, interval), infix("+", interval, moment), infix("-", moment, interval));
            case TIME -> List.of(infix("+", family, interval), infix("-", family, interval));
            case INTERVAL ->
                List.of(
                        infix(pick(List.of("+", "-")), interval, interval),
                        infix("*", interval, integer),
                        infix("/", interval, integer),
                        shape("negate", "(- %s)", interval));
        };
    }

    /** The calls that need literals. */
    private Sample special(Family family, int depth) {
        Family timed = pick(List.of(Family.MOMENT, Family.MOMENT, Family.INTERVAL));
        return switch (family) {
            case BOOLEAN ->
                random.nextInt(4) == 0
                        ? call(
                                "like",
                                "(%s LIKE %s ESCAPE %s)",
                                List.of(of(Family.TEXT, depth), column(Family.TEXT), text("#")))
                        : inLiterals(pick(List.of(Family.values())), depth);
            case INTEGER -> {
                String unit = pick(timed == Family.MOMENT ? UNITS.subList(0, UNITS.size() - 1) : UNITS.subList(7, 13));
                // DuckDB makes a part of a constant NULL a DOUBLE.
                yield call("date_part", "CAST(date_part(%s, %s) AS BIGINT)", List.of(text(unit), of(timed, depth)));
            }
            case NUMBER ->
                random.nextBoolean()
                        ? call("round", "round(%s, %s)", List.of(of(family, depth), integer(random.nextInt(8) - 3)))
                        : call("date_part", "date_part(%s, %s)", List.of(text("epoch"), of(timed, depth)));
            case MOMENT, INTERVAL ->
                random.nextInt(3) == 0
                        ? difference(family, depth)
                        : call("date_trunc", "date_trunc(%s, %s)", List.of(text(pick(UNITS)), of(family, depth)));
            case TEXT, TIME ->
                call(
                        "case",
                        "(CASE WHEN %s THEN %s WHEN %s THEN %s END)",
                        List.of(
                                of(Family.BOOLEAN, depth),
                                literal(family),
                                of(Family.BOOLEAN, depth),
                                literal(family)));
        };
    }

    /** A date less some days, or a timestamp less another. */
    private Sample difference(Family family, int depth) {
        return family == Family.MOMENT
                ? call("-", "(%s - %s)", List.of(cast(of(family, depth), DataType.DATE), integer(random.nextInt(400))))
                : call(
                        "-",
                        "(%s - %s)",
                        List.of(cast(of(Family.MOMENT, depth), DataType.TIMESTAMP), of(Family.MOMENT, depth)));
    }

    private Sample inLiterals(Family family, int depth) {
        List<Sample> arguments = new ArrayList<>(List.of(of(family, depth)));
        Source source = source(family);
        for (int count = 1 + random.nextInt(14); count > 0; count--) {
            arguments.add(literal(source));
        }
        return call("in", "(%s IN (" + "%s, ".repeat(arguments.size() - 2) + "%s))", arguments);
    }

    private Sample choice(Family family, int depth) {
        List<Sample> values = List.of(of(family, depth), of(family, depth), of(family, depth));
        return switch (random.nextInt(family == Family.INTERVAL ? 4 : 5)) {
            case 0 -> call("coalesce", "coalesce(%s, %s, %s)", values);
            case 1 -> call("nullif", "nullif(%s, %s)", values.subList(0, 2));
            // Not for intervals, which DuckDB's greatest orders differently from its comparisons.
            case 4 -> {
                String name = random.nextBoolean() ? "greatest" : "least";
                yield call(name, name + "(%s, %s, %s)", values);
            }
            default ->
                call(
                        "case",
                        "(CASE WHEN %s THEN %s WHEN %s THEN %s ELSE %s END)",
                        List.of(
                                of(Family.BOOLEAN, depth),
                                values.get(0),
                                of(Family.BOOLEAN, depth),
                                values.get(1),
                                values.get(2)));
        };
    }

    private Sample cast(Family family, int depth) {
        DataType target = source(family).type();
        Family from = switch (family) {
            case BOOLEAN, INTEGER, NUMBER -> pick(List.of(Family.NUMBER, Family.NUMBER, Family.BOOLEAN, Family.TEXT));
            case TEXT -> pick(List.of(Family.values()));
            case MOMENT -> pick(List.of(Family.MOMENT, Family.MOMENT, Family.TEXT));
            case TIME, INTERVAL -> Family.TEXT;
        };
        // DuckDB ignores whatever follows a time in text, so made-up text is not read as one.
        return cast(of(from, from == Family.TEXT && !target.numeric() ? 0 : depth), target);
    }

    private Sample cast(Sample value, DataType target) {
        boolean tolerant = random.nextBoolean();
        String sql = (tolerant ? "TRY_CAST(" : "CAST(") + value.sql() + " AS " + target + ")";
        // The sign of a NaN depends on the processor, and Aviary does not show it.
        return new Sample(
                target.equals(DataType.VARCHAR) ? "replace(" + sql + ", '-nan', 'nan')" : sql,
                () -> typed(
                        tolerant
                                ? Functions.tryCast(value.resolve().get(), target, context)
                                : Functions.cast(value.resolve().get(), target, context)));
    }

    private Sample column(Family family) {
        Source source = source(family);
        int index = SampleTable.SOURCES.indexOf(source);
        return new Sample("c" + index, () -> new Expr.ColumnRef(index, source.type()));
    }

    private Sample literal(Family family) {
        if (family == Family.TEXT) {
            return text(source(family).pick(random, false));
        }
        boolean bare = (family == Family.INTEGER || family == Family.NUMBER) && random.nextBoolean();
        return bare ? integer(pick(List.of(0, 1, 2, 3, 7, 10, 200, 86_400))) : literal(source(family));
    }

    private Sample literal(Source source) {
        String text = random.nextInt(15) == 0 ? null : source.pick(random, false);
        Object value = text == null ? null : ValueText.parse(text, source.type(), context.zone());
        return new Sample(SampleTable.sql(text, source.type()), () -> typed(new Expr.Literal(value, source.type())));
    }

    /** Only a bare literal adapts to other types, and to DuckDB the result of a cast is not one. */
    private static Expr typed(Expr value) {
        boolean adapts = value instanceof Expr.Literal && value.type().equals(DataType.INTEGER);
        return adapts ? new Expr.Call(Operators.CAST, List.of(value), value.type()) : value;
    }

    private static Sample text(String text) {
        return new Sample("'" + text + "'", () -> new Expr.Literal(text, DataType.VARCHAR));
    }

    private static Sample integer(long value) {
        return new Sample(Long.toString(value), () -> new Expr.Literal(value, DataType.INTEGER));
    }

    private Sample call(String function, String sql, List<Sample> arguments) {
        return new Sample(
                String.format(sql, arguments.stream().map(Sample::sql).toArray()),
                () -> Functions.call(
                        function,
                        arguments.stream()
                                .map(argument -> argument.resolve().get())
                                .toList(),
                        context));
    }

    private Source source(Family family) {
        return pick(SampleTable.SOURCES.stream()
                .filter(source -> belongs(source.type(), family))
                .toList());
    }

    private static boolean belongs(DataType type, Family family) {
        return switch (family) {
            case INTEGER -> type.integral();
            case NUMBER -> type.numeric();
            case TEXT -> type.equals(DataType.VARCHAR);
            case MOMENT ->
                List.of(DataType.DATE, DataType.TIMESTAMP, DataType.TIMESTAMPTZ).contains(type);
            case BOOLEAN, TIME, INTERVAL -> type.kind().name().equals(family.name());
        };
    }

    private static Shape shape(String function, String sql, Family... arguments) {
        return new Shape(function, sql, List.of(arguments));
    }

    private static Shape infix(String operator, Family left, Family right) {
        return shape(operator, "(%s " + operator.replace("%", "%%") + " %s)", left, right);
    }

    private static Shape function(String name, Family... arguments) {
        return shape(name, name + "(" + "%s, ".repeat(arguments.length - 1) + "%s)", arguments);
    }

    private <T> T pick(List<T> options) {
        return options.get(random.nextInt(options.size()));
    }
}
