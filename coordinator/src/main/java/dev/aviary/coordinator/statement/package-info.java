/**
 * Carries out each kind of statement: it looks names up in a snapshot, has queries run, and commits changes to the
 * catalog. It keeps no state and parses nothing itself. Its way in is
 * {@link dev.aviary.coordinator.statement.StatementEngine}.
 */
package dev.aviary.coordinator.statement;
