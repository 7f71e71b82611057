package dev.aviary.coordinator.sql.bind;

import dev.aviary.shared.error.AviaryException;
import dev.aviary.shared.expr.Expr;
import dev.aviary.shared.function.Functions;
import dev.aviary.shared.type.DataType;
import dev.aviary.shared.type.DataType.Kind;
import dev.aviary.shared.type.Field;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.calcite.avatica.util.TimeUnit;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeSystemImpl;
import org.apache.calcite.sql.SqlIntervalQualifier;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql.type.SqlTypeFactoryImpl;
import org.apache.calcite.sql.type.SqlTypeMappingRule;
import org.apache.calcite.sql.type.SqlTypeName;
import org.jspecify.annotations.Nullable;

/** Aviary's types as Calcite's, one to one. All are nullable, and the function table decides which mix. */
final class CalciteTypes extends SqlTypeFactoryImpl {
    static final CalciteTypes FACTORY = new CalciteTypes();

    private static final Map<SqlTypeName, Kind> KINDS =
            Stream.of(Kind.values()).collect(Collectors.toUnmodifiableMap(CalciteTypes::name, kind -> kind));

    private final Map<DataType, RelDataType> known = new ConcurrentHashMap<>();

    private CalciteTypes() {
        super(new RelDataTypeSystemImpl() {
            @Override
            public int getMaxPrecision(SqlTypeName name) {
                return name == SqlTypeName.DECIMAL ? DataType.MAX_DECIMAL_DIGITS : super.getMaxPrecision(name);
            }

            @Override
            public int getMaxScale(SqlTypeName name) {
                return name == SqlTypeName.DECIMAL ? DataType.MAX_DECIMAL_DIGITS : super.getMaxScale(name);
            }
        });
    }

    static RelDataType toCalcite(DataType type) {
        return FACTORY.known.computeIfAbsent(type, FACTORY::create);
    }

    static RelDataType toCalcite(List<Field> fields) {
        return FACTORY.createStructType(
                fields.stream().map(field -> toCalcite(field.type())).toList(),
                fields.stream().map(Field::name).toList());
    }

    static DataType fromCalcite(RelDataType type) {
        Kind kind = Objects.requireNonNull(KINDS.get(type.getSqlTypeName()));
        return kind == Kind.DECIMAL ? DataType.decimal(type.getPrecision(), type.getScale()) : DataType.of(kind);
    }

    static List<Field> fields(RelDataType row) {
        return row.getFieldList().stream()
                .map(field -> new Field(field.getName(), fromCalcite(field.getType())))
                .toList();
    }

    /** The type of a UNION's row or column; null if the branches have none in common. */
    @Override
    public @Nullable RelDataType leastRestrictive(List<RelDataType> types, SqlTypeMappingRule rule) {
        if (types.getFirst().isStruct()) {
            return leastRestrictiveStructuredType(types);
        }
        try {
            return toCalcite(Functions.commonType(types.stream()
                    .<Expr>map(type -> new Expr.ColumnRef(0, fromCalcite(type)))
                    .toList()));
        } catch (AviaryException mismatch) {
            return null;
        }
    }

    private RelDataType create(DataType type) {
        RelDataType created = switch (type.kind()) {
            case DECIMAL -> createSqlType(SqlTypeName.DECIMAL, type.precision(), type.scale());
            case INTERVAL ->
                createSqlIntervalType(new SqlIntervalQualifier(TimeUnit.DAY, TimeUnit.SECOND, SqlParserPos.ZERO));
            default -> createSqlType(name(type.kind()));
        };
        return createTypeWithNullability(created, true);
    }

    private static SqlTypeName name(Kind kind) {
        return switch (kind) {
            case FLOAT -> SqlTypeName.REAL;
            case BLOB -> SqlTypeName.VARBINARY;
            case TIMESTAMPTZ -> SqlTypeName.TIMESTAMP_WITH_LOCAL_TIME_ZONE;
            case INTERVAL -> SqlTypeName.INTERVAL_DAY_SECOND;
            case NESTED -> SqlTypeName.OTHER;
            case NULL, BOOLEAN, TINYINT, SMALLINT, INTEGER, BIGINT, DECIMAL, DOUBLE, VARCHAR, DATE, TIME, TIMESTAMP ->
                SqlTypeName.valueOf(kind.name());
        };
    }
}
