/** ORDER BY, with and without a limit. Values become order-preserving words, and words are radix-sorted. */
package dev.aviary.worker.sort;
