package dev.aviary.coordinator.session;

import java.nio.charset.StandardCharsets;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.util.Base64;
import javax.crypto.SecretKeyFactory;
import javax.crypto.spec.PBEKeySpec;

/** Salted PBKDF2 hashes, stored as {@code algorithm$iterations$salt$hash} so that the cost can be raised later. */
final class PasswordHash {
    private static final String ALGORITHM = "PBKDF2WithHmacSHA256";

    /** About 60 ms on one core. */
    private static final int ITERATIONS = 200_000;

    private static final int SALT_BYTES = 16;
    private static final int HASH_BITS = 256;
    private static final SecureRandom RANDOM = new SecureRandom();

    private PasswordHash() {}

    static String of(String password) {
        byte[] salt = new byte[SALT_BYTES];
        RANDOM.nextBytes(salt);
        return hash(password, ALGORITHM, ITERATIONS, salt);
    }

    static boolean matches(String stored, String password) {
        String[] parts = stored.split("\\$", -1);
        String given = hash(
                password,
                parts[0],
                Integer.parseInt(parts[1]),
                Base64.getDecoder().decode(parts[2]));
        return MessageDigest.isEqual(stored.getBytes(StandardCharsets.UTF_8), given.getBytes(StandardCharsets.UTF_8));
    }

    /** One round alone, under a secret salt: for recognising, in memory, a password that has passed the full check. */
    static String fingerprint(String password, byte[] secret) {
        return hash(password, ALGORITHM, 1, secret);
    }

    private static String hash(String password, String algorithm, int iterations, byte[] salt) {
        try {
            byte[] hash = SecretKeyFactory.getInstance(algorithm)
                    .generateSecret(new PBEKeySpec(password.toCharArray(), salt, iterations, HASH_BITS))
                    .getEncoded();
            Base64.Encoder base64 = Base64.getEncoder();
            return String.join(
                    "$",
                    algorithm,
                    String.valueOf(iterations),
                    base64.encodeToString(salt),
                    base64.encodeToString(hash));
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("This JDK cannot compute " + algorithm, e);
        }
    }
}
