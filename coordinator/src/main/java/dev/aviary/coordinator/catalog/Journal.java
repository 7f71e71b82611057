package dev.aviary.coordinator.catalog;

import com.typesafe.config.Config;
import com.typesafe.config.ConfigFactory;
import dev.aviary.shared.error.AviaryException;
import dev.aviary.shared.error.ErrorCode;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;

/** Prepares the database that holds the journal, and gives the settings that point an actor system at it. */
public final class Journal {
    /** Goes up with any change to what is stored that an older build could not read. */
    static final int FORMAT_VERSION = 1;

    /** The setting that holds the journal's id, by which a warehouse knows it. */
    static final String ID_SETTING = "aviary.journal.id";

    /** FULL syncs each commit, and IMMEDIATE makes a second writer wait where it would otherwise fail. */
    private static final String SQLITE_OPTIONS =
            "?journal_mode=WAL&synchronous=FULL&busy_timeout=10000&foreign_keys=true&transaction_mode=IMMEDIATE";

    private Journal() {}

    /**
     * Opens the journal in a SQLite file, which is made if it is absent.
     *
     * @throws AviaryException if the file is no journal, or has a newer format than this build knows
     */
    public static Config sqlite(Path file) {
        String url = "jdbc:sqlite:" + file.toAbsolutePath().toUri() + SQLITE_OPTIONS;
        try {
            Files.createDirectories(file.toAbsolutePath().getParent());
            return ConfigFactory.parseMap(Map.of(
                            "pekko-persistence-jdbc.shared-databases.slick.db.url", url, ID_SETTING, prepare(url)))
                    .withFallback(ConfigFactory.parseResources("journal/sqlite.conf"));
        } catch (IOException | SQLException e) {
            throw new AviaryException(ErrorCode.IO_ERROR, "Cannot open the journal " + file + ": " + e.getMessage(), e);
        }
    }

    static void checkFormat(int formatVersion) {
        if (formatVersion > FORMAT_VERSION) {
            throw new AviaryException(
                    ErrorCode.NOT_SUPPORTED,
                    "The journal has format version %d, and this Aviary reads up to version %d: use a newer one"
                            .formatted(formatVersion, FORMAT_VERSION));
        }
    }

    /** Returns the journal's id. A journal that is refused is left as it was, since nothing is then committed. */
    private static String prepare(String url) throws IOException, SQLException {
        try (InputStream schema = Objects.requireNonNull(Journal.class.getResourceAsStream("/journal/sqlite.sql"));
                Connection connection = DriverManager.getConnection(url);
                Statement statement = connection.createStatement()) {
            connection.setAutoCommit(false);
            statement.executeUpdate(new String(schema.readAllBytes(), StandardCharsets.UTF_8));
            statement.executeUpdate(
                    "INSERT INTO aviary_journal SELECT '%s', %d WHERE NOT EXISTS (SELECT 1 FROM aviary_journal)"
                            .formatted(UUID.randomUUID(), FORMAT_VERSION));
            String id;
            try (ResultSet row = statement.executeQuery("SELECT id, format_version FROM aviary_journal")) {
                row.next();
                checkFormat(row.getInt("format_version"));
                id = row.getString("id");
            }
            connection.commit();
            return id;
        }
    }
}
