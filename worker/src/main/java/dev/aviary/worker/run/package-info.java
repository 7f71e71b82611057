/** What every operator of a running fragment shares: memory, cancellation, threads, thresholds and counters. */
package dev.aviary.worker.run;
