/** One running node: its configuration, its data folder, and the wiring of every other module. */
package dev.aviary.node;
