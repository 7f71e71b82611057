/**
 * Keeps the catalog: the event-sourced singleton that commits to the journal, this node's replica of it, and the
 * deletion of warehouse files that no snapshot needs. {@link dev.aviary.coordinator.catalog.CatalogService} is the way
 * in. Touches the catalog model and the file store.
 */
package dev.aviary.coordinator.catalog;
