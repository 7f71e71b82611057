/** What a node keeps between queries, under one budget: footers, decoded chunks, dictionaries and roll-ups. */
package dev.aviary.worker.cache;
