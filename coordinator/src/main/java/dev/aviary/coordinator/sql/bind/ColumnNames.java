package dev.aviary.coordinator.sql.bind;

import dev.aviary.shared.catalog.Catalog;
import dev.aviary.shared.catalog.ViewQuery;
import dev.aviary.shared.error.AviaryException;
import dev.aviary.shared.error.ErrorCode;
import dev.aviary.shared.type.DataType;
import dev.aviary.shared.type.Field;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.parser.SqlParserPos;

/** How the columns of a result are named. */
public final class ColumnNames {
    private ColumnNames() {}

    /** A view's names for the columns of its query, which keeps its own where the view gives none. */
    public static List<String> ofView(ViewQuery view, List<String> own) {
        List<String> given = view.columnNames();
        if (given.size() > own.size()) {
            throw new AviaryException(
                    ErrorCode.INVALID_STATEMENT,
                    "The view names " + given.size() + " columns, but its query has " + own.size());
        }
        return unique(
                Stream.concat(given.stream(), own.stream().skip(given.size())).toList());
    }

    public static List<Field> fields(List<String> names, List<DataType> types) {
        return IntStream.range(0, types.size())
                .mapToObj(i -> new Field(names.get(i), types.get(i)))
                .toList();
    }

    /** A result may repeat a name, but what another query reads may not: {@code a, a} becomes {@code a, a_1}. */
    static List<String> unique(List<String> names) {
        Map<String, Integer> repeats = new HashMap<>();
        List<String> unique = new ArrayList<>();
        for (String name : names) {
            String candidate = name;
            while (repeats.putIfAbsent(Catalog.fold(candidate), 0) != null) {
                candidate = name + "_" + repeats.merge(Catalog.fold(name), 1, Integer::sum);
            }
            unique.add(candidate);
        }
        return unique;
    }

    /** The name of an expression that has no alias: its text, on one line. */
    static String ofExpression(String source, SqlNode expression) {
        SqlParserPos position = expression.getParserPosition();
        String text = source.substring(position.getColumnNum() - 1, position.getEndColumnNum())
                .replaceAll("\\s+", " ");
        return text.replace(" ", "").equalsIgnoreCase("count(*)") ? "count_star()" : text;
    }
}
