/** Starts and stops a node's actor system. Touches only errors. */
package dev.aviary.shared.cluster;
