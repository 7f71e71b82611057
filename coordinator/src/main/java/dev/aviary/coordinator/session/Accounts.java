package dev.aviary.coordinator.session;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.aviary.shared.catalog.Catalog;
import dev.aviary.shared.catalog.Change;
import dev.aviary.shared.catalog.Commits;
import dev.aviary.shared.catalog.Snapshots;
import dev.aviary.shared.error.AviaryException;
import dev.aviary.shared.error.ErrorCode;
import java.security.SecureRandom;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The users and their passwords, of which the catalog keeps only hashes. */
public final class Accounts implements Passwords {
    public static final String ADMIN = "admin";

    private static final int MAX_REMEMBERED = 1000;

    private final Snapshots snapshots;
    private final Commits commits;
    private final byte[] secret = new byte[32];

    /** Hashing takes one core at most, however many logins fail. */
    private final Semaphore hashing = new Semaphore(1, true);

    /** The fingerprint of each stored hash's password, once it has been given. A new password has a new hash. */
    private final Cache<String, String> remembered =
            Caffeine.newBuilder().maximumSize(MAX_REMEMBERED).build();

    public Accounts(Snapshots snapshots, Commits commits) {
        this.snapshots = snapshots;
        this.commits = commits;
        new SecureRandom().nextBytes(secret);
    }

    /** Makes the user {@value #ADMIN} on the first start. Later starts do not ask for the password. */
    public void ensureAdmin(Supplier<String> firstPassword) {
        if (snapshots.latest().passwordHashes().containsKey(ADMIN)) {
            return;
        }
        String password = firstPassword.get();
        if (password.isEmpty()) {
            throw new AviaryException(ErrorCode.INVALID_ARGUMENT, "The password of " + ADMIN + " cannot be empty");
        }
        String hash = PasswordHash.of(password);
        AviaryException.await(commits.commit(List.of(new Change.SetPasswordHash(ADMIN, hash))));
        remembered.put(hash, PasswordHash.fingerprint(password, secret));
    }

    @Override
    public @Nullable String verify(String user, String password) {
        String name = Catalog.fold(user);
        String hash = snapshots.latest().passwordHashes().get(name);
        String fingerprint = PasswordHash.fingerprint(password, secret);
        if (hash != null && fingerprint.equals(remembered.getIfPresent(hash))) {
            return name;
        }
        hashing.acquireUninterruptibly();
        try {
            if (hash == null) {
                // An unknown user is refused no sooner than a wrong password.
                var _ = PasswordHash.of(password);
                return null;
            }
            // A pool opens its connections together, and one ahead in the queue may have done the work.
            if (!fingerprint.equals(remembered.getIfPresent(hash)) && !PasswordHash.matches(hash, password)) {
                return null;
            }
            remembered.put(hash, fingerprint);
            return name;
        } finally {
            hashing.release();
        }
    }
}
