/**
 * Logins, sessions and their settings: all that a protocol server needs to run SQL for a client. The statements
 * themselves are behind {@link dev.aviary.coordinator.session.Engine}. Knows nothing of Flight or of actors.
 */
package dev.aviary.coordinator.session;
