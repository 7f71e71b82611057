package dev.aviary.coordinator.session;

import org.jspecify.annotations.Nullable;

/** Checks logins. */
@FunctionalInterface
public interface Passwords {
    /** The user's name as it is stored, or null if there is no such user or the password is wrong. */
    @Nullable
    String verify(String user, String password);
}
