/**
 * From a bound plan to the fragments of one run: pure functions of the plan and a snapshot. Scans, filters and
 * projections become reads, aggregates become states, and each aggregate over one table is offered to a router.
 */
package dev.aviary.coordinator.plan;
