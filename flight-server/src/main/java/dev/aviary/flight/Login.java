package dev.aviary.flight;

import dev.aviary.coordinator.session.Session;
import dev.aviary.coordinator.session.Sessions;
import dev.aviary.shared.error.AviaryException;
import dev.aviary.shared.error.ErrorCode;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import org.apache.arrow.flight.CallHeaders;
import org.apache.arrow.flight.CallStatus;
import org.apache.arrow.flight.FlightMethod;
import org.apache.arrow.flight.FlightProducer.CallContext;
import org.apache.arrow.flight.FlightServerMiddleware;
import org.apache.arrow.flight.auth2.Auth2Constants;
import org.apache.arrow.flight.auth2.AuthUtilities;
import org.jspecify.annotations.Nullable;

/** Finds the session of every call from its headers: by a bearer token, or by a password, which earns a token. */
final class Login implements FlightServerMiddleware {
    static final Key<Login> KEY = Key.of("aviary-login");

    private final Session session;
    private final boolean isNew;

    private Login(Session session, boolean isNew) {
        this.session = session;
        this.isNew = isNew;
    }

    static Session session(CallContext context) {
        return context.getMiddleware(KEY).session;
    }

    static Login check(Sessions sessions, FlightMethod method, CallHeaders headers) {
        try {
            String token = AuthUtilities.getValueFromAuthHeader(headers, Auth2Constants.BEARER_PREFIX);
            Session session = token == null ? byPassword(sessions, method, headers) : sessions.resume(token);
            for (String name : headers.keys()) {
                if (Session.isOption(name)) {
                    session.configure(name, headers.get(name));
                }
            }
            return new Login(session, token == null);
        } catch (RuntimeException e) {
            throw Errors.toFlight(e);
        }
    }

    private static Session byPassword(Sessions sessions, FlightMethod method, CallHeaders headers) {
        String credentials = decode(AuthUtilities.getValueFromAuthHeader(headers, Auth2Constants.BASIC_PREFIX));
        int colon = credentials.indexOf(':');
        if (colon < 0) {
            throw new AviaryException(ErrorCode.UNAUTHENTICATED, "A login is needed: give a user name and a password");
        }
        String user = credentials.substring(0, colon);
        String password = credentials.substring(colon + 1);
        return method == FlightMethod.HANDSHAKE
                ? sessions.login(user, password)
                : sessions.loginForOneCall(user, password);
    }

    /** Padding is optional, since Go's driver leaves it out. What cannot be decoded is no credentials. */
    private static String decode(@Nullable String base64) {
        try {
            return base64 == null ? "" : new String(Base64.getDecoder().decode(base64), StandardCharsets.UTF_8);
        } catch (IllegalArgumentException _) {
            return "";
        }
    }

    @Override
    public void onBeforeSendingHeaders(CallHeaders headers) {
        if (isNew) {
            headers.insert(Auth2Constants.AUTHORIZATION_HEADER, Auth2Constants.BEARER_PREFIX + session.token());
        }
    }

    @Override
    public void onCallCompleted(CallStatus status) {}

    @Override
    public void onCallErrored(Throwable failure) {
        Errors.log(AviaryException.from(failure));
    }
}
