package dev.aviary.shared.function.logic;

import dev.aviary.shared.expr.Operators;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The comparison operators. Every type has a total order, NaN included, so each has an exact opposite. */
public enum Comparison {
    EQUAL(Operators.EQUAL),
    NOT_EQUAL(Operators.NOT_EQUAL),
    LESS(Operators.LESS),
    GREATER_OR_EQUAL(Operators.GREATER_OR_EQUAL),
    GREATER(Operators.GREATER),
    LESS_OR_EQUAL(Operators.LESS_OR_EQUAL);

    private static final Map<String, Comparison> BY_SYMBOL =
            Stream.of(values()).collect(Collectors.toUnmodifiableMap(Comparison::symbol, comparison -> comparison));

    private final String symbol;

    Comparison(String symbol) {
        this.symbol = symbol;
    }

    public static @Nullable Comparison find(String symbol) {
        return BY_SYMBOL.get(symbol);
    }

    public String symbol() {
        return symbol;
    }

    /** The operator that is true where this one is false. */
    public Comparison negated() {
        return switch (this) {
            case EQUAL -> NOT_EQUAL;
            case NOT_EQUAL -> EQUAL;
            case LESS -> GREATER_OR_EQUAL;
            case GREATER_OR_EQUAL -> LESS;
            case GREATER -> LESS_OR_EQUAL;
            case LESS_OR_EQUAL -> GREATER;
        };
    }

    /** The operator that says the same with its sides swapped. */
    public Comparison mirrored() {
        return switch (this) {
            case EQUAL, NOT_EQUAL -> this;
            case LESS -> GREATER;
            case GREATER -> LESS;
            case LESS_OR_EQUAL -> GREATER_OR_EQUAL;
            case GREATER_OR_EQUAL -> LESS_OR_EQUAL;
        };
    }

    boolean ordering() {
        return this != EQUAL && this != NOT_EQUAL;
    }
}
