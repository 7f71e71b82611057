package dev.aviary.coordinator.sql;

import dev.aviary.shared.plan.Plan;
import dev.aviary.shared.type.DataType;
import dev.aviary.shared.type.Field;
import java.util.List;

/**
 * A query with its names resolved and its types checked. Views are expanded, so the plan reads tables alone.
 *
 * @param fields the plan's columns, with the names that the client sees
 * @param parameters the type of each {@code ?}, in order
 */
public record BoundQuery(Plan plan, List<Field> fields, List<DataType> parameters) {}
