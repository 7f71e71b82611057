/** The events suite: dashboards over a year of app events, with and without views, beside DuckDB. */
package dev.aviary.loadtests.events;
