package dev.aviary.shared.function;

import dev.aviary.shared.error.AviaryException;
import dev.aviary.shared.error.ErrorCode;
import dev.aviary.shared.expr.Expr;
import dev.aviary.shared.function.cast.Casts;
import dev.aviary.shared.function.definition.CallSite;
import dev.aviary.shared.function.definition.CastRules;
import dev.aviary.shared.function.definition.Coercion;
import dev.aviary.shared.function.definition.FunctionDefinition;
import dev.aviary.shared.function.definition.Stability;
import dev.aviary.shared.function.logic.LogicFunctions;
import dev.aviary.shared.function.number.NumberFunctions;
import dev.aviary.shared.function.text.TextFunctions;
import dev.aviary.shared.function.time.TimeFunctions;
import dev.aviary.shared.type.DataType;
import java.time.ZoneId;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The function table. Every operator and function is resolved here, into calls whose conversions are all explicit. */
public final class Functions {
    private static final Map<String, FunctionDefinition> TABLE = index(Stream.of(
                    LogicFunctions.definitions(),
                    Casts.definitions(),
                    NumberFunctions.definitions(),
                    TextFunctions.definitions(),
                    TimeFunctions.definitions(),
                    SessionFunction.definitions())
            .flatMap(List::stream));

    private static final CallSite.Resolver RESOLVER = new CallSite.Resolver() {
        @Override
        public Expr call(String name, List<Expr> arguments, ZoneId zone) {
            return Functions.call(name, arguments, new CallContext(zone));
        }

        @Override
        public Expr fold(Expr expression) {
            return Constants.fold(expression);
        }
    };

    private Functions() {}

    /**
     * Resolves a call by any of a function's names, in any letter case. The result may be a call of another function:
     * {@code year(x)} is {@code date_part('year', x)}, and {@code nullif} is a CASE.
     *
     * @throws AviaryException NOT_FOUND for an unknown name, TYPE_MISMATCH for arguments that do not fit
     */
    public static Expr call(String name, List<Expr> arguments, CallContext context) {
        FunctionDefinition definition = get(name);
        return definition.resolve(new CallSite(definition.name(), arguments, context.zone(), RESOLVER));
    }

    /** A value that has the type is returned as it is. A NULL or a parameter without a type is given the type. */
    public static Expr cast(Expr value, DataType type, CallContext context) {
        return CastRules.cast(value, type, context.zone());
    }

    /** As {@link #cast}, but a value that does not convert becomes NULL. */
    public static Expr tryCast(Expr value, DataType type, CallContext context) {
        return CastRules.tryCast(value, type, context.zone());
    }

    /** The type for a result that may be any of these values. It is the type NULL only if they all are bare NULLs. */
    public static DataType commonType(List<Expr> values) {
        return Coercion.commonType(values, Coercion.Purpose.RESULT);
    }

    public static @Nullable FunctionDefinition find(String name) {
        return TABLE.get(name.toLowerCase(Locale.ROOT));
    }

    /** Whether an expression's value depends on its input row alone. */
    public static boolean immutable(Expr expression) {
        return !expression.anyMatch(
                node -> node instanceof Expr.Call call && get(call.function()).stability() != Stability.IMMUTABLE);
    }

    /** Every name and alias, in lower case. */
    public static Set<String> names() {
        return TABLE.keySet();
    }

    static FunctionDefinition get(String name) {
        FunctionDefinition definition = find(name);
        if (definition == null) {
            throw new AviaryException(ErrorCode.NOT_FOUND, "There is no function named " + name);
        }
        return definition;
    }

    /** Fails if two definitions share a name. */
    private static Map<String, FunctionDefinition> index(Stream<FunctionDefinition> definitions) {
        return definitions
                .flatMap(definition -> Stream.concat(Stream.of(definition.name()), definition.aliases().stream())
                        .map(name -> Map.entry(name, definition)))
                .collect(Collectors.toUnmodifiableMap(Map.Entry::getKey, Map.Entry::getValue));
    }
}
