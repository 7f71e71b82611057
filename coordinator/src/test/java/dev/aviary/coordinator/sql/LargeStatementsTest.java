package dev.aviary.coordinator.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.aviary.coordinator.sql.parse.SqlLimits;
import dev.aviary.shared.error.AviaryException;
import dev.aviary.shared.error.ErrorCode;
import dev.aviary.shared.expr.Expr;
import dev.aviary.shared.expr.Operators;
import dev.aviary.shared.plan.Plan;
import java.util.concurrent.CompletableFuture;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Long statements bind, and deep ones are refused, on the stack of a virtual thread. */
class LargeStatementsTest {
    @Test
    void aHundredThousandRows() {
        BoundQuery insert = bind("INSERT INTO sales (qty, item, price, time) VALUES "
                + repeat(100_000, ", ", i -> "(" + i + ", 'item', -1.5, '2024-01-01 00:00:00')"));

        assertThat(((Plan.Values) insert.plan()).rows()).hasSize(100_000);
    }

    @Test
    void anInListIsOneCall() {
        Plan plan = bind("SELECT qty FROM sales WHERE qty IN (" + repeat(100_000, ",", String::valueOf) + ")")
                .plan();

        Expr.Call in = (Expr.Call) ((Plan.Filter) plan).condition();
        assertThat(in.function()).isEqualTo(Operators.IN);
        assertThat(in.arguments()).hasSize(100_001);
    }

    @Test
    void longChainsAreFlat() {
        Plan filter = bind("SELECT item, qty FROM sales WHERE "
                        + repeat(2_000, " OR ", i -> i % 2 == 0 ? "item LIKE '" + i + "'" : "qty BETWEEN 0 AND " + i))
                .plan();
        assertThat(((Expr.Call) ((Plan.Filter) filter).condition()).arguments()).hasSize(2_000);

        Plan union = bind(repeat(1_000, " UNION ALL ", i -> "SELECT " + i)).plan();
        assertThat(((Plan.Union) union).inputs()).hasSize(1_000);
    }

    @Test
    void whatIsJustWithinTheLimitsBinds() {
        bind("SELECT sum(qty" + " + qty".repeat(240) + ") FROM sales");
        bind("SELECT " + "abs(".repeat(64) + "qty" + ")".repeat(64) + " FROM sales");
        bind("SELECT q + 1 AS q FROM (".repeat(64) + "SELECT qty q FROM sales" + ") WHERE q > 1".repeat(64));
    }

    @Test
    void whatIsPastThemIsRefused() {
        refused("SELECT " + "(".repeat(100_000) + "1", "parentheses");
        refused("SELECT " + "CASE WHEN true THEN ".repeat(1_000) + "1", "CASE");
        refused("SELECT 1" + " + 1".repeat(2_000), "levels of operators");
        refused("SELECT 1" + "::INT".repeat(2_000), "levels of operators");
        refused("SELECT 1" + " BETWEEN 1 AND 2".repeat(4_000), "levels of operators");
        refused("SELECT true" + " OR true".repeat(100_000), "terms in one expression");
        refused("SELECT 1" + " UNION SELECT 1".repeat(5_000), "SELECTs");
        refused("SELECT '" + " ".repeat(SqlLimits.STATEMENT_CHARACTERS) + "'", "characters");
    }

    @Test
    void aShortTextCannotStandForAHugePlan() {
        refused(
                "SELECT qty a0, " + repeat(60, ", ", i -> "a%d + a%d AS a%d".formatted(i, i, i + 1)) + " FROM sales",
                "repeated terms");
        refused("SELECT " + "CASE ".repeat(60) + "1" + " WHEN 1 THEN 2 WHEN 2 THEN 1 END".repeat(60), "repeated terms");
        refused(
                "WITH t0 AS (SELECT 1), "
                        + repeat(
                                30,
                                ", ",
                                i -> "t%d AS (SELECT * FROM t%d UNION ALL SELECT * FROM t%d)".formatted(i + 1, i, i))
                        + " SELECT * FROM t30",
                "SELECTs");
        refused(
                "WITH t0 AS (SELECT 1), " + repeat(500, ", ", i -> "t%d AS (SELECT * FROM t%d)".formatted(i + 1, i))
                        + " SELECT * FROM t500",
                "levels of queries");
    }

    private static void refused(String sql, String limit) {
        assertThatThrownBy(() -> bind(sql))
                .hasMessageContaining(limit)
                .isInstanceOfSatisfying(
                        AviaryException.class, e -> assertThat(e.code()).isEqualTo(ErrorCode.LIMIT_EXCEEDED));
    }

    private static BoundQuery bind(String sql) {
        return AviaryException.await(CompletableFuture.supplyAsync(() -> Sales.bind(sql), Thread::startVirtualThread));
    }

    private static String repeat(int times, String separator, IntFunction<String> part) {
        return IntStream.range(0, times).mapToObj(part).collect(Collectors.joining(separator));
    }
}
