package dev.aviary.shared.function.kernel;

import dev.aviary.shared.column.Column;

/** Computes one call for a batch. It is made for one compiled expression, so it may keep scratch space. */
public interface Kernel {
    Column apply(Frame frame);
}
