package dev.aviary.node.system;

import static dev.aviary.node.system.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.aviary.coordinator.table.Pace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Others change an external table's folder while Aviary serves it. */
class ChangingFilesTest extends SystemFixture {
    private static final String QUERY = "SELECT day, count(*), sum(qty) FROM sales GROUP BY day";

    @Override
    Pace pace() {
        return Pace.DEFAULT;
    }

    @BeforeEach
    void declareTwoDays() throws IOException {
        lake.writeSales("day=1/0.parquet", 100, 1);
        lake.writeSales("day=2/0.parquet", 100, 2);
        declare("sales");
    }

    @Test
    void changesAreNoticedWithNoCommand() throws IOException {
        lake.assertSameAnswer(aviary, QUERY);

        lake.writeSales("day=3/0.parquet", 10, 3);
        eventually(() -> lake.assertSameAnswer(aviary, QUERY));

        lake.writeSales("day=2/0.parquet", 100, 4);
        lake.remove("day=1");
        eventually(() -> lake.assertSameAnswer(aviary, QUERY));
    }

    @Test
    void changesWhileTheServerWasDownAreInItsFirstAnswer() throws Exception {
        restart(() -> lake.writeSales("day=3/0.parquet", 10, 3));

        lake.assertSameAnswer(aviary, QUERY);
    }

    @Test
    void aFileReplacedUnderAQueryMakesItRerun() throws Exception {
        assertRerunsAfter(() -> lake.writeSales("day=2/0.parquet", 70, 9));
    }

    @Test
    void aFileRemovedUnderAQueryMakesItRerun() throws Exception {
        assertRerunsAfter(() -> lake.remove("day=2"));
    }

    @Test
    void aFileStillBeingWrittenIsLeftForLater() throws IOException {
        List<String> before = aviary.lines(QUERY);
        byte[] whole = Files.readAllBytes(lake.root().resolve("day=1/0.parquet"));
        Path growing = lake.root().resolve("day=2/1.parquet");
        Files.write(growing, Arrays.copyOf(whole, whole.length / 2));

        aviary.run("REFRESH TABLE sales");
        assertThat(aviary.lines(QUERY)).containsExactlyInAnyOrderElementsOf(before);

        Files.write(growing, Arrays.copyOfRange(whole, whole.length / 2, whole.length), StandardOpenOption.APPEND);
        eventually(() -> lake.assertSameAnswer(aviary, QUERY));
    }

    @Test
    void aFileThatStaysUnfinishedIsNamed() throws IOException {
        Files.writeString(lake.root().resolve("day=2/cut.parquet"), "PAR1 and no more");

        eventually(() -> assertFails(QUERY, "day=2/cut.parquet"));
        assertThat(aviary.lines("SELECT count(*) FROM sales WHERE day = 1")).containsExactly("100");
    }

    @Test
    void aFileWithCorruptPagesIsNamed() throws IOException {
        byte[] bytes = Files.readAllBytes(lake.root().resolve("day=1/0.parquet"));
        Arrays.fill(bytes, 4, 400, (byte) 0xFF);
        Files.write(lake.root().resolve("day=2/corrupt.parquet"), bytes);
        aviary.run("REFRESH TABLE sales");

        assertFails(QUERY, "day=2/corrupt.parquet");
    }

    @Test
    void aFileWhoseTypeDoesNotFitIsNamedUntilItGoes() throws IOException {
        lake.write("day=2/text.parquet", "SELECT 'r0' AS region, 'many' AS qty");
        aviary.run("REFRESH TABLE sales");
        assertFails(QUERY, "day=2/text.parquet, which does not fit the table's type INTEGER");
        assertFails("SELECT count(*) FROM sales", "day=2/text.parquet");

        lake.remove("day=2/text.parquet");
        aviary.run("REFRESH TABLE sales");
        lake.assertSameAnswer(aviary, QUERY);
    }

    @Test
    void aMissingRootIsAnErrorAndNotAnEmptyTable() throws IOException {
        aviary.run("CREATE ANALYTICAL VIEW v REFRESH MANUAL AS " + QUERY);
        aviary.refresh("v");
        Path away = Files.move(lake.root(), lake.root().resolveSibling("away"));
        assertFails("REFRESH TABLE sales", lake.root().toString());
        assertFails(QUERY, lake.root().toString());
        assertFails("REFRESH ANALYTICAL VIEW v", lake.root().toString());

        Files.move(away, lake.root());
        assertThat(aviary.refresh("v")).isEqualTo("0 refreshed, 0 removed, 2 unchanged, 0 rows");
        lake.assertSameAnswerVia("v", aviary, QUERY);
    }

    @Test
    void aTableCanWaitForSuccess() throws IOException {
        String count = "SELECT count(*) FROM marked";
        createTable("marked", "TBLPROPERTIES ('wait_for_success' = 'true')");
        assertThat(aviary.lines(count)).containsExactly("0");
        Files.writeString(lake.root().resolve("_SUCCESS"), "");
        eventually(() -> assertThat(aviary.lines(count)).containsExactly("200"));

        lake.writeSales("day=3/0.parquet", 10, 3);
        aviary.run("REFRESH TABLE marked");
        assertThat(aviary.lines(count)).containsExactly("200");

        Files.writeString(lake.root().resolve("day=3/_SUCCESS"), "");
        aviary.run("REFRESH TABLE marked");
        assertThat(aviary.lines(count)).containsExactly("210");
    }

    private void assertRerunsAfter(Event change) throws Exception {
        CompletableFuture<List<String>> answer;
        try (GatedFiles.Gate gate = files.hold("day=2/")) {
            answer = CompletableFuture.supplyAsync(() -> aviary.lines(QUERY), Thread::startVirtualThread);
            gate.awaitReached();
            change.happen();
        }

        assertThat(answer.get())
                .containsExactlyInAnyOrderElementsOf(lake.duckDb().lines(QUERY));
    }
}
