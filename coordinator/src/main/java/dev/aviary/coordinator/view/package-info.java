/** Analytical views: what each stores, which queries it answers, and how far behind it is. Pure but for its caches. */
package dev.aviary.coordinator.view;
