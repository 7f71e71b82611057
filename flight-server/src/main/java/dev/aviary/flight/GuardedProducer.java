package dev.aviary.flight;

import dev.aviary.shared.error.AviaryException;
import dev.aviary.shared.error.ErrorCode;
import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.concurrent.Executors;
import org.apache.arrow.flight.Action;
import org.apache.arrow.flight.ActionType;
import org.apache.arrow.flight.FlightDescriptor;
import org.apache.arrow.flight.FlightInfo;
import org.apache.arrow.flight.FlightProducer;
import org.apache.arrow.flight.FlightRuntimeException;
import org.apache.arrow.flight.FlightStream;
import org.apache.arrow.flight.NoOpFlightProducer;
import org.apache.arrow.flight.PutResult;
import org.apache.arrow.flight.Result;
import org.apache.arrow.flight.SchemaResult;
import org.apache.arrow.flight.Ticket;

/** What every call has in common: it is interrupted when its client goes, and its failure is put in Flight's terms. */
final class GuardedProducer extends NoOpFlightProducer {
    private final FlightProducer calls;
    private final Duration uploadStartLimit;

    GuardedProducer(FlightProducer calls, Duration uploadStartLimit) {
        this.calls = calls;
        this.uploadStartLimit = uploadStartLimit;
    }

    @Override
    public FlightInfo getFlightInfo(CallContext context, FlightDescriptor descriptor) {
        return answer(() -> calls.getFlightInfo(context, command(descriptor)));
    }

    @Override
    public SchemaResult getSchema(CallContext context, FlightDescriptor descriptor) {
        return answer(() -> calls.getSchema(context, command(descriptor)));
    }

    @Override
    public void getStream(CallContext context, Ticket ticket, ServerStreamListener listener) {
        run(() -> calls.getStream(context, ticket, listener));
    }

    @Override
    public Runnable acceptPut(CallContext context, FlightStream upload, StreamListener<PutResult> listener) {
        return () -> run(() -> {
            awaitCommand(upload);
            calls.acceptPut(context, upload, listener).run();
        });
    }

    @Override
    public void doAction(CallContext context, Action action, StreamListener<Result> listener) {
        run(() -> calls.doAction(context, action, listener));
    }

    @Override
    public void listActions(CallContext context, StreamListener<ActionType> listener) {
        calls.listActions(context, listener);
    }

    /** Arrow would wait for the first message for ever, even after the client has ended its upload. */
    private void awaitCommand(FlightStream upload) {
        try (Interruption _ = Interruption.after(uploadStartLimit)) {
            command(upload.getDescriptor());
        } catch (FlightRuntimeException e) {
            throw new AviaryException(ErrorCode.INVALID_ARGUMENT, "The upload is empty: it names no statement", e);
        }
    }

    private static FlightDescriptor command(FlightDescriptor descriptor) {
        if (!descriptor.isCommand()) {
            throw new AviaryException(ErrorCode.INVALID_ARGUMENT, "Aviary takes Flight SQL commands, not paths");
        }
        return descriptor;
    }

    private static void run(Runnable call) {
        answer(Executors.callable(call, true));
    }

    private static <T> T answer(Callable<T> call) {
        try (Interruption cancel = Interruption.onCancel()) {
            try {
                return call.call();
            } catch (Exception | Error e) {
                // Libraries report an interrupt in many ways, and none of them is a fault.
                throw Errors.toFlight(cancel.fired() ? new InterruptedException() : e);
            }
        }
    }
}
