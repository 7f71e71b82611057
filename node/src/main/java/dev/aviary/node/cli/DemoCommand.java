package dev.aviary.node.cli;

import dev.aviary.coordinator.session.Accounts;
import dev.aviary.node.demo.Demo;
import dev.aviary.node.demo.DemoEvents;
import dev.aviary.node.shell.SqlClient;
import java.io.IOException;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code aviary demo}. */
@Command(
        name = "demo",
        description = "See what an analytical view does, on made-up events, in under a minute.",
        sortOptions = false)
@SuppressWarnings("NullAway.Init") // picocli fills the fields
final class DemoCommand implements Callable<Integer> {
    @Option(
            names = "--rows",
            paramLabel = "N",
            defaultValue = "30000000",
            description = "About how many events to write (${DEFAULT-VALUE}).")
    long rows;

    @Mixin
    NodeOptions options;

    @Override
    public Integer call() throws IOException, InterruptedException {
        DemoEvents events = new DemoEvents(options.folder().path().resolve("demo-events"), rows);
        try (SqlClient client = new Connector(options, Accounts.ADMIN).toFolder()) {
            new Demo(client, Main.screen(), events).run(options.folder());
        }
        return 0;
    }
}
