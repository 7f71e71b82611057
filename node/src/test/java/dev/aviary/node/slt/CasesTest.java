package dev.aviary.node.slt;

import dev.aviary.node.TestNode;
import dev.aviary.worker.run.Thresholds;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** Every file under {@code cases}: once as users run the engine, and once with thresholds that a few rows cross. */
class CasesTest {
    private static final Path CASES = Path.of(System.getProperty("aviary.root"), "node/src/test/resources/cases");

    @TestFactory
    Stream<DynamicTest> withDefaultThresholds(@TempDir Path folder) throws IOException {
        return cases(TestNode.start(folder));
    }

    @TestFactory
    Stream<DynamicTest> withTinyThresholds(@TempDir Path folder) throws IOException {
        return cases(TestNode.start(folder, Thresholds.TINY));
    }

    @SuppressWarnings("StreamResourceLeak") // JUnit closes the stream that a factory returns
    private static Stream<DynamicTest> cases(TestNode node) throws IOException {
        return Files.walk(CASES)
                .filter(file -> file.toString().endsWith(".slt"))
                .sorted()
                .map(file -> {
                    String name = CASES.relativize(file).toString();
                    return DynamicTest.dynamicTest(name, () -> CaseRunner.run(node, name, Files.readString(file)));
                })
                .onClose(node::close);
    }
}
