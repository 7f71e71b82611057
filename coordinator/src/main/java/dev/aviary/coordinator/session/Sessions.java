package dev.aviary.coordinator.session;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.Ticker;
import dev.aviary.shared.catalog.Catalog;
import dev.aviary.shared.error.AviaryException;
import dev.aviary.shared.error.ErrorCode;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.Base64;

/** The open sessions, by token. Drivers rarely close one, so they expire when idle, and their number is bounded. */
public final class Sessions {
    /** Long, because JDBC never logs in again, and a pool may keep a connection unused overnight. */
    static final Duration IDLE_LIMIT = Duration.ofHours(24);

    static final Duration CLAIM_LIMIT = Duration.ofMinutes(10);

    private static final int MAX_SESSIONS = 100_000;
    private static final int MAX_UNCLAIMED_SESSIONS = 10_000;
    private static final int TOKEN_BYTES = 32;

    private final Passwords passwords;
    private final Engine engine;
    private final Settings defaults;
    private final SecureRandom random = new SecureRandom();
    private final Cache<String, Session> open;
    private final Cache<String, Session> unclaimed;

    /** @param defaults the server's: see {@link Settings#with} */
    public Sessions(Passwords passwords, Engine engine, Settings defaults) {
        this(passwords, engine, defaults, Ticker.systemTicker());
    }

    Sessions(Passwords passwords, Engine engine, Settings defaults, Ticker clock) {
        this.passwords = passwords;
        this.engine = engine;
        this.defaults = defaults;
        this.open = cache(MAX_SESSIONS, IDLE_LIMIT, clock);
        this.unclaimed = cache(MAX_UNCLAIMED_SESSIONS, CLAIM_LIMIT, clock);
    }

    /** @throws AviaryException UNAUTHENTICATED, which does not say whether the user exists */
    public Session login(String user, String password) {
        return start(user, password, open);
    }

    /**
     * Logs in a client that may send its password with every call. The session lasts only if its token is soon used, so
     * that such a client cannot crowd out the others' sessions.
     */
    public Session loginForOneCall(String user, String password) {
        return start(user, password, unclaimed);
    }

    /** @throws AviaryException UNAUTHENTICATED, if the token names no session */
    public Session resume(String token) {
        Session session = open.getIfPresent(token);
        if (session != null) {
            return session;
        }
        Session claimed = unclaimed.getIfPresent(token);
        if (claimed == null) {
            throw new AviaryException(
                    ErrorCode.UNAUTHENTICATED,
                    "The session has ended: it was closed, was idle too long, or the server restarted. Connect again");
        }
        open.put(token, claimed);
        return claimed;
    }

    public void close(Session session) {
        open.invalidate(session.token());
        unclaimed.invalidate(session.token());
    }

    private Session start(String user, String password, Cache<String, Session> sessions) {
        String name = passwords.verify(user, password);
        if (name == null) {
            throw new AviaryException(ErrorCode.UNAUTHENTICATED, "Wrong user name or password");
        }
        byte[] secret = new byte[TOKEN_BYTES];
        random.nextBytes(secret);
        String token = Base64.getUrlEncoder().withoutPadding().encodeToString(secret);
        Session session = new Session(token, new Scope(name, Catalog.DEFAULT_DATABASE, defaults), engine);
        sessions.put(token, session);
        return session;
    }

    private static Cache<String, Session> cache(int size, Duration idleLimit, Ticker clock) {
        // Upkeep is tiny, and cheaper on the caller's thread than waking another.
        return Caffeine.newBuilder()
                .maximumSize(size)
                .expireAfterAccess(idleLimit)
                .ticker(clock)
                .executor(Runnable::run)
                .build();
    }
}
