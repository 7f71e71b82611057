/**
 * Which partitions a query needs, and which of them a view's states cover. Coordinator and workers each work this out
 * from the same snapshot, so messages carry no lists of files. Touches the catalog model and expressions.
 */
package dev.aviary.shared.coverage;
