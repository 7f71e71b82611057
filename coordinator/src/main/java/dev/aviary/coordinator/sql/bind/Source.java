package dev.aviary.coordinator.sql.bind;

import dev.aviary.shared.catalog.QualifiedName;
import dev.aviary.shared.catalog.Table;
import dev.aviary.shared.catalog.TableColumn;
import dev.aviary.shared.plan.Plan;
import dev.aviary.shared.type.DataType;
import dev.aviary.shared.type.Field;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.plan.RelOptTable;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.logical.LogicalProject;
import org.apache.calcite.rel.logical.LogicalTableScan;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.schema.impl.AbstractTable;
import org.jspecify.annotations.Nullable;

/** What a FROM clause reads, as a table of Calcite's. Either a leaf of the plan or a view's algebra stands behind it. */
final class Source extends AbstractTable {
    private final List<Field> fields;
    private final @Nullable String database;
    private final @Nullable Plan leaf;
    private final @Nullable RelNode view;

    private Source(List<Field> fields, @Nullable String database, @Nullable Plan leaf, @Nullable RelNode view) {
        this.fields = fields;
        this.database = database;
        this.leaf = leaf;
        this.view = view;
    }

    static Source table(Table table) {
        List<TableColumn> columns = table.columns();
        Plan scan = new Plan.Scan(
                table.id(),
                columns.stream().map(TableColumn::id).toList(),
                columns.stream().map(TableColumn::type).toList());
        List<String> names = columns.stream().map(TableColumn::name).toList();
        return new Source(ColumnNames.fields(names, scan.types()), table.name().database(), scan, null);
    }

    static Source values(Plan.Values values) {
        List<String> names = IntStream.range(0, values.types().size())
                .mapToObj(i -> "col" + i)
                .toList();
        return new Source(ColumnNames.fields(names, values.types()), null, values, null);
    }

    static Source view(QualifiedName name, RelNode query, List<String> columnNames) {
        List<DataType> types = CalciteTypes.fields(query.getRowType()).stream()
                .map(Field::type)
                .toList();
        return new Source(ColumnNames.fields(ColumnNames.unique(columnNames), types), name.database(), null, query);
    }

    static Source of(RelOptTable table) {
        return table.unwrapOrThrow(Source.class);
    }

    @Nullable
    String database() {
        return database;
    }

    /** The step behind a scan that {@link #toRel} made. */
    Plan leaf() {
        return Objects.requireNonNull(leaf);
    }

    RelNode toRel(RelOptCluster cluster, RelOptTable self) {
        return view == null
                ? LogicalTableScan.create(cluster, self, List.of())
                : LogicalProject.create(
                        view,
                        List.of(),
                        cluster.getRexBuilder().identityProjects(view.getRowType()),
                        self.getRowType(),
                        Set.of());
    }

    @Override
    public RelDataType getRowType(RelDataTypeFactory factory) {
        return CalciteTypes.toCalcite(fields);
    }
}
