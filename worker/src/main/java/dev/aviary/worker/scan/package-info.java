/** Runs a {@link dev.aviary.shared.plan.Plan.Read}: finds its row groups, filters them, and unpacks what passes. */
package dev.aviary.worker.scan;
