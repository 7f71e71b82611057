package dev.aviary.coordinator.session;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.aviary.shared.column.BatchStream;
import dev.aviary.shared.error.AviaryException;
import java.time.Duration;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class SessionsTest {
    private Duration now = Duration.ZERO;

    private final Sessions sessions = new Sessions(
            (user, password) -> password.equals("right") ? user : null,
            new NoEngine(),
            Settings.DEFAULT.with(Map.of("NUMBER_OF_INSERTS_FOR_REFRESH", "3")),
            () -> now.toNanos());

    @Test
    void aSessionLivesWhileItIsUsed() {
        Session session = sessions.login("ann", "right");
        for (int day = 0; day < 3; day++) {
            now = now.plus(Sessions.IDLE_LIMIT).minusSeconds(1);
            assertThat(sessions.resume(session.token())).isSameAs(session);
        }
        now = now.plus(Sessions.IDLE_LIMIT);
        assertThatThrownBy(() -> sessions.resume(session.token())).hasMessageContaining("Connect again");
    }

    @Test
    void aLoginForOneCallLastsOnlyIfItsTokenIsUsed() {
        Session claimed = sessions.loginForOneCall("ann", "right");
        Session forgotten = sessions.loginForOneCall("ann", "right");
        sessions.resume(claimed.token());
        now = now.plus(Sessions.CLAIM_LIMIT);
        assertThat(sessions.resume(claimed.token())).isSameAs(claimed);
        assertThatThrownBy(() -> sessions.resume(forgotten.token())).isInstanceOf(AviaryException.class);
    }

    @Test
    void setOverridesTheConnectionWhichOverridesTheServer() {
        Session session = sessions.login("ann", "right");
        Setting inserts = Setting.NUMBER_OF_INSERTS_FOR_REFRESH;
        assertThat(inserts.get(session.scope().settings())).isEqualTo("3");

        session.configure("number_of_inserts_for_refresh", "4");
        session.set(inserts, "5");
        session.configure("number_of_inserts_for_refresh", "4");
        assertThat(inserts.get(session.scope().settings())).isEqualTo("5");

        session.reset(inserts);
        assertThat(inserts.get(session.scope().settings())).isEqualTo("4");
        assertThat(inserts.get(sessions.login("ann", "right").scope().settings()))
                .isEqualTo("3");
    }

    @Test
    void eachSettingChangesItselfAlone() {
        Map<String, String> values = Map.of(
                "time_zone", "europe/paris",
                "Use_Analytical_Views", "off",
                "max_partitions_per_refresh_insert", " 7 ",
                "number_of_inserts_for_refresh", "1",
                "refresh_restartability", "FALSE");
        assertThat(Settings.DEFAULT.with(values))
                .isEqualTo(new Settings(ZoneId.of("Europe/Paris"), false, 7, 1, false));
    }

    @Test
    void aWrongNameOrValueSaysWhatWouldDo() {
        assertRefused("use_analytic_views", "true", "Did you mean \"use_analytical_views\"?");
        assertRefused("colour", "red", "SHOW ALL");
        assertRefused("TimeZone", "Europe/Pariss", "Did you mean \"Europe/Paris\"?");
        assertRefused("refresh_restartability", "maybe", "true or false");
        for (String count : List.of("0", "-1", "1.5", "", "99999999999")) {
            assertRefused("max_partitions_per_refresh_insert", count, "a whole number");
        }
    }

    private static void assertRefused(String name, String value, String message) {
        assertThatThrownBy(() -> Settings.DEFAULT.with(Map.of(name, value)))
                .isInstanceOf(AviaryException.class)
                .hasMessageContaining(message);
    }

    /** For sessions that run nothing. */
    private static final class NoEngine implements Engine {
        @Override
        public Signature prepare(String sql, Scope scope) {
            throw new UnsupportedOperationException();
        }

        @Override
        public Outcome execute(String sql, Rows parameters, Session session) {
            throw new UnsupportedOperationException();
        }

        @Override
        public BatchStream read(Outcome.Read read, Scope scope) {
            throw new UnsupportedOperationException();
        }

        @Override
        public Directory directory() {
            throw new UnsupportedOperationException();
        }
    }
}
