/** Turns a fragment into streams of operators, runs them, and carries their rows to the query's root. */
package dev.aviary.worker.fragment;
