package dev.aviary.shared.catalog;

import dev.aviary.shared.type.DataType;
import java.math.BigDecimal;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The order in which one commit's new partitions get their ids: numbers by value, NULL last, and all else by its
 * canonical text, in which dates and times are in order already. Replaying the journal must give the same ids for ever,
 * so this depends on nothing outside the package.
 */
public final class PartitionOrder implements Comparator<List<@Nullable String>> {
    private final List<TableColumn> columns;

    public PartitionOrder(List<TableColumn> columns) {
        this.columns = columns;
    }

    @Override
    public int compare(List<@Nullable String> left, List<@Nullable String> right) {
        for (int i = 0; i < columns.size(); i++) {
            int order = compare(left.get(i), right.get(i), columns.get(i).type());
            if (order != 0) {
                return order;
            }
        }
        return 0;
    }

    private static int compare(@Nullable String left, @Nullable String right, DataType type) {
        if (left == null || right == null) {
            return Boolean.compare(left == null, right == null);
        }
        if (left.equals(right)) {
            return 0;
        }
        int order = 0;
        if (type.floating()) {
            order = Double.compare(floating(left), floating(right));
        } else if (type.numeric()) {
            order = new BigDecimal(left).compareTo(new BigDecimal(right));
        }
        return order != 0 ? order : left.compareTo(right);
    }

    private static double floating(String text) {
        return switch (text) {
            case "inf" -> Double.POSITIVE_INFINITY;
            case "-inf" -> Double.NEGATIVE_INFINITY;
            case "nan", "-nan" -> Double.NaN;
            default -> Double.parseDouble(text);
        };
    }
}
