package dev.aviary.shared.function;

import java.time.ZoneId;

/** What resolving a call takes from the session. */
public record CallContext(ZoneId zone) {}
