package dev.aviary.node.system;

import dev.aviary.coordinator.session.Accounts;
import dev.aviary.coordinator.table.Pace;
import dev.aviary.node.AviaryProcess;
import dev.aviary.node.TestNode;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;

/** A node in a JVM of its own, which stalls for ever at some files, so that a kill finds its work at a known point. */
final class StallingServer implements AutoCloseable {
    private final Process process;
    private final BufferedReader answers;
    private final int port;

    /** @param stallAt a part of those files' paths */
    StallingServer(Path folder, String stallAt) throws IOException {
        process = AviaryProcess.command(StallingServer.class, folder.toString(), stallAt)
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        answers = process.inputReader(StandardCharsets.UTF_8);
        port = Integer.parseInt(answers.readLine());
    }

    /** Prints its port, and then for each line of input the files that it has opened. It ends when its input does. */
    static void main(String[] arguments) {
        GatedFiles files = new GatedFiles();
        files.hold(arguments[1]);
        TestNode node = TestNode.start(Path.of(arguments[0]), SystemFixture.AMPLE, Pace.DEFAULT, files::storeOn);
        IO.println(node.flightPort());
        while (IO.readln() != null) {
            IO.println(String.join("\t", files.opened()));
        }
        System.exit(0);
    }

    Client connect() throws SQLException {
        return new Client(DriverManager.getConnection(TestNode.jdbcUrl(port), Accounts.ADMIN, TestNode.PASSWORD));
    }

    List<String> opened() {
        try {
            process.getOutputStream().write('\n');
            process.getOutputStream().flush();
            return List.of(answers.readLine().split("\t"));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Sends SIGKILL, and waits until the process is gone. */
    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }
}
