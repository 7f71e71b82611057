/**
 * Brings views up to date. The scheduler journals only requests and their ends. A refresh's progress is the coverage that
 * it commits to the catalog, so running a request again does just what is left.
 */
package dev.aviary.coordinator.refresh;
