package dev.aviary.node;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.aviary.shared.error.AviaryException;
import dev.aviary.shared.error.ErrorCode;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.util.concurrent.Executors;

/** The HTTP port. A node is live from the start, and ready while it takes statements. */
final class HealthServer implements AutoCloseable {
    private final HttpServer server;
    private volatile boolean ready;

    HealthServer(InetSocketAddress address) {
        try {
            server = HttpServer.create(address, 0);
        } catch (IOException e) {
            throw new AviaryException(
                    ErrorCode.IO_ERROR,
                    "Cannot listen for HTTP on %s:%d: %s"
                            .formatted(address.getHostString(), address.getPort(), e.getMessage()),
                    e);
        }
        server.setExecutor(Executors.newVirtualThreadPerTaskExecutor());
        server.createContext("/", this::answer);
        server.start();
    }

    int port() {
        return server.getAddress().getPort();
    }

    void setReady(boolean ready) {
        this.ready = ready;
    }

    @Override
    public void close() {
        server.stop(0);
    }

    private void answer(HttpExchange exchange) throws IOException {
        try (exchange) {
            switch (exchange.getRequestURI().getPath()) {
                case "/health/live" -> reply(exchange, HttpURLConnection.HTTP_OK, "live");
                case "/health/ready" -> {
                    if (ready) {
                        reply(exchange, HttpURLConnection.HTTP_OK, "ready");
                    } else {
                        reply(exchange, HttpURLConnection.HTTP_UNAVAILABLE, "not ready");
                    }
                }
                default ->
                    reply(
                            exchange,
                            HttpURLConnection.HTTP_NOT_FOUND,
                            "Aviary serves /health/live and /health/ready here");
            }
        }
    }

    private static void reply(HttpExchange exchange, int status, String line) throws IOException {
        byte[] body = (line + "\n").getBytes(StandardCharsets.UTF_8);
        boolean head = exchange.getRequestMethod().equals("HEAD");
        exchange.getResponseHeaders().set("Content-Type", "text/plain; charset=utf-8");
        exchange.sendResponseHeaders(status, head ? -1 : body.length);
        if (!head) {
            exchange.getResponseBody().write(body);
        }
    }
}
