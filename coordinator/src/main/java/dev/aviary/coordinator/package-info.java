/** Wires the coordinator role. The packages below follow a statement's way: session, statement, sql, plan, view, query. */
package dev.aviary.coordinator;
