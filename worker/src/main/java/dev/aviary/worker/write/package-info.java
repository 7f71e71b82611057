/** Writes the warehouse's files: tables' rows by partition, and views' states by refresh batch. */
package dev.aviary.worker.write;
