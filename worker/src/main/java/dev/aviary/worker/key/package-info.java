/** Turns values of any type into integers: codes for text, words for the rest, and dense ids for groups of them. */
package dev.aviary.worker.key;
