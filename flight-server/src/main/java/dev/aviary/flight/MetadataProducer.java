package dev.aviary.flight;

import com.google.protobuf.Any;
import com.google.protobuf.Message;
import dev.aviary.coordinator.session.Directory;
import dev.aviary.coordinator.session.Session;
import dev.aviary.shared.catalog.QualifiedName;
import dev.aviary.shared.column.Batch;
import dev.aviary.shared.column.BatchStream;
import dev.aviary.shared.type.Blob;
import dev.aviary.shared.type.DataType;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.apache.arrow.flight.FlightDescriptor;
import org.apache.arrow.flight.FlightEndpoint;
import org.apache.arrow.flight.Ticket;
import org.apache.arrow.flight.sql.BasicFlightSqlProducer;
import org.apache.arrow.flight.sql.impl.FlightSql.CommandGetCrossReference;
import org.apache.arrow.flight.sql.impl.FlightSql.CommandGetDbSchemas;
import org.apache.arrow.flight.sql.impl.FlightSql.CommandGetExportedKeys;
import org.apache.arrow.flight.sql.impl.FlightSql.CommandGetImportedKeys;
import org.apache.arrow.flight.sql.impl.FlightSql.CommandGetPrimaryKeys;
import org.apache.arrow.flight.sql.impl.FlightSql.CommandGetSqlInfo;
import org.apache.arrow.flight.sql.impl.FlightSql.CommandGetTables;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Schema;

/** The Flight SQL calls that describe the server and its tables. Each database is a schema of the one catalog. */
abstract class MetadataProducer extends BasicFlightSqlProducer {
    private static final String TABLE = "TABLE";
    private static final String VIEW = "VIEW";

    final BufferAllocator allocator;
    final Duration stallLimit;

    MetadataProducer(BufferAllocator allocator, Duration stallLimit) {
        this.allocator = allocator;
        this.stallLimit = stallLimit;
    }

    /** One endpoint without a location, so that the client fetches over the connection that it has. */
    static List<FlightEndpoint> endpoint(Message ticket) {
        return List.of(new FlightEndpoint(new Ticket(Any.pack(ticket).toByteArray())));
    }

    @Override
    protected <T extends Message> List<FlightEndpoint> determineEndpoints(
            T request, FlightDescriptor descriptor, Schema schema) {
        return endpoint(request);
    }

    @Override
    public void getStreamSqlInfo(CommandGetSqlInfo command, CallContext context, ServerStreamListener listener) {
        List<Integer> known =
                command.getInfoList().stream().filter(ServerInfo::has).toList();
        if (known.isEmpty() && command.getInfoCount() > 0) {
            sendNothing(listener, Schemas.GET_SQL_INFO_SCHEMA);
        } else {
            ServerInfo.send(known, listener);
        }
    }

    @Override
    public void getStreamCatalogs(CallContext context, ServerStreamListener listener) {
        send(listener, Schemas.GET_CATALOGS_SCHEMA, List.of(List.of(Directory.CATALOG)));
    }

    @Override
    public void getStreamSchemas(CommandGetDbSchemas command, CallContext context, ServerStreamListener listener) {
        String pattern = command.hasDbSchemaFilterPattern() ? command.getDbSchemaFilterPattern() : null;
        List<List<String>> rows = Login.session(context).directory().databases(pattern).stream()
                .filter(_ -> isOurs(command.getCatalog()))
                .map(database -> List.of(Directory.CATALOG, database))
                .toList();
        send(listener, Schemas.GET_SCHEMAS_SCHEMA, rows);
    }

    @Override
    public void getStreamTables(CommandGetTables command, CallContext context, ServerStreamListener listener) {
        Session session = Login.session(context);
        List<List<Object>> rows = session
                .directory()
                .relations(
                        command.hasDbSchemaFilterPattern() ? command.getDbSchemaFilterPattern() : null,
                        command.hasTableNameFilterPattern() ? command.getTableNameFilterPattern() : null)
                .stream()
                .filter(_ -> isOurs(command.getCatalog()))
                .filter(entry -> command.getTableTypesCount() == 0
                        || command.getTableTypesList().stream().anyMatch(tableType(entry)::equalsIgnoreCase))
                .map(entry -> tableRow(entry, session, command.getIncludeSchema()))
                .toList();
        send(
                listener,
                command.getIncludeSchema() ? Schemas.GET_TABLES_SCHEMA : Schemas.GET_TABLES_SCHEMA_NO_SCHEMA,
                rows);
    }

    @Override
    public void getStreamTableTypes(CallContext context, ServerStreamListener listener) {
        send(listener, Schemas.GET_TABLE_TYPES_SCHEMA, List.of(List.of(TABLE), List.of(VIEW)));
    }

    @Override
    public void getStreamPrimaryKeys(
            CommandGetPrimaryKeys command, CallContext context, ServerStreamListener listener) {
        sendNothing(listener, Schemas.GET_PRIMARY_KEYS_SCHEMA);
    }

    @Override
    public void getStreamExportedKeys(
            CommandGetExportedKeys command, CallContext context, ServerStreamListener listener) {
        sendNothing(listener, Schemas.GET_EXPORTED_KEYS_SCHEMA);
    }

    @Override
    public void getStreamImportedKeys(
            CommandGetImportedKeys command, CallContext context, ServerStreamListener listener) {
        sendNothing(listener, Schemas.GET_IMPORTED_KEYS_SCHEMA);
    }

    @Override
    public void getStreamCrossReference(
            CommandGetCrossReference command, CallContext context, ServerStreamListener listener) {
        sendNothing(listener, Schemas.GET_CROSS_REFERENCE_SCHEMA);
    }

    private static boolean isOurs(String catalog) {
        return catalog.isEmpty() || catalog.equalsIgnoreCase(Directory.CATALOG);
    }

    /** Tools ask for these two types by name, and would miss a table of any other. */
    private static String tableType(Directory.Entry entry) {
        return switch (entry.kind()) {
            case TABLE, EXTERNAL_TABLE -> TABLE;
            case VIEW, ANALYTICAL_VIEW -> VIEW;
        };
    }

    private static List<Object> tableRow(Directory.Entry entry, Session session, boolean withSchema) {
        QualifiedName name = entry.name();
        List<Object> row = new ArrayList<>(List.of(Directory.CATALOG, name.database(), name.name(), tableType(entry)));
        if (withSchema) {
            byte[] schema = ArrowSchemas.ofResult(session.directory().columns(name, session.scope()))
                    .serializeAsMessage();
            row.add(Blob.of(schema, 0, schema.length));
        }
        return row;
    }

    /** Sends a table whose columns are all text or binary. */
    private void send(ServerStreamListener listener, Schema schema, List<? extends List<?>> rows) {
        List<DataType> types = schema.getFields().stream()
                .map(field -> field.getType() instanceof ArrowType.Binary ? DataType.BLOB : DataType.VARCHAR)
                .toList();
        ResultStream.send(
                listener, allocator, schema, types, BatchStream.of(List.of(Batch.of(types, rows))), stallLimit);
    }

    private void sendNothing(ServerStreamListener listener, Schema schema) {
        ResultStream.send(listener, allocator, schema, List.of(), BatchStream.of(List.of()), stallLimit);
    }
}
