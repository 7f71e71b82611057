/**
 * Arrow Flight SQL over sessions. Writes finish before GetFlightInfo answers, and reads run in DoGet, where drivers can
 * cancel them. Handles and tickets carry all that they need, so nothing is kept between calls but the session. Touches
 * only the coordinator's session package.
 */
package dev.aviary.flight;
