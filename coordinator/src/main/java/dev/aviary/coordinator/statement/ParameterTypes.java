package dev.aviary.coordinator.statement;

import dev.aviary.coordinator.session.Rows;
import dev.aviary.coordinator.sql.Statements;
import dev.aviary.shared.type.DataType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a parameter's value from being bent to fit its place. In {@code quantity < ?} the parameter is an integer, and
 * 2.5 would be rounded. So where a value does not survive the cast, the statement is run as if it had named the type
 * that the client sent: {@code quantity < CAST(? AS DOUBLE)}.
 */
final class ParameterTypes {
    private ParameterTypes() {}

    /** The statement with those casts, or the same text if every value fits. */
    static String fit(String sql, List<DataType> inferred, Rows parameters) {
        Map<Integer, DataType> casts = new HashMap<>();
        for (int index = 0; index < inferred.size(); index++) {
            DataType sent = parameters.fields().get(index).type();
            for (List<@Nullable Object> row : parameters.values()) {
                Object value = row.get(index);
                if (value != null && !fits(value, sent, inferred.get(index))) {
                    casts.put(index, sent);
                    break;
                }
            }
        }
        return casts.isEmpty() ? sql : Statements.castParameters(sql, casts);
    }

    private static boolean fits(Object value, DataType sent, DataType place) {
        return switch (place.kind()) {
            case TINYINT -> !sent.numeric() || isInteger(value, Byte.SIZE);
            case SMALLINT -> !sent.numeric() || isInteger(value, Short.SIZE);
            case INTEGER -> !sent.numeric() || isInteger(value, Integer.SIZE);
            case BIGINT -> !sent.numeric() || isInteger(value, Long.SIZE);
            case DECIMAL -> {
                BigInteger unscaled = sent.numeric() ? unscaled(value, place.scale()) : BigInteger.ZERO;
                yield unscaled != null && new BigDecimal(unscaled).precision() <= place.precision();
            }
            case DATE -> !sent.equals(DataType.TIMESTAMP) && !sent.equals(DataType.TIMESTAMPTZ);
            // Text is also the type of a parameter whose place says nothing, as in SELECT ?.
            case VARCHAR -> sent.equals(DataType.VARCHAR);
            default -> true;
        };
    }

    private static boolean isInteger(Object number, int bits) {
        BigInteger integer = unscaled(number, 0);
        return integer != null && integer.bitLength() < bits;
    }

    /** The number times ten to the scale, or null if that is not whole. */
    private static @Nullable BigInteger unscaled(Object number, int scale) {
        BigDecimal exact = switch (number) {
            case Long integer -> BigDecimal.valueOf(integer);
            case Double real -> Double.isFinite(real) ? BigDecimal.valueOf(real) : null;
            default -> (BigDecimal) number;
        };
        if (exact == null) {
            return null;
        }
        BigDecimal cut = exact.setScale(scale, RoundingMode.DOWN);
        return cut.compareTo(exact) == 0 ? cut.unscaledValue() : null;
    }
}
