package dev.aviary.shared.function;

import static org.assertj.core.api.Assertions.assertThat;

import dev.aviary.shared.column.Batch;
import dev.aviary.shared.column.Cells;
import dev.aviary.shared.column.Column;
import dev.aviary.shared.column.DictionaryColumn;
import dev.aviary.shared.column.DoubleColumn;
import dev.aviary.shared.column.LongColumn;
import dev.aviary.shared.column.TextColumn;
import dev.aviary.shared.error.AviaryException;
import dev.aviary.shared.error.ErrorCode;
import dev.aviary.shared.expr.Expr;
import dev.aviary.shared.expr.Operators;
import dev.aviary.shared.function.kernel.Range;
import dev.aviary.shared.function.kernel.TextInterner;
import dev.aviary.shared.type.DataType;
import dev.aviary.shared.type.ValueText;
import java.sql.SQLException;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Random expressions must have DuckDB's type, and in each row its value or an error where it has one. That must hold
 * row by row and in batches, with and without bounds and dictionaries, and before and after constants are folded.
 *
 * <p>The properties {@code aviary.seed} and {@code aviary.expressions} widen the search. It may then meet quirks that
 * Aviary does not copy: DuckDB negates a type's least value if that is a constant, rounds a NULL decimal to 0 where all
 * its digits are rounded away, and drops the sign of zero in greatest and least.
 */
class ExpressionPropertyTest {
    private static final int EXPRESSIONS = Integer.getInteger("aviary.expressions", 400);

    private static final Set<String> GUARDS = Set.of(Operators.CASE, Operators.COALESCE, Operators.AND, Operators.OR);

    private Random random;
    private ZoneId zone;
    private Column[] plain;
    private Column[] coded;

    @ParameterizedTest
    @CsvSource({"1, UTC", "2, America/New_York", "3, Asia/Kathmandu"})
    void agreesWithDuckDb(long seed, String zoneName) throws SQLException {
        random = new Random(seed + Long.getLong("aviary.seed", 0));
        zone = ZoneId.of(zoneName);
        SampleTable table = SampleTable.random(random, zone);
        plain = table.columns(random);
        coded = Stream.of(plain).map(ExpressionPropertyTest::withDictionary).toArray(Column[]::new);
        RandomExpressions expressions = new RandomExpressions(new Random(random.nextLong()), zone);
        List<String> disagreements = new ArrayList<>();
        int answered = 0;
        try (Oracle oracle = new Oracle(zone, table.query())) {
            for (int i = 0; i < EXPRESSIONS; i++) {
                RandomExpressions.Sample sample = expressions.next();
                Oracle.Answer answer = oracle.ask(sample.sql());
                answered += answer == null ? 0 : 1;
                try {
                    check(sample, answer, table);
                } catch (AssertionError | RuntimeException e) {
                    disagreements.add(sample.sql() + "\n    " + e + "\n");
                }
            }
        }
        disagreements.sort(Comparator.comparingInt(String::length));
        assertThat(disagreements).isEmpty();
        assertThat(answered).isGreaterThan(EXPRESSIONS * 3 / 4);
    }

    private void check(RandomExpressions.Sample sample, Oracle.Answer answer, SampleTable table) {
        Expr expression;
        try {
            expression = sample.resolve().get();
        } catch (AviaryException refused) {
            assertThat(answer).withFailMessage(refused.getMessage()).isNull();
            return;
        }
        Evaluator evaluator = Evaluator.compile(expression);
        List<String> outcomes = IntStream.range(0, SampleTable.ROWS)
                .mapToObj(row -> outcomes(evaluator, expression.type(), batch(plain, new int[] {row}, false))
                        .getFirst())
                .toList();
        // Where DuckDB cannot choose an overload Aviary does, and it gives a type where DuckDB's is NULL.
        if (answer != null && !answer.type().contains("NULL")) {
            assertThat(expression.type()).hasToString(answer.type());
            for (int row = 0; row < SampleTable.ROWS; row++) {
                if (!alike(outcomes.get(row), answer.outcomes().get(row), expression.type())
                        && !cutShort(expression, row, outcomes.get(row))) {
                    List<String> inputs = expression.columns().stream()
                            .mapToObj(table.texts().get(row)::get)
                            .toList();
                    throw new AssertionError(inputs + " gives " + outcomes.get(row) + ", not "
                            + answer.outcomes().get(row));
                }
            }
        }
        checkBatches(expression, outcomes, true);
        checkBatches(Constants.fold(expression), outcomes, false);
    }

    /** Under TRY, DuckDB evaluates no further arguments of a call once one is NULL, so it misses their errors. */
    private boolean cutShort(Expr expression, int row, String outcome) {
        Batch batch = batch(plain, new int[] {row}, false);
        return Oracle.ERROR.equals(outcome)
                && expression.anyMatch(node -> node instanceof Expr.Call call
                        && !GUARDS.contains(call.function())
                        && call.arguments().stream()
                                .map(argument -> outcomes(Evaluator.compile(argument), argument.type(), batch))
                                .collect(Collectors.toSet())
                                .containsAll(List.of(Collections.singletonList(null), List.of(Oracle.ERROR))));
    }

    /** Folding may spare a row its error, as in {@code x AND FALSE}, but never changes a value or adds an error. */
    private void checkBatches(Expr expression, List<String> outcomes, boolean sameErrors) {
        Evaluator evaluator = new Evaluator(expression, random.nextBoolean() ? 0 : DictionaryNode.MAX_RESULT_BYTES);
        for (int limit :
                new int[] {SampleTable.TAME_ROWS / 2, SampleTable.ROWS, 2, SampleTable.TAME_ROWS, SampleTable.ROWS}) {
            int[] rows = IntStream.range(0, limit)
                    .filter(row -> !Oracle.ERROR.equals(outcomes.get(row)))
                    .toArray();
            Batch batch = batch(random.nextBoolean() ? plain : coded, rows, random.nextBoolean());
            assertThat(outcomes(evaluator, expression.type(), batch))
                    .as("%s", expression)
                    .isEqualTo(IntStream.of(rows).mapToObj(outcomes::get).toList());
            if (sameErrors && rows.length < limit) {
                Batch all = batch(coded, IntStream.range(0, limit).toArray(), random.nextBoolean());
                assertThat(outcomes(evaluator, expression.type(), all)).containsExactly(Oracle.ERROR);
            }
        }
    }

    private List<String> outcomes(Evaluator evaluator, DataType type, Batch batch) {
        Column result;
        try {
            result = evaluator.evaluate(batch);
        } catch (AviaryException e) {
            assertThat(e.code()).isNotEqualTo(ErrorCode.INTERNAL);
            return List.of(Oracle.ERROR);
        }
        assertThat(result.size()).isEqualTo(batch.rows());
        List<String> texts = new ArrayList<>();
        for (int row = 0; row < batch.rows(); row++) {
            Object value = Cells.get(result, row, type);
            if (value != null
                    && result instanceof LongColumn longs
                    && !Range.known(longs).contains(longs.get(row))) {
                throw new AssertionError(value + " is outside " + Range.known(longs));
            }
            texts.add(value == null ? null : ValueText.format(value, type, zone));
        }
        return texts;
    }

    private static boolean alike(String actual, String expected, DataType type) {
        if (!type.floating()
                || actual == null
                || expected == null
                || actual.equals(Oracle.ERROR)
                || expected.equals(Oracle.ERROR)) {
            return Objects.equals(actual, expected);
        }
        double a = (Double) ValueText.parse(actual, type, ZoneOffset.UTC);
        double b = (Double) ValueText.parse(expected, type, ZoneOffset.UTC);
        return DoubleColumn.compare(a, b) == 0 || Math.abs(a / b - 1) < (type.equals(DataType.FLOAT) ? 1e-6 : 1e-14);
    }

    private static Batch batch(Column[] source, int[] rows, boolean bounded) {
        Column[] columns = new Column[source.length];
        for (int c = 0; c < columns.length; c++) {
            columns[c] = source[c].emptyLike();
            columns[c].append(source[c], rows, rows.length);
            if (bounded && columns[c] instanceof LongColumn longs) {
                Range.measure(longs).bound(longs);
            }
        }
        return new Batch(rows.length, columns);
    }

    private static Column withDictionary(Column column) {
        if (!(column instanceof TextColumn text)) {
            return column;
        }
        TextInterner texts = new TextInterner();
        LongColumn codes = new LongColumn();
        texts.addAll(text, codes);
        return texts.decode(codes, new DictionaryColumn());
    }
}
