package dev.aviary.worker.scan;

import dev.aviary.shared.column.Chunk;
import dev.aviary.shared.expr.Expr;
import dev.aviary.shared.parquet.ValueRange;
import org.jspecify.annotations.Nullable;

/** The unit of a scan's work: some rows, whose columns are loaded when first asked for. For one thread. */
interface RowGroup {
    int rows();

    Chunk chunk(Expr.ColumnRef column);

    /** The chunk of a column by which {@code selectedRows} rows are about to be grouped. */
    default Chunk keyChunk(Expr.ColumnRef column, int selectedRows) {
        return chunk(column);
    }

    /** Bounds on a column's values that are known without loading it. */
    default @Nullable ValueRange bounds(Expr.ColumnRef column) {
        return null;
    }
}
