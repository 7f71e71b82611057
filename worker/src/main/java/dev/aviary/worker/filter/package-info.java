/** Filters that run on chunks as they lie in the cache, into a mask with a bit for each row. */
package dev.aviary.worker.filter;
