/** Runs queries: pins a snapshot, plans, sends fragments to the workers, and starts over if a file changed. */
package dev.aviary.coordinator.query;
