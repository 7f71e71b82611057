package dev.aviary.coordinator.sql;

import static dev.aviary.coordinator.sql.Sales.bind;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.aviary.shared.catalog.Catalog;
import dev.aviary.shared.error.AviaryException;
import dev.aviary.shared.error.ErrorCode;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BinderErrorsTest {
    /** The place that the error must point at is marked with {@code @}. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            SELECT qty FORM @sales                                    | SYNTAX_ERROR      | Did you mean "FROM" in place of "FORM"?
            SELECT qty FROM sales WHER @qty > 1                       | SYNTAX_ERROR      | Did you mean "WHERE"
            SELECT qty FROM sales s @GRUOP BY 1                       | SYNTAX_ERROR      | Did you mean "GROUP"?
            SELECT qty +@FROM sales                                   | SYNTAX_ERROR      | expected an expression
            SELECT qty FROM sales WHERE@                              | SYNTAX_ERROR      | end of the statement: expected an expression
            SELECT sum(qty @FROM sales                                | SYNTAX_ERROR      | a ")" is missing
            SELECT 1 FROM sales GROUP @qty                            | SYNTAX_ERROR      | expected BY
            SELECT 1 @# 2                                             | SYNTAX_ERROR      | "#"
            SELECT @regoin FROM sales                                 | NOT_FOUND         | Did you mean "region"?
            SELECT 1 FROM sales WHERE item = @"hammer"                | NOT_FOUND         | single quotes
            SELECT @sale.qty FROM sales                               | NOT_FOUND         | Did you mean "sales"?
            SELECT 1 FROM @sails                                      | NOT_FOUND         | Did you mean "sales"?
            SELECT 1 FROM @defalt.sales                               | NOT_FOUND         | Did you mean "default"?
            SELECT @cuont(*) FROM sales                               | NOT_FOUND         | Did you mean "count"?
            SELECT @date_trunk('day', time) FROM sales                | NOT_FOUND         | Did you mean "date_trunc"?
            SELECT 1::@BIGNIT                                         | NOT_FOUND         | Did you mean "BIGINT"?
            SELECT @qty, count(*) FROM sales                          | INVALID_STATEMENT | Column "qty" must be in GROUP BY
            SELECT region FROM sales GROUP BY 1 ORDER BY @qty         | INVALID_STATEMENT | Column "qty" must be in GROUP BY
            SELECT region FROM sales GROUP BY 1 HAVING @qty > 1       | INVALID_STATEMENT | Column "qty" must be in GROUP BY
            SELECT region FROM sales GROUP BY @2                      | INVALID_STATEMENT | GROUP BY 2 is out of range
            SELECT @count(*) FROM sales GROUP BY 1                    | INVALID_STATEMENT | cannot be used in GROUP BY
            SELECT 1 FROM sales WHERE @sum(qty) > 1                   | INVALID_STATEMENT | HAVING
            SELECT sum(@max(qty)) FROM sales                          | INVALID_STATEMENT | another aggregate
            SELECT @sum(*) FROM sales                                 | INVALID_STATEMENT | takes one expression
            SELECT DISTINCT region FROM sales ORDER BY @qty           | INVALID_STATEMENT | SELECT DISTINCT
            SELECT 1, 2 UNION @SELECT 1                               | INVALID_STATEMENT | Column count mismatch
            SELECT @*                                                 | INVALID_STATEMENT | needs a FROM
            VALUES (1, 2), @(3)                                       | INVALID_STATEMENT | This row has 1 value,
            SELECT @sum(item) FROM sales                              | TYPE_MISMATCH     | takes a number
            SELECT 1 FROM sales WHERE @time > 5                       | TYPE_MISMATCH     | TIMESTAMP with INTEGER
            SELECT 1 FROM sales WHERE @time                           | TYPE_MISMATCH     | BOOLEAN
            SELECT @time FROM sales UNION SELECT 1                    | TYPE_MISMATCH     | column 1 of UNION
            SELECT @* FROM logs                                       | NOT_SUPPORTED     | Column "tags" is nested
            SELECT 1 FROM sales @JOIN logs ON id = qty                | NOT_SUPPORTED     | Joins
            SELECT 1 FROM sales@, logs                                | NOT_SUPPORTED     | Joins
            SELECT 1 FROM sales WHERE qty IN (@SELECT 1)              | NOT_SUPPORTED     | Subqueries
            SELECT 1 WHERE EXISTS @(SELECT 1)                         | NOT_SUPPORTED     | Subqueries
            SELECT @sum(qty) OVER (ORDER BY 1 ROWS BETWEEN 1 PRECEDING AND CURRENT ROW) FROM sales | NOT_SUPPORTED | Window
            SELECT 1 FROM sales GROUP BY @ROLLUP (qty)                | NOT_SUPPORTED     | ROLLUP
            SELECT @stddev_samp(qty) FROM sales                       | NOT_SUPPORTED     | stddev_samp
            @SELECT 1 EXCEPT SELECT 2                                 | NOT_SUPPORTED     | EXCEPT
            SELECT @DISTINCT ON (qty) 1 FROM sales                    | NOT_SUPPORTED     | DISTINCT ON
            INSERT INTO logs (id) VALUES (1) @ON CONFLICT DO NOTHING  | NOT_SUPPORTED     | ON CONFLICT
            INSERT INTO sales (@qyt) VALUES (1)                       | NOT_FOUND         | Did you mean "qty"?
            INSERT INTO sales (qty) VALUES (1), @(1, 2)               | INVALID_STATEMENT | the INSERT needs 1
            INSERT INTO sales (qty) @SELECT time FROM sales           | TYPE_MISMATCH     | for column "qty"
            CREATE VIEW @v (a, b) AS SELECT 1                         | INVALID_STATEMENT | names 2 columns
            CREATE VIEW v AS @SELECT ?                                | INVALID_STATEMENT | parameters
            CREATE OR REPLACE VIEW recent AS SELECT * FROM @counts    | INVALID_STATEMENT | recent -> counts -> recent
            CREATE ANALYTICAL VIEW a AS SELECT sum(qty * @rand()) FROM sales        | INVALID_STATEMENT | rand()
            CREATE ANALYTICAL VIEW a AS SELECT @current_date, count(*) FROM sales   | INVALID_STATEMENT | current_date
            CREATE ANALYTICAL VIEW a AS SELECT @sum(sum(qty)) OVER () FROM sales    | INVALID_STATEMENT | window
            CREATE ANALYTICAL VIEW a AS @SELECT sum(qty) q_no_finalize FROM sales   | INVALID_STATEMENT | in _no_finalize
            CREATE ANALYTICAL VIEW @a_finalize AS SELECT sum(qty) FROM sales        | INVALID_STATEMENT | in _finalize
            CREATE ANALYTICAL VIEW a PARTITIONED BY (@item) AS SELECT 1 FROM sales  | NOT_FOUND         | item
            """)
    void saysWhatIsWrongAndWhere(String marked, ErrorCode code, String message) {
        assertThatThrownBy(() -> bind(marked.replace("@", "")))
                .hasMessageContaining(message)
                .hasMessageContaining("at line 1, column " + (marked.indexOf('@') + 1) + ":")
                .isInstanceOfSatisfying(
                        AviaryException.class, e -> assertThat(e.code()).isEqualTo(code));
    }

    @Test
    void anErrorInsideAViewPointsAtItsName() {
        Catalog catalog = Sales.withView(Sales.CATALOG, "CREATE VIEW broken AS SELECT gone FROM sales");

        assertThatThrownBy(() -> bind(new Binder(), "SELECT *\nFROM broken", catalog))
                .hasMessage("""
                        In view "broken": Column "gone" does not exist
                        at line 2, column 6:
                        FROM broken
                             ^""");
    }

    /** Cuts, drops and swaps the words of valid queries. Whatever comes of it binds, or is the user's error. */
    @Test
    void noSlipReachesAnInternalError() throws IOException {
        Random random = new Random(1);
        List<String> queries = BinderOracleTest.queries();
        Function<String, List<String>> words = sql -> new ArrayList<>(List.of(sql.split(" |(?=[(),])|(?<=[(),])")));
        List<String> vocabulary = queries.stream()
                .flatMap(sql -> words.apply(sql).stream())
                .distinct()
                .toList();
        for (int i = 0; i < Integer.getInteger("slips", 2_000); i++) {
            List<String> slip = words.apply(queries.get(random.nextInt(queries.size())));
            int at = random.nextInt(slip.size());
            switch (random.nextInt(4)) {
                case 0 -> slip.remove(at);
                case 1 -> slip.set(at, vocabulary.get(random.nextInt(vocabulary.size())));
                case 2 -> slip.add(at, vocabulary.get(random.nextInt(vocabulary.size())));
                default -> Collections.swap(slip, at, random.nextInt(slip.size()));
            }
            String sql = String.join(" ", slip);
            try {
                new Binder().bind(QueryText.of(sql), Sales.CATALOG, Sales.SCOPE);
            } catch (RuntimeException | AssertionError e) {
                assertThat(e).as(sql).isInstanceOf(AviaryException.class).hasMessageContaining("\nat line ");
                assertThat(e.getMessage()).as(sql).doesNotContain("org.apache", "Exception", "EXPR$");
            }
        }
    }
}
