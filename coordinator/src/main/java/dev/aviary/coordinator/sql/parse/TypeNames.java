package dev.aviary.coordinator.sql.parse;

import dev.aviary.coordinator.sql.Lookup;
import dev.aviary.coordinator.sql.Name;
import dev.aviary.shared.error.ErrorCode;
import dev.aviary.shared.type.DataType;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.BiConsumer;

/** The names of types, with the aliases of DuckDB, PostgreSQL and Hive. */
final class TypeNames {
    private static final DataType BARE_DECIMAL = DataType.decimal(18, 3);

    /** {@code FLOAT(n)} gives the bits of the mantissa. */
    private static final int FLOAT_BITS = 24;

    private static final SortedMap<String, DataType> TYPES = types();
    private static final Set<String> NOT_BUILT = Keywords.words("""
            ARRAY BIT ENUM HUGEINT INT128 JSON JSONB LARGEINT LIST MAP ROW STRUCT TIMETZ TIMESTAMP_MS TIMESTAMP_NS
            TIMESTAMP_S UBIGINT UHUGEINT UINTEGER USMALLINT UTINYINT UUID VARIANT""");

    private TypeNames() {}

    /**
     * @param sizes the numbers in parentheses. As in DuckDB, the length of a text and the digits of a time limit nothing
     * @param zoned whether WITH TIME ZONE follows
     */
    static DataType resolve(Name name, List<Name> sizes, boolean zoned) {
        String word = name.text().toUpperCase(Locale.ROOT);
        DataType type = TYPES.get(word);
        if (NOT_BUILT.contains(word) || (zoned && type != null && !type.equals(DataType.TIMESTAMP))) {
            String spelling = word + (zoned ? " WITH TIME ZONE" : "");
            throw name.position().error(ErrorCode.NOT_SUPPORTED, "The type " + spelling + " is not supported yet");
        }
        if (type == null) {
            throw Lookup.notFound("Type", name, TYPES.keySet());
        }
        if (sizes.isEmpty()) {
            return zoned ? DataType.TIMESTAMPTZ : type;
        }
        int precision = Clauses.wholeNumber(sizes.getFirst());
        int scale = sizes.size() > 1 ? Clauses.wholeNumber(sizes.get(1)) : 0;
        return switch (type.kind()) {
            case DECIMAL -> name.position().locating(() -> DataType.decimal(precision, scale));
            case FLOAT -> precision > FLOAT_BITS ? DataType.DOUBLE : type;
            default -> zoned ? DataType.TIMESTAMPTZ : type;
        };
    }

    private static SortedMap<String, DataType> types() {
        SortedMap<String, DataType> types = new TreeMap<>();
        BiConsumer<DataType, String> add =
                (type, names) -> Keywords.words(names).forEach(name -> types.put(name, type));
        add.accept(DataType.BOOLEAN, "BOOLEAN BOOL LOGICAL");
        add.accept(DataType.TINYINT, "TINYINT INT1");
        add.accept(DataType.SMALLINT, "SMALLINT INT2 INT16 SHORT");
        add.accept(DataType.INTEGER, "INTEGER INT INT4 INT32 SIGNED");
        add.accept(DataType.BIGINT, "BIGINT INT8 INT64 LONG");
        add.accept(BARE_DECIMAL, "DECIMAL DEC NUMERIC");
        add.accept(DataType.FLOAT, "FLOAT FLOAT4 REAL");
        add.accept(DataType.DOUBLE, "DOUBLE FLOAT8");
        add.accept(DataType.VARCHAR, "VARCHAR STRING TEXT CHAR CHARACTER BPCHAR NVARCHAR");
        add.accept(DataType.BLOB, "BLOB BYTEA BINARY VARBINARY");
        add.accept(DataType.DATE, "DATE");
        add.accept(DataType.TIME, "TIME");
        add.accept(DataType.TIMESTAMP, "TIMESTAMP DATETIME TIMESTAMP_US");
        add.accept(DataType.TIMESTAMPTZ, "TIMESTAMPTZ");
        add.accept(DataType.INTERVAL, "INTERVAL");
        return types;
    }
}
