package dev.aviary.coordinator.table;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.aviary.coordinator.table.ExternalTableSpec.PartitionKey;
import dev.aviary.shared.catalog.Catalog;
import dev.aviary.shared.catalog.Partition;
import dev.aviary.shared.catalog.Table;
import dev.aviary.shared.catalog.TableColumn;
import dev.aviary.shared.error.AviaryException;
import dev.aviary.shared.storage.LocalFileStore;
import dev.aviary.shared.type.DataType;
import dev.aviary.shared.type.Field;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TableDefinerTest {
    private static final List<Field> DECLARED = List.of(new Field("x", DataType.BIGINT));

    private Path warehouse;
    private ParquetFolder folder;
    private TableDefiner definer;

    @BeforeEach
    void start(@TempDir Path temporary) throws SQLException {
        warehouse = temporary.resolve("warehouse");
        folder = new ParquetFolder(temporary.resolve("my data"));
        definer = new TableDefiner(new LocalFileStore(warehouse), warehouse, InstantSource.system(), Pace.DEFAULT);
    }

    @AfterEach
    void stop() throws SQLException {
        folder.close();
    }

    @Test
    void columnsAreTheUnionOfTheFilesWidened() throws Exception {
        folder.write("year=2001/month=10/a.parquet", "SELECT 1::INT AS Id, 'text' AS month, [1] AS tags");
        folder.write("year=2001/month=2/b", "SELECT 1.5::DOUBLE AS price, 2::BIGINT AS id, 10 AS month");
        for (String ignored :
                List.of(".a.crc", "_temporary/0/c.parquet", "_SUCCESS", "year=2001/month=2/d._COPYING_")) {
            folder.write(ignored, "SELECT 1 AS ignored");
        }

        Table table = define(folder.inferredTable());

        assertThat(columns(table))
                .containsExactly("Id BIGINT", "month BIGINT", "tags NESTED", "price DOUBLE", "year BIGINT");
        assertThat(table.partitionColumns()).extracting(TableColumn::name).containsExactly("year", "month");
        assertThat(table.partitions().values())
                .extracting(Partition::values)
                .containsExactly(List.of("2001", "2"), List.of("2001", "10"));
        assertThat(table.external().problem()).isNull();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "1,-20",
                "06,7",
                "1.5",
                "+5",
                "99999999999999999999",
                "true",
                "1,a",
                ",1",
                "2001-01-02,2001-1-3",
                "2001-02-30",
                "2001-01-02 03:04:05",
                "2001-01-02 03%3A04%3A05",
                "2001-01-02,2001-01-02 03:04:05",
                "NULL,1",
                "null,a",
                "NULL,a",
                "__HIVE_DEFAULT_PARTITION__,1",
                "__HIVE_DEFAULT_PARTITION__",
                "a+b,a%2Fb,%2541,%C3%A9,100%,a%zz"
            })
    void partitionTypesAndValuesAreDuckDbs(String values) throws Exception {
        for (String value : values.split(",", -1)) {
            folder.write("p=" + value + "/a.parquet", "SELECT 1 AS x");
        }
        String from = " FROM read_parquet('" + folder.root() + "/*/*', hive_partitioning = true)";

        Table table = define(folder.inferredTable());

        assertThat(table.partitionColumns().getFirst().type())
                .hasToString(folder.query("SELECT typeof(p)" + from).getFirst());
        assertThat(table.partitions().values().stream()
                        .map(partition -> partition.values().getFirst()))
                .containsExactlyInAnyOrderElementsOf(folder.query("SELECT p::VARCHAR" + from));
    }

    @Test
    void declaredTypesDecideWhichFoldersAreOnePartition() throws Exception {
        folder.write("DAY=06/a", "SELECT 1 AS x");
        folder.write("day=6/a", "SELECT 1 AS x");

        Table table = define(spec(
                DECLARED,
                List.of(new PartitionKey("day", DataType.INTEGER)),
                folder.root().toString(),
                Map.of()));

        assertThat(columns(table)).containsExactly("x BIGINT", "day INTEGER");
        assertThat(table.partition(List.of("6")).files()).hasSize(2);
    }

    @Test
    void aLocationMayBeOneFileAUriOrRelative() throws Exception {
        Path file = folder.write("day=1/_one.parquet", "SELECT * FROM range(3)");

        for (String location : List.of(
                file.toUri().toString(),
                "file:" + file,
                Path.of("").toAbsolutePath().relativize(file).toString())) {
            Table table = define(spec(List.of(), List.of(), location, Map.of()));
            assertThat(table.external().location()).isEqualTo(file.toString());
            assertThat(table.partition(List.of()).rows()).isEqualTo(3);
        }
    }

    @Test
    void aMissingFolderNeedsDeclaredColumnsAndIsNotAnEmptyTable() {
        assertRefused(folder.inferredTable(), folder.root().toString());

        assertThat(define(spec(DECLARED, List.of(), folder.root().toString(), Map.of()))
                        .external()
                        .problem())
                .contains(folder.root().toString());
    }

    @Test
    void whatCannotBeHonouredIsRefusedByName() throws Exception {
        String root = folder.root().toString();
        Path file = folder.write("a.parquet", "SELECT 1 AS x");
        Files.createDirectories(warehouse);
        Path link = Files.createSymbolicLink(warehouse.resolveSibling("link"), warehouse);

        assertRefused(spec(DECLARED, List.of(), link.resolve("t").toString(), Map.of()), "warehouse");
        assertRefused(spec(DECLARED, List.of(), warehouse.getParent().toString(), Map.of()), "warehouse");
        assertRefused(spec(DECLARED, List.of(), "s3://bucket/t", Map.of()), "not supported");
        assertRefused(spec(DECLARED, List.of(), root + "/*.parquet", Map.of()), "pattern");
        assertRefused(spec(DECLARED, List.of(), "", Map.of()), "empty");
        assertRefused(spec(DECLARED, List.of(), root, Map.of("skip.header.line.count", "1")), "skip.header");
        assertRefused(spec(DECLARED, List.of(), root, Map.of("wait_for_success", "maybe")), "maybe");
        assertRefused(spec(DECLARED, List.of(), file.toString(), Map.of("wait_for_success", "true")), "needs a folder");
        assertRefused(spec(DECLARED, List.of(new PartitionKey("day", null)), root, Map.of()), "needs a type");

        Path other = folder.write("b.parquet", "SELECT 'one' AS X");
        assertRefused(folder.inferredTable(), file.toString(), other.toString());
        Path iceberg = folder.write("metadata/v1.metadata.json", "SELECT 1");
        assertRefused(folder.inferredTable(), "Iceberg");
        Files.delete(iceberg);
        Files.createDirectory(folder.root().resolve("_delta_log"));
        assertRefused(folder.inferredTable(), "Delta");
    }

    private ExternalTableSpec spec(
            List<Field> columns, List<PartitionKey> keys, String location, Map<String, String> options) {
        return new ExternalTableSpec(folder.inferredTable().name(), columns, keys, location, options, false);
    }

    private Table define(ExternalTableSpec spec) {
        return (Table) Catalog.EMPTY.apply(List.of(definer.define(spec))).find(spec.name());
    }

    private void assertRefused(ExternalTableSpec spec, String... words) {
        assertThatThrownBy(() -> definer.define(spec))
                .isInstanceOf(AviaryException.class)
                .hasMessageContainingAll(words);
    }

    private static List<String> columns(Table table) {
        return table.columns().stream()
                .map(column -> column.name() + " " + column.type())
                .toList();
    }
}
