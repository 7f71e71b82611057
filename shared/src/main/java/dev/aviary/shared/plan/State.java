package dev.aviary.shared.plan;

import dev.aviary.shared.expr.Expr;

/** A mergeable part of an aggregate, kept over an expression. */
public record State(StateKind kind, Expr argument) {
    public static final State ROWS = new State(StateKind.ROWS, Expr.Literal.TRUE);
}
