/**
 * External tables: works out their columns from their files, and keeps their listings in the catalog current while
 * others change the folders. {@link dev.aviary.coordinator.table.ExternalTables} is the way in.
 *
 * <p>One look at a table goes {@code Listing} (what is there), {@code Differences} (from the catalog, and since when),
 * {@code Inspection} (the new files' footers), {@code Intake} (what to commit now). Only the first and third touch
 * files, and none of them changes any.
 */
package dev.aviary.coordinator.table;
