package dev.aviary.coordinator.session;

import dev.aviary.shared.type.DataType;
import dev.aviary.shared.type.Field;
import java.util.List;

/**
 * What a statement takes and gives.
 *
 * @param fields the columns of its result; empty if it returns only a count
 * @param parameters the type of each {@code ?}, in order
 */
public record Signature(List<Field> fields, List<DataType> parameters) {
    public static final Signature EMPTY = new Signature(List.of(), List.of());
}
