package dev.aviary.shared.function;

import static dev.aviary.shared.function.Exprs.batch;
import static dev.aviary.shared.function.Exprs.call;
import static dev.aviary.shared.function.Exprs.cast;
import static dev.aviary.shared.function.Exprs.cells;
import static dev.aviary.shared.function.Exprs.column;
import static dev.aviary.shared.function.Exprs.evaluate;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.aviary.shared.column.Batch;
import dev.aviary.shared.column.BytesColumn;
import dev.aviary.shared.column.Column;
import dev.aviary.shared.column.Dictionary;
import dev.aviary.shared.column.DictionaryColumn;
import dev.aviary.shared.column.LongColumn;
import dev.aviary.shared.expr.Expr;
import dev.aviary.shared.function.kernel.Range;
import dev.aviary.shared.type.DataType;
import dev.aviary.shared.type.Micros;
import java.math.BigDecimal;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class EvaluatorTest {
    private static final Expr NUMBER = column(0, DataType.BIGINT);
    private static final Expr TEXT = column(0, DataType.VARCHAR);

    @Test
    void errorsShowTheValues() {
        assertThatThrownBy(() -> evaluate(call("+", NUMBER, 1), batch(DataType.BIGINT, 1L, Long.MAX_VALUE)))
                .hasMessage("Overflow: 9223372036854775807 + 1 is out of range for BIGINT");
        assertThatThrownBy(() -> evaluate(call("%", 7, NUMBER), batch(DataType.BIGINT, 0L)))
                .hasMessage("Division by zero in 7 % 0");
        assertThatThrownBy(() -> evaluate(cast(TEXT, DataType.INTEGER), batch(DataType.VARCHAR, "1", "one")))
                .hasMessage("Could not convert 'one' to INTEGER");
        DataType sum = DataType.decimal(38, 0);
        assertThatThrownBy(() -> evaluate(
                        cast(column(0, sum), DataType.BIGINT), batch(sum, new BigDecimal("9223372036854775808"))))
                .hasMessage("Overflow: 9223372036854775808 is out of range for BIGINT");
    }

    @Test
    void guardsKeepRowsFromFailing() {
        Batch numbers = batch(DataType.BIGINT, 0L, 2L, null);
        Expr quotient = call("//", 6, NUMBER);
        Expr three = call("=", quotient, 3);
        assertThat(evaluate(call("if", call("<>", NUMBER, 0), quotient, -1), numbers))
                .containsExactly(-1L, 3L, -1L);
        assertThat(evaluate(call("and", call("<>", NUMBER, 0), three), numbers)).containsExactly(false, true, null);
        assertThat(evaluate(call("or", call("=", NUMBER, 0), three), numbers)).containsExactly(true, true, null);
        assertThat(evaluate(call("coalesce", call("nullif", NUMBER, 2), quotient), numbers))
                .containsExactly(0L, 3L, null);
    }

    @Test
    void aDictionaryEntryFailsOnlyWhenAWantedRowUsesIt() {
        Dictionary dictionary = dictionary("1", "one", "2");
        Evaluator evaluator = Evaluator.compile(cast(TEXT, DataType.BIGINT));
        Batch underNull = coded(dictionary, 0, 1, 2);
        underNull.column(0).setNull(1);
        assertThat(cells(evaluator.evaluate(underNull), DataType.BIGINT)).containsExactly(1L, null, 2L);
        assertThatThrownBy(() -> evaluator.evaluate(coded(dictionary, 0, 1))).hasMessageContaining("'one'");
        assertThat(cells(evaluator.evaluate(coded(dictionary, 2, 0)), DataType.BIGINT))
                .containsExactly(2L, 1L);

        Column flags = batch(DataType.BOOLEAN, true, false).column(0);
        Batch guarded = new Batch(2, new Column[] {coded(dictionary, 0, 1).column(0), flags});
        assertThat(evaluate(call("if", column(1, DataType.BOOLEAN), cast(TEXT, DataType.BIGINT), 0), guarded))
                .containsExactly(1L, 0L);
    }

    @Test
    void textResultsKeepOneDictionaryWhileTheInputsGrowAndChange() {
        Evaluator evaluator = Evaluator.compile(call("upper", TEXT));
        Dictionary first = dictionary("a", "b");
        DictionaryColumn result = (DictionaryColumn) evaluator.evaluate(coded(first, 1, 0));
        Dictionary results = result.dictionary();
        int codeOfB = result.codes()[0];

        first.add(new byte[] {'c'}, 0, 1);
        first.publish();
        assertThat(cells(evaluator.evaluate(coded(first, 2, 1)), DataType.VARCHAR))
                .containsExactly("C", "B");

        result = (DictionaryColumn) evaluator.evaluate(coded(dictionary("B", "z"), 0, 1));
        assertThat(cells(result, DataType.VARCHAR)).containsExactly("B", "Z");
        assertThat(result.dictionary()).isSameAs(results);
        assertThat(result.codes()[0]).isEqualTo(codeOfB);
    }

    @Test
    void aVolatileCallIsNotRememberedForAnEntry() {
        assertThat(evaluate(call("||", TEXT, call("random")), coded(dictionary("a"), 0, 0)))
                .doesNotHaveDuplicates();
    }

    @Test
    void aCaseOfTextLiteralsGivesCodes() {
        Expr size = call("case", call("<", NUMBER, 10), "small", call("<", NUMBER, 100), "large");
        Column result = Evaluator.compile(size).evaluate(batch(DataType.BIGINT, 50L, 5L, 500L));
        assertThat(result).isInstanceOf(DictionaryColumn.class);
        assertThat(cells(result, DataType.VARCHAR)).containsExactly("large", "small", null);
    }

    @Test
    void resultsCarryBoundsForGrouping() {
        Batch numbers = batch(DataType.BIGINT, 15L, 250L, 99L);
        assertThat(bounds(call("//", NUMBER, 10), numbers)).isEqualTo(new Range(1, 25));
        assertThat(bounds(call("+", NUMBER, 1), numbers)).isEqualTo(new Range(16, 251));
        assertThat(bounds(call("if", call("<", NUMBER, 20), 3, 7), numbers)).isEqualTo(new Range(3, 7));
        Batch moments = batch(DataType.TIMESTAMP, Micros.HOUR, 2 * Micros.DAY);
        Expr moment = column(0, DataType.TIMESTAMP);
        assertThat(bounds(call("hour", moment), moments)).isEqualTo(new Range(0, 23));
        assertThat(bounds(call("month", moment), moments)).isEqualTo(Range.only(1));
        assertThat(bounds(cast(moment, DataType.DATE), moments)).isEqualTo(new Range(0, 2));
    }

    @Test
    void likeDoesNotBacktrack() {
        Expr like = call("like", TEXT, "%a".repeat(200) + "%" + "a".repeat(50_000) + "b%");
        assertThat(evaluate(like, batch(DataType.VARCHAR, "a".repeat(1_000_000))))
                .containsExactly(false);
    }

    @Test
    void longListsAreLookedUp() {
        for (long spacing : new long[] {3, 1L << 40}) {
            Object[] arguments = Stream.concat(
                            Stream.of(NUMBER), LongStream.range(-5_000, 5_000).mapToObj(i -> i * spacing))
                    .toArray();
            Batch numbers = batch(
                    DataType.BIGINT,
                    -5_000 * spacing,
                    4_999 * spacing,
                    5_000 * spacing,
                    1L,
                    Long.MIN_VALUE,
                    Long.MAX_VALUE);
            assertThat(evaluate(call("in", arguments), numbers))
                    .containsExactly(true, true, false, false, false, false);
        }
    }

    private static Range bounds(Expr expression, Batch batch) {
        return Range.known((LongColumn) Evaluator.compile(expression).evaluate(batch));
    }

    private static Dictionary dictionary(Object... entries) {
        return new Dictionary((BytesColumn) batch(DataType.VARCHAR, entries).column(0));
    }

    private static Batch coded(Dictionary dictionary, int... codes) {
        DictionaryColumn column = new DictionaryColumn();
        System.arraycopy(codes, 0, column.reset(codes.length, dictionary), 0, codes.length);
        return new Batch(codes.length, new Column[] {column});
    }
}
