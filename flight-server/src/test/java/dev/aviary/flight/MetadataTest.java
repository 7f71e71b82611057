package dev.aviary.flight;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.ByteBuffer;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.arrow.flight.sql.impl.FlightSql.SqlInfo;
import org.apache.arrow.flight.sql.util.TableRef;
import org.apache.arrow.vector.types.pojo.Schema;
import org.junit.jupiter.api.Test;

class MetadataTest extends ServerFixture {
    @Test
    void servesEveryCodeThatItClaimsAndSkipsTheRest() throws Exception {
        int[] codes = IntStream.range(0, 600).toArray();
        assertThat(rows(client.getSqlInfo(codes, token)))
                .hasSameSizeAs(rows(client.getSqlInfo(new int[0], token)))
                .contains(List.of(SqlInfo.FLIGHT_SQL_SERVER_NAME_VALUE, "Aviary"))
                .contains(List.of(SqlInfo.FLIGHT_SQL_SERVER_TRANSACTION_VALUE, 0));
        assertThat(rows(client.getSqlInfo(new int[] {10_000}, token))).isEmpty();
    }

    @Test
    void catalogsSchemasAndTablesJoinByName() throws Exception {
        assertThat(rows(client.getCatalogs(token))).containsExactly(List.of("aviary"));
        assertThat(rows(client.getSchemas("aviary", null, token)))
                .containsExactly(List.of("aviary", "default"), List.of("aviary", "sales"));
        assertThat(rows(client.getSchemas("other", null, token))).isEmpty();
        assertThat(rows(client.getTableTypes(token))).containsExactly(List.of("TABLE"), List.of("VIEW"));
        assertThat(rows(client.getTables(null, null, null, List.of("VIEW"), false, token)))
                .containsExactly(List.of("aviary", "sales", "daily", "VIEW"));
    }

    @Test
    void aTablesSchemaIsAnIpcMessage() throws Exception {
        List<Object> table =
                rows(client.getTables(null, null, null, null, true, token)).getFirst();
        Schema schema = Schema.deserializeMessage(ByteBuffer.wrap((byte[]) table.getLast()));
        assertThat(schema.getFields())
                .extracting(field -> field.getMetadata().get("ARROW:FLIGHT:SQL:TYPE_NAME"))
                .containsExactly("BIGINT", "NESTED");
    }

    @Test
    void thereAreNoKeys() throws Exception {
        TableRef table = TableRef.of(null, "sales", "orders");
        assertThat(rows(client.getPrimaryKeys(table, token))).isEmpty();
        assertThat(rows(client.getImportedKeys(table, token))).isEmpty();
        assertThat(rows(client.getExportedKeys(table, token))).isEmpty();
        assertThat(rows(client.getCrossReference(table, table, token))).isEmpty();
    }
}
