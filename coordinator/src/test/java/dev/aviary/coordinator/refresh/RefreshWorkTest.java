package dev.aviary.coordinator.refresh;

import static org.assertj.core.api.Assertions.assertThat;

import dev.aviary.coordinator.view.Sales;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class RefreshWorkTest {
    private final Sales sales = new Sales();

    @BeforeEach
    void coverFourDays() {
        IntStream.rangeClosed(1, 4).forEach(day -> sales.addFile(day, 100));
        sales.replaceLogicalView("recent", "SELECT * FROM sales WHERE day >= 1");
        sales.createView("v", "SELECT region, count(*) FROM recent GROUP BY region");
        sales.storeStates("v", "first", 5, 1, 2, 3, 4);
    }

    @Test
    void aFreshViewHasNothingToDo() {
        assertThat(work(null).isEmpty()).isTrue();
    }

    @Test
    void eachKindOfChangeCostsOnlyItsOwnRows() {
        long gone = sales.partition(3).id();
        sales.addFile(1, 7);
        sales.addFile(2, 90);
        sales.removeOldestFile(2);
        sales.removeOldestFile(3);
        sales.addFile(5, 11);

        assertThat(tasks(null)).containsExactly("append 7 to 1", "build 2 from 90", "build 5 from 11");
        assertThat(work(null).removedPartitionIds()).containsExactly(gone);
        assertThat(work(null).partitions()).isEqualTo(4);
    }

    @Test
    void partitionsOutsideTheFilterAreLeftOutAndLoseTheirStates() {
        sales.addFile(0, 100);
        sales.replaceLogicalView("recent", "SELECT * FROM sales WHERE day >= 2");

        assertThat(tasks(null)).isEmpty();
        assertThat(work(null).removedPartitionIds())
                .containsExactly(sales.partition(1).id());
    }

    @Test
    void aFullRefreshSkipsWhatItsOwnRequestHasBuilt() {
        sales.storeStates("v", "full", 5, 1, 2);
        sales.addFile(2, 7);

        assertThat(tasks("full")).containsExactly("append 7 to 2", "build 3 from 100", "build 4 from 100");
        assertThat(tasks("another")).hasSize(4).allMatch(task -> task.startsWith("build"));
    }

    private RefreshWork work(@Nullable String fullRequestId) {
        return RefreshWork.of(sales.view("v"), sales.shape("v"), fullRequestId);
    }

    private List<String> tasks(@Nullable String fullRequestId) {
        return work(fullRequestId).tasks().stream()
                .map(task -> task.append()
                        ? "append " + task.baseRows() + " to "
                                + task.partition().values().getFirst()
                        : "build " + task.partition().values().getFirst() + " from " + task.baseRows())
                .toList();
    }
}
