package dev.aviary.flight;

import com.google.protobuf.Any;
import com.google.protobuf.ByteString;
import com.google.protobuf.Message;
import dev.aviary.coordinator.session.Outcome;
import dev.aviary.coordinator.session.Rows;
import dev.aviary.coordinator.session.Session;
import dev.aviary.coordinator.session.Sessions;
import dev.aviary.coordinator.session.Signature;
import dev.aviary.shared.error.AviaryException;
import dev.aviary.shared.error.ErrorCode;
import dev.aviary.shared.type.Field;
import java.time.Duration;
import java.util.List;
import org.apache.arrow.flight.CloseSessionRequest;
import org.apache.arrow.flight.CloseSessionResult;
import org.apache.arrow.flight.FlightDescriptor;
import org.apache.arrow.flight.FlightInfo;
import org.apache.arrow.flight.FlightStream;
import org.apache.arrow.flight.GetSessionOptionsRequest;
import org.apache.arrow.flight.GetSessionOptionsResult;
import org.apache.arrow.flight.PutResult;
import org.apache.arrow.flight.Result;
import org.apache.arrow.flight.SchemaResult;
import org.apache.arrow.flight.SetSessionOptionsRequest;
import org.apache.arrow.flight.SetSessionOptionsResult;
import org.apache.arrow.flight.sql.impl.FlightSql.ActionClosePreparedStatementRequest;
import org.apache.arrow.flight.sql.impl.FlightSql.ActionCreatePreparedStatementRequest;
import org.apache.arrow.flight.sql.impl.FlightSql.ActionCreatePreparedStatementResult;
import org.apache.arrow.flight.sql.impl.FlightSql.CommandPreparedStatementQuery;
import org.apache.arrow.flight.sql.impl.FlightSql.CommandPreparedStatementUpdate;
import org.apache.arrow.flight.sql.impl.FlightSql.CommandStatementIngest;
import org.apache.arrow.flight.sql.impl.FlightSql.CommandStatementQuery;
import org.apache.arrow.flight.sql.impl.FlightSql.CommandStatementUpdate;
import org.apache.arrow.flight.sql.impl.FlightSql.DoPutPreparedStatementResult;
import org.apache.arrow.flight.sql.impl.FlightSql.DoPutUpdateResult;
import org.apache.arrow.flight.sql.impl.FlightSql.TicketStatementQuery;
import org.apache.arrow.memory.ArrowBuf;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.types.pojo.Schema;

/** The Flight SQL calls that prepare and run statements, and those that tend the session. */
final class StatementProducer extends MetadataProducer {
    private final Sessions sessions;

    StatementProducer(Sessions sessions, BufferAllocator allocator, Duration stallLimit) {
        super(allocator, stallLimit);
        this.sessions = sessions;
    }

    @Override
    public void createPreparedStatement(
            ActionCreatePreparedStatementRequest request, CallContext context, StreamListener<Result> listener) {
        Signature signature = Login.session(context).prepare(request.getQuery());
        List<Field> declared = ParameterReader.fields(signature.parameters());
        Rows unbound = declared.isEmpty() ? Rows.NO_PARAMETERS : new Rows(declared, List.of());
        Message prepared = ActionCreatePreparedStatementResult.newBuilder()
                .setPreparedStatementHandle(Handles.handle(new Handles.Prepared(request.getQuery(), unbound)))
                .setDatasetSchema(ArrowSchemas.serialize(ArrowSchemas.ofResult(signature.fields())))
                .setParameterSchema(ArrowSchemas.serialize(ArrowSchemas.ofParameters(declared)))
                .build();
        reply(listener, new Result(Any.pack(prepared).toByteArray()));
    }

    /** A handle holds nothing on the server. */
    @Override
    public void closePreparedStatement(
            ActionClosePreparedStatementRequest request, CallContext context, StreamListener<Result> listener) {
        listener.onCompleted();
    }

    @Override
    public SchemaResult getSchemaStatement(
            CommandStatementQuery command, CallContext context, FlightDescriptor descriptor) {
        return schema(command.getQuery(), context);
    }

    @Override
    public SchemaResult getSchemaPreparedStatement(
            CommandPreparedStatementQuery command, CallContext context, FlightDescriptor descriptor) {
        return schema(Handles.prepared(command.getPreparedStatementHandle()).sql(), context);
    }

    @Override
    public FlightInfo getFlightInfoStatement(
            CommandStatementQuery command, CallContext context, FlightDescriptor descriptor) {
        return info(Login.session(context).execute(command.getQuery(), Rows.NO_PARAMETERS), descriptor);
    }

    @Override
    public FlightInfo getFlightInfoPreparedStatement(
            CommandPreparedStatementQuery command, CallContext context, FlightDescriptor descriptor) {
        Handles.Prepared prepared = Handles.prepared(command.getPreparedStatementHandle());
        // With nothing bound, the engine says which parameters are missing.
        Rows parameters = prepared.parameters().size() == 0 ? Rows.NO_PARAMETERS : prepared.parameters();
        return info(Login.session(context).execute(prepared.sql(), parameters), descriptor);
    }

    @Override
    public void getStreamStatement(TicketStatementQuery ticket, CallContext context, ServerStreamListener listener) {
        Outcome outcome = Handles.outcome(ticket.getStatementHandle());
        Schema schema = ArrowSchemas.ofResult(outcome.fields());
        ResultStream.send(
                listener,
                allocator,
                schema,
                Rows.types(outcome.fields()),
                Login.session(context).fetch(outcome),
                stallLimit);
    }

    /** Binds parameters, by answering with a new handle that holds them. */
    @Override
    public Runnable acceptPutPreparedStatementQuery(
            CommandPreparedStatementQuery command,
            CallContext context,
            FlightStream upload,
            StreamListener<PutResult> listener) {
        return () -> {
            ByteString handle = Handles.handle(bind(command.getPreparedStatementHandle(), upload));
            acknowledge(
                    listener,
                    DoPutPreparedStatementResult.newBuilder()
                            .setPreparedStatementHandle(handle)
                            .build());
        };
    }

    @Override
    public Runnable acceptPutPreparedStatementUpdate(
            CommandPreparedStatementUpdate command,
            CallContext context,
            FlightStream upload,
            StreamListener<PutResult> listener) {
        return () -> update(bind(command.getPreparedStatementHandle(), upload), context, listener);
    }

    @Override
    public Runnable acceptPutStatement(
            CommandStatementUpdate command,
            CallContext context,
            FlightStream upload,
            StreamListener<PutResult> listener) {
        return () -> update(new Handles.Prepared(command.getQuery(), Rows.NO_PARAMETERS), context, listener);
    }

    @Override
    public Runnable acceptPutStatementBulkIngest(
            CommandStatementIngest command,
            CallContext context,
            FlightStream upload,
            StreamListener<PutResult> listener) {
        throw new AviaryException(
                ErrorCode.NOT_SUPPORTED,
                "Bulk ingest is not supported. Run an INSERT with many rows of parameters, or write Parquet files and"
                        + " declare an external table");
    }

    @Override
    public void setSessionOptions(
            SetSessionOptionsRequest request, CallContext context, StreamListener<SetSessionOptionsResult> listener) {
        reply(listener, SessionOptions.set(Login.session(context), request));
    }

    @Override
    public void getSessionOptions(
            GetSessionOptionsRequest request, CallContext context, StreamListener<GetSessionOptionsResult> listener) {
        reply(listener, SessionOptions.get(Login.session(context)));
    }

    @Override
    public void closeSession(
            CloseSessionRequest request, CallContext context, StreamListener<CloseSessionResult> listener) {
        sessions.close(Login.session(context));
        reply(listener, new CloseSessionResult(CloseSessionResult.Status.CLOSED));
    }

    private static SchemaResult schema(String sql, CallContext context) {
        return new SchemaResult(
                ArrowSchemas.ofResult(Login.session(context).prepare(sql).fields()));
    }

    private static FlightInfo info(Outcome outcome, FlightDescriptor descriptor) {
        Message ticket = TicketStatementQuery.newBuilder()
                .setStatementHandle(Handles.ticket(outcome))
                .build();
        // Python reports this as the cursor's row count.
        long records = outcome instanceof Outcome.Count(long rows) ? rows : -1;
        return new FlightInfo(ArrowSchemas.ofResult(outcome.fields()), descriptor, endpoint(ticket), -1, records);
    }

    private static Handles.Prepared bind(ByteString handle, FlightStream upload) {
        Handles.Prepared prepared = Handles.prepared(handle);
        Rows parameters = ParameterReader.read(upload);
        return parameters == null ? prepared : new Handles.Prepared(prepared.sql(), parameters);
    }

    /** The count is never negative: JDBC would take that for a query, and run the statement again. */
    private void update(Handles.Prepared statement, CallContext context, StreamListener<PutResult> listener) {
        Session session = Login.session(context);
        Outcome outcome = statement.parameters().size() == 0
                ? Outcome.Count.NONE
                : session.execute(statement.sql(), statement.parameters());
        session.discard(outcome);
        long count = outcome instanceof Outcome.Count(long rows) ? rows : 0;
        acknowledge(
                listener, DoPutUpdateResult.newBuilder().setRecordCount(count).build());
    }

    private void acknowledge(StreamListener<PutResult> listener, Message result) {
        try (ArrowBuf buffer = allocator.buffer(result.getSerializedSize())) {
            buffer.writeBytes(result.toByteArray());
            listener.onNext(PutResult.metadata(buffer));
        }
        listener.onCompleted();
    }

    private static <T> void reply(StreamListener<T> listener, T result) {
        listener.onNext(result);
        listener.onCompleted();
    }
}
