/** Query plans and their fragments: immutable values that the coordinator makes and workers run. */
package dev.aviary.shared.plan;
