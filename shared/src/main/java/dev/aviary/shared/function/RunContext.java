package dev.aviary.shared.function;

import dev.aviary.shared.expr.Expr;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;

/** What stays the same during one run of a statement. Parameters may have any type: each is cast where it is used. */
public record RunContext(List<Expr.Literal> parameters, Instant now, ZoneId zone, String user, String database) {}
