package dev.aviary.loadtests.harness;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.sql.Timestamp;
import java.time.LocalDateTime;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class RaceTest {
    private static final Query SUM = new Query("sum", random -> "SELECT sum(x) + " + random.nextInt(1000) + " FROM t");

    @Test
    void aWrongAnswerEndsTheRace() {
        try (Database one = holding("one", 1);
                Database same = holding("same", 1);
                Database other = holding("other", 2)) {
            assertThat(new Race(one, List.of(same)).run(SUM, 1, 2).peers()).hasSize(1);
            assertThatThrownBy(() -> new Race(one, List.of(same, other)).run(SUM, 1, 2))
                    .isInstanceOf(BenchmarkFailure.class)
                    .hasMessageContaining("other disagree");
        }
    }

    @Test
    void literalsChangeBetweenRunsAndRepeatForTheSameRun() {
        assertThat(SUM.sql(1)).isEqualTo(SUM.sql(1)).isNotEqualTo(SUM.sql(2));
    }

    @Test
    void answersAgreeAcrossDriversButExactNumbersMustBeExact() {
        LocalDateTime noon = LocalDateTime.of(2023, 1, 1, 12, 0);
        assertThat(row(7L, 0.1 + 0.2, noon, null)
                        .differenceFrom(row(BigInteger.valueOf(7), 0.3, Timestamp.valueOf(noon), null)))
                .isNull();
        assertThat(row(new BigDecimal("100000000000.01")).differenceFrom(row(new BigDecimal("100000000000.02"))))
                .isNotNull();
        assertThat(row(1, null).differenceFrom(row(1, 0))).isNotNull();
        assertThat(row(1).differenceFrom(new Answer(List.of(), 0))).isEqualTo("1 rows against 0");
    }

    @Test
    void mediansAndMeans() {
        Samples samples = new Samples();
        List.of(9.0, 1.0, 2.0).forEach(samples::add);
        assertThat(samples.median()).isEqualTo(2);
        samples.add(4);
        assertThat(samples.median()).isEqualTo(3);
        assertThat(Samples.geometricMean(List.of(2.0, 8.0))).isBetween(3.999, 4.001);
    }

    private static Answer row(Object... values) {
        return new Answer(List.of(Arrays.asList(values)), 0);
    }

    private static Database holding(String name, int value) {
        Database database = Database.connect(name, "jdbc:duckdb:", Map.of());
        database.run("CREATE TABLE t AS SELECT " + value + " AS x");
        return database;
    }
}
