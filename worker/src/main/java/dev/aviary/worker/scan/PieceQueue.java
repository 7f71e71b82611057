package dev.aviary.worker.scan;

import dev.aviary.worker.run.Run;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Hands row groups to a scan's threads. Each thread takes whole pieces while any are left, then helps with the rest. */
final class PieceQueue {
    private final List<Piece> pieces;
    private final boolean backwards;
    private final Queue<Piece> begun = new ConcurrentLinkedQueue<>();
    private int taken;

    PieceQueue(List<Piece> pieces, boolean backwards) {
        this.pieces = backwards ? pieces.reversed() : pieces;
        this.backwards = backwards;
    }

    /** One thread's row groups. Null ends them. */
    Supplier<@Nullable RowGroup> cursor(Run run) {
        Run.Reservation memory = run.reserve("decoding a row group");
        return new Supplier<@Nullable RowGroup>() {
            private @Nullable Piece current;

            @Override
            public @Nullable RowGroup get() {
                memory.resize(0);
                while (current != null || (current = nextPiece()) != null) {
                    RowGroup rowGroup = current.claim(backwards, memory);
                    if (rowGroup != null) {
                        return rowGroup;
                    }
                    begun.remove(current);
                    current = null;
                }
                return null;
            }
        };
    }

    private synchronized @Nullable Piece nextPiece() {
        if (taken == pieces.size()) {
            return begun.peek();
        }
        Piece piece = pieces.get(taken++);
        begun.add(piece);
        return piece;
    }
}
