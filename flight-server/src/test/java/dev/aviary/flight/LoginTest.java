package dev.aviary.flight;

import static org.apache.arrow.flight.FlightStatusCode.INVALID_ARGUMENT;
import static org.apache.arrow.flight.FlightStatusCode.NOT_FOUND;
import static org.apache.arrow.flight.FlightStatusCode.UNAUTHENTICATED;
import static org.apache.arrow.flight.SessionOptionValueFactory.makeSessionOptionValue;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.aviary.shared.error.AviaryException;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.Map;
import org.apache.arrow.flight.CallOption;
import org.apache.arrow.flight.CloseSessionRequest;
import org.apache.arrow.flight.FlightCallHeaders;
import org.apache.arrow.flight.GetSessionOptionsRequest;
import org.apache.arrow.flight.HeaderCallOption;
import org.apache.arrow.flight.SessionOptionValue;
import org.apache.arrow.flight.SetSessionOptionsRequest;
import org.apache.arrow.flight.SetSessionOptionsResult;
import org.apache.arrow.flight.SetSessionOptionsResult.ErrorValue;
import org.junit.jupiter.api.Test;

class LoginTest extends ServerFixture {
    @Test
    void everyCallNeedsALogin() {
        assertFails(UNAUTHENTICATED, "login is needed", () -> client.getCatalogs());
        assertFails(UNAUTHENTICATED, "login is needed", () -> client.getCatalogs(header("authorization", "Basic !")));
        assertFails(UNAUTHENTICATED, "Connect again", () -> client.getCatalogs(header("authorization", "Bearer x")));
        assertFails(UNAUTHENTICATED, "Wrong user name or password", () -> flight.authenticateBasicToken(USER, "no"));
    }

    @Test
    void aPasswordWorksOnAnyCallWithoutPadding() {
        byte[] credentials = (USER + ":" + PASSWORD).getBytes(StandardCharsets.UTF_8);
        String basic = "Basic " + Base64.getEncoder().withoutPadding().encodeToString(credentials);
        assertThat(options(header("authorization", basic))).containsEntry("schema", makeSessionOptionValue("default"));
    }

    @Test
    void headersConfigureTheSession() {
        assertThat(options(token, header("database", "sales"), header("timezone", "asia/tokyo"), header("other", "x")))
                .containsEntry("schema", makeSessionOptionValue("sales"))
                .containsEntry("TimeZone", makeSessionOptionValue("Asia/Tokyo"));
        assertFails(NOT_FOUND, "nowhere", () -> options(token, header("database", "nowhere")));
        assertFails(INVALID_ARGUMENT, "true or false", () -> options(token, header("use_analytical_views", "2")));
    }

    @Test
    void sessionOptionsAreCheckedOneByOne() {
        Map<String, SessionOptionValue> wanted = Map.of(
                "schema", makeSessionOptionValue("sales"),
                "use_analytical_views", makeSessionOptionValue(false),
                "catalog", makeSessionOptionValue("elsewhere"),
                "colour", makeSessionOptionValue(1));
        assertThat(client.setSessionOptions(new SetSessionOptionsRequest(wanted), token)
                        .getErrors())
                .isEqualTo(Map.of(
                        "catalog", new SetSessionOptionsResult.Error(ErrorValue.INVALID_VALUE),
                        "colour", new SetSessionOptionsResult.Error(ErrorValue.INVALID_NAME)));
        assertThat(options(token))
                .containsEntry("schema", makeSessionOptionValue("sales"))
                .containsEntry("use_analytical_views", makeSessionOptionValue("false"));
    }

    @Test
    void aClosedSessionsTokenIsRefused() {
        client.closeSession(new CloseSessionRequest(), token);
        assertFails(UNAUTHENTICATED, "Connect again", () -> client.getCatalogs(token));
    }

    @Test
    void aPortInUseIsNamed() {
        assertThatThrownBy(() -> FlightSqlServer.start(sessions, "127.0.0.1", server.port()))
                .isInstanceOf(AviaryException.class)
                .hasMessageContaining("Cannot listen on 127.0.0.1:" + server.port());
    }

    private Map<String, SessionOptionValue> options(CallOption... options) {
        return client.getSessionOptions(new GetSessionOptionsRequest(), options).getSessionOptions();
    }

    private static CallOption header(String name, String value) {
        FlightCallHeaders headers = new FlightCallHeaders();
        headers.insert(name, value);
        return new HeaderCallOption(headers);
    }
}
