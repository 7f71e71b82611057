package dev.aviary.shared.function;

import static dev.aviary.shared.function.Exprs.call;
import static dev.aviary.shared.function.Exprs.cast;
import static dev.aviary.shared.function.Exprs.column;
import static dev.aviary.shared.function.Exprs.text;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.aviary.shared.column.Batch;
import dev.aviary.shared.error.AviaryException;
import dev.aviary.shared.error.ErrorCode;
import dev.aviary.shared.expr.Expr;
import dev.aviary.shared.type.DataType;
import dev.aviary.shared.type.ValueText;
import java.sql.SQLException;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;

class FunctionsTest {
    private static final Expr PARAMETER = new Expr.Parameter(0, DataType.NULL);
    private static final Expr MOMENT = column(0, DataType.TIMESTAMP);

    @Test
    void spellingsOfOneCallAreEqual() {
        assertThat(call("YEAR", MOMENT)).isEqualTo(call("date_part", "Years", MOMENT));
        assertThat(call("ifnull", MOMENT, MOMENT)).isEqualTo(call("coalesce", MOMENT, MOMENT));
    }

    @Test
    void aCallThatDependsOnTheZoneCarriesIt() {
        List<Expr> arguments = List.of(Exprs.expr("day"), column(0, DataType.TIMESTAMPTZ));
        Expr day = Functions.call("date_trunc", arguments, new CallContext(ZoneId.of("Europe/Paris")));
        assertThat(text(day)).isEqualTo("date_trunc('day', c0, 'Europe/Paris')");
    }

    @Test
    void aParameterTakesTheTypeOfItsUse() {
        assertThat(((Expr.Call) call("<", MOMENT, PARAMETER)).argument(1))
                .isEqualTo(new Expr.Parameter(0, DataType.TIMESTAMP));
        assertThat(((Expr.Call) call("upper", PARAMETER)).argument(0).type()).isEqualTo(DataType.VARCHAR);
        assertThat(((Expr.Call) call("+", MOMENT, PARAMETER)).argument(1).type())
                .isEqualTo(DataType.INTERVAL);
    }

    @Test
    void refusalsNameTheCause() {
        assertThatThrownBy(() -> call("nope")).hasMessage("There is no function named nope");
        assertThatThrownBy(() -> call("+", MOMENT, MOMENT))
                .hasMessageContaining("+ does not take (TIMESTAMP, TIMESTAMP)");
        assertThatThrownBy(() -> call("<", MOMENT, 1)).hasMessageContaining("compare TIMESTAMP with INTEGER");
        assertThatThrownBy(() -> call("date_trunc", "fortnight", MOMENT)).hasMessageContaining("'fortnight'");
        assertThatThrownBy(() -> call("year", column(0, DataType.TIME))).hasMessageContaining("'year' for TIME");
        assertThatThrownBy(() -> cast(MOMENT, DataType.INTEGER)).hasMessage("Cannot cast TIMESTAMP to INTEGER");
    }

    /** Whatever the arguments, a call is refused with a reason or it runs. */
    @Test
    void noCallReachesAnInternalError() {
        List<Expr> values = new ArrayList<>(List.of(Exprs.expr(null), Exprs.expr("day"), Exprs.expr(2)));
        SampleTable.SOURCES.forEach(source -> values.add(column(SampleTable.SOURCES.indexOf(source), source.type())));
        Random random = new Random(1);
        Batch batch = new Batch(
                SampleTable.ROWS, SampleTable.random(random, ZoneOffset.UTC).columns(random));
        RunContext run = new RunContext(List.of(), Instant.EPOCH, ZoneOffset.UTC, "admin", "default");
        for (String name : new TreeSet<>(Functions.names())) {
            for (int attempt = 0; attempt < 300; attempt++) {
                List<Expr> arguments = random.ints(random.nextInt(4), 0, values.size())
                        .mapToObj(values::get)
                        .toList();
                try {
                    Expr expression = Constants.fold(Functions.call(name, arguments, Exprs.UTC), run);
                    assertThat(text(expression)).isNotEmpty();
                    assertThat(Exprs.evaluate(expression, batch)).hasSize(batch.rows());
                } catch (AviaryException refused) {
                    assertThat(refused.code()).isNotEqualTo(ErrorCode.INTERNAL);
                }
            }
        }
    }

    @Test
    void functionsOutsideThePropertyTestAgreeWithDuckDb() throws SQLException {
        Map<String, Expr> calls = new LinkedHashMap<>();
        Expr moment = cast("2021-01-03 04:05:06.789", DataType.TIMESTAMP);
        for (String field : List.of(
                "year",
                "isoyear",
                "week",
                "yearweek",
                "dayofweek",
                "hour",
                "millisecond",
                "epoch",
                "julian",
                "era",
                "timezone_hour")) {
            calls.put(field + "(TIMESTAMP '2021-01-03 04:05:06.789')", call(field, moment));
        }
        for (String function : List.of("ln", "log", "exp")) {
            for (int argument : List.of(-1, 0, 1000)) {
                calls.put(
                        "round(" + function + "(" + argument + "), 9) + 0",
                        call("+", call("round", call(function, argument), 9), 0));
            }
        }
        calls.put("power(2, -2)", call("power", 2, -2));
        calls.put("power(1, 'nan')", call("power", 1, "nan"));
        calls.put("make_date(2024, 2, 29)", call("make_date", 2024, 2, 29));
        calls.put(
                "DATE '2024-03-01' - DATE '2023-03-01'",
                call("-", cast("2024-03-01", DataType.DATE), cast("2023-03-01", DataType.DATE)));
        calls.put(
                "DATE '2024-03-01' + TIME '10:00'",
                call("+", cast("2024-03-01", DataType.DATE), cast("10:00", DataType.TIME)));
        calls.put("INTERVAL '1 month 1 day' * 1.5::DOUBLE", call("*", cast("1 month 1 day", DataType.INTERVAL), 1.5));
        calls.put("minute(TIME '10:20:30')", call("minute", cast("10:20:30", DataType.TIME)));
        calls.put("century(DATE '0000-01-01')", call("century", cast("0000-01-01", DataType.DATE)));
        calls.put("'a'::BLOB || 'b'::BLOB", call("||", cast("a", DataType.BLOB), cast("b", DataType.BLOB)));
        try (Oracle oracle = new Oracle(ZoneId.of("UTC"), "SELECT 0 AS id")) {
            calls.forEach((sql, expression) -> {
                Expr.Literal value = (Expr.Literal) Constants.fold(expression);
                Oracle.Answer answer = oracle.ask(sql);
                assertThat(value.type()).as(sql).hasToString(answer.type());
                assertThat(value.value())
                        .as(sql)
                        .isEqualTo(ValueText.parse(answer.outcomes().getFirst(), value.type(), ZoneOffset.UTC));
            });
        }
    }
}
