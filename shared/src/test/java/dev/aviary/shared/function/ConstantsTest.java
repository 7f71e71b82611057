package dev.aviary.shared.function;

import static dev.aviary.shared.function.Exprs.call;
import static dev.aviary.shared.function.Exprs.cast;
import static dev.aviary.shared.function.Exprs.column;
import static dev.aviary.shared.function.Exprs.expr;
import static dev.aviary.shared.function.Exprs.text;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.aviary.shared.expr.Expr;
import dev.aviary.shared.type.DataType;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import org.junit.jupiter.api.Test;

class ConstantsTest {
    private static final Expr NUMBER = column(0, DataType.INTEGER);
    private static final Expr DAY = column(1, DataType.DATE);
    private static final Expr FLAG = column(2, DataType.BOOLEAN);

    @Test
    void foldsCallsOfLiterals() {
        assertThat(folded(call("<", DAY, call("+", cast("2024-01-31", DataType.DATE), 1))))
                .isEqualTo("c1 < DATE '2024-02-01'");
        assertThat(folded(call("+", NUMBER, call("*", 2, 3)))).isEqualTo("c0 + 6");
    }

    @Test
    void leavesWhatFailsOrVaries() {
        assertThat(folded(call("if", FLAG, call("%", 1, 0), 2))).isEqualTo("CASE WHEN c2 THEN 1 % 0 ELSE 2 END");
        assertThat(folded(call("<", call("rand"), 0.5))).isEqualTo("random() < 0.5");
        assertThat(folded(call("current_timestamp"))).isEqualTo("now()");
    }

    @Test
    void flattensConnectivesAndDropsDecidedParts() {
        Expr small = call("<", NUMBER, 5);
        assertThat(folded(call("and", FLAG, call("and", true, small, call("or", false, FLAG)))))
                .isEqualTo("c2 AND (c0 < 5) AND c2");
        assertThat(folded(call("or", FLAG, call("=", 1, 1)))).isEqualTo("true");
        assertThat(folded(call("case", false, 1, FLAG, 2, true, 3, 4))).isEqualTo("CASE WHEN c2 THEN 2 ELSE 3 END");
    }

    @Test
    void pushesNotInwardsAndLiteralsRight() {
        Expr either = call("or", call("<", 5, NUMBER), call("is_null", DAY), call("not", FLAG));
        assertThat(folded(call("not", either))).isEqualTo("(c0 <= 5) AND (c1 IS NOT NULL) AND c2");
    }

    @Test
    void movesAWideningCastToTheLiteralOnlyWhereThatIsExact() {
        assertThat(Constants.fold(call("=", NUMBER, 7L))).isEqualTo(call("=", NUMBER, 7));
        assertThat(folded(call("in", NUMBER, 1.0, 2.0))).isEqualTo("c0 IN (1, 2)");
        assertThat(folded(call(">=", DAY, cast("2024-01-02 00:00", DataType.TIMESTAMP))))
                .isEqualTo("c1 >= DATE '2024-01-02'");
        assertThat(folded(call("<", NUMBER, 2.5))).isEqualTo("CAST(c0 AS DOUBLE) < 2.5");
        assertThat(folded(call("<", NUMBER, 1L << 40))).startsWith("CAST(c0 AS BIGINT)");
        assertThat(folded(call("=", cast(NUMBER, DataType.SMALLINT), 7))).startsWith("CAST(c0 AS SMALLINT)");
    }

    @Test
    void putsInParametersAndTheSession() {
        RunContext run = new RunContext(
                List.of(new Expr.Literal("2024-05-06", DataType.VARCHAR)),
                Instant.parse("2024-05-06T20:00:00Z"),
                ZoneId.of("Asia/Tokyo"),
                "ada",
                "sales");
        Expr since = call("<=", new Expr.Parameter(0, DataType.NULL), DAY);
        assertThat(text(Constants.fold(since, run))).isEqualTo("c1 >= DATE '2024-05-06'");
        assertThat(text(Constants.fold(call("current_date"), run))).isEqualTo("DATE '2024-05-07'");
        assertThat(Constants.fold(call("concat", call("user"), "@", call("current_database")), run))
                .isEqualTo(expr("ada@sales"));
        assertThatThrownBy(() -> Constants.fold(new Expr.Parameter(1, DataType.DATE), run))
                .hasMessage("Parameter 2 has no value");
    }

    @Test
    void aNumberGivenForAParameterIsNotRoundedInSilence() {
        Expr parameter = new Expr.Parameter(0, DataType.NULL);
        RunContext run =
                new RunContext(List.of((Expr.Literal) expr(2.5)), Instant.EPOCH, ZoneOffset.UTC, "ada", "sales");
        assertThat(text(Constants.fold(call(">=", NUMBER, parameter), run))).isEqualTo("CAST(c0 AS DOUBLE) >= 2.5");
        assertThatThrownBy(() -> Constants.fold(call("*", NUMBER, parameter), run))
                .hasMessageContaining("Parameter 1 is 2.5");
        assertThat(Constants.fold(cast(parameter, DataType.INTEGER), run)).isEqualTo(expr(2));
    }

    private static String folded(Expr expression) {
        return text(Constants.fold(expression));
    }
}
