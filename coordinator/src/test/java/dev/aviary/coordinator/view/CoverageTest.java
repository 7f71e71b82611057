package dev.aviary.coordinator.view;

import static org.assertj.core.api.Assertions.assertThat;

import dev.aviary.shared.coverage.Coverage;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class CoverageTest {
    private final Sales sales = new Sales();

    @BeforeEach
    void coverOneDayOfTwoFiles() {
        sales.addFile(1, 100);
        sales.addFile(1, 20);
        sales.replaceLogicalView("chosen", "SELECT * FROM sales WHERE qty > 0");
        sales.createView("v", "SELECT region, sum(qty) FROM chosen GROUP BY region");
        sales.storeStates("v", "first", 5, 1);
    }

    @Test
    void aCoveredPartitionNeedsNothingFromTheBase() {
        assertThat(split(0)).isEqualTo("5 states, 0 rows");
        assertThat(status()).isEqualTo(new ViewStatus(ViewStatus.State.FRESH, 1, 0, 5, 120, 100, null));
    }

    @Test
    void anAppendKeepsTheStatesAndAddsOnlyTheNewFile() {
        sales.addFile(1, 3);

        assertThat(split(0)).isEqualTo("5 states, 3 rows");
        assertThat(status()).isEqualTo(new ViewStatus(ViewStatus.State.STALE, 1, 1, 5, 123, 100, null));
    }

    @Test
    void aNewPartitionComesFromTheBase() {
        sales.addFile(2, 7);

        assertThat(List.of(split(0), split(1))).containsExactly("5 states, 0 rows", "0 states, 7 rows");
    }

    @Test
    void aFileReplacedByOneOfTheSameSizeVoidsTheStates() {
        sales.removeOldestFile(1);
        sales.addFile(1, 100);

        assertThat(split(0)).isEqualTo("0 states, 120 rows");
    }

    @Test
    void statesCountOnlyUnderTheDefinitionThatBuiltThem() {
        sales.replaceLogicalView("chosen", "SELECT * FROM sales WHERE qty > 1");
        assertThat(split(0)).isEqualTo("0 states, 120 rows");

        sales.replaceLogicalView("chosen", "SELECT qty, region FROM sales AS renamed WHERE 0 < qty");
        assertThat(split(0)).isEqualTo("5 states, 0 rows");
    }

    @Test
    void anotherTableUnderTheSameNameIsNotCovered() {
        sales.replaceTable();
        sales.addFile(1, 100);

        assertThat(split(0)).isEqualTo("0 states, 100 rows");
    }

    @Test
    void aViewWhoseQueryNoLongerResolvesIsInvalid() {
        sales.replaceLogicalView("chosen", "SELECT region FROM sales");

        assertThat(status().state()).isEqualTo(ViewStatus.State.INVALID);
        assertThat(status().error()).contains("qty");
    }

    private String split(int ordinal) {
        Coverage coverage = sales.shape("v").coverage(sales.view("v"));
        return coverage.stateRows(ordinal) + " states, " + coverage.uncoveredRows(ordinal) + " rows";
    }

    private ViewStatus status() {
        return ViewStatus.of(sales.view("v"), sales.catalog(), sales.shapes);
    }
}
