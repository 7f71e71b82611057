package dev.aviary.coordinator.session;

import dev.aviary.shared.type.Field;
import java.util.List;

/** What executing a statement leaves for the client to fetch. It refers to nothing that the server holds. */
public sealed interface Outcome {
    List<Field> fields();

    /** A finished statement without a result, and how many rows it wrote. */
    record Count(long rows) implements Outcome {
        public static final Count NONE = new Count(0);

        @Override
        public List<Field> fields() {
            return List.of();
        }
    }

    /** A finished write that reports what it did. */
    record Report(Rows rows) implements Outcome {
        @Override
        public List<Field> fields() {
            return rows.fields();
        }
    }

    /**
     * A statement that changes nothing. It is checked, and runs each time it is fetched.
     *
     * @param parameters one row
     */
    record Read(String sql, List<Field> fields, Rows parameters) implements Outcome {}
}
