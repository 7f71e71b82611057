/** The sharded worker actors and their wiring. The packages below are the engine, which knows nothing of actors. */
package dev.aviary.worker;
