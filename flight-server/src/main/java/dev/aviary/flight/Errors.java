package dev.aviary.flight;

import dev.aviary.shared.error.AviaryException;
import dev.aviary.shared.error.ErrorCode;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.StandardCharsets;
import org.apache.arrow.flight.CallStatus;
import org.apache.arrow.flight.ErrorFlightMetadata;
import org.apache.arrow.flight.FlightRuntimeException;
import org.apache.arrow.flight.FlightStatusCode;
import org.apache.arrow.memory.OutOfMemoryException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Turns failures into what a client gets: a status, a message, and the SQLSTATE in a trailer. Never a stack trace. */
final class Errors {
    static final String SQLSTATE_TRAILER = "sqlstate";

    private static final Logger LOG = LoggerFactory.getLogger(Errors.class);

    /** The message travels in a header, where a byte may take three, and clients refuse headers past 8 KiB. */
    private static final int MAX_MESSAGE_BYTES = 2400;

    private Errors() {}

    static FlightRuntimeException toFlight(Throwable failure) {
        if (failure instanceof FlightRuntimeException ofProtocol) {
            return ofProtocol;
        }
        AviaryException error = failure instanceof OutOfMemoryException
                ? new AviaryException(ErrorCode.OUT_OF_MEMORY, "Too much data is on its way to or from clients")
                : AviaryException.from(failure);
        log(error);
        ErrorFlightMetadata trailers = new ErrorFlightMetadata();
        trailers.insert(SQLSTATE_TRAILER, error.code().sqlState());
        return new CallStatus(status(error.code()), null, shorten(error.getMessage()), trailers).toRuntimeException();
    }

    static void log(AviaryException error) {
        switch (error.code().fault()) {
            case INTERNAL -> LOG.error("A call failed", error);
            case RESOURCE, EXTERNAL -> LOG.warn("A call failed: {}", error.getMessage());
            case USER -> LOG.debug("A call failed: {}", error.getMessage());
        }
    }

    private static FlightStatusCode status(ErrorCode code) {
        return switch (code) {
            case NOT_FOUND -> FlightStatusCode.NOT_FOUND;
            case ALREADY_EXISTS -> FlightStatusCode.ALREADY_EXISTS;
            case NOT_SUPPORTED -> FlightStatusCode.UNIMPLEMENTED;
            case UNAUTHENTICATED -> FlightStatusCode.UNAUTHENTICATED;
            case CANCELLED -> FlightStatusCode.CANCELLED;
            // Clients retry on UNAVAILABLE, which is safe only where nothing was written.
            case CONFLICT, UNAVAILABLE, FILE_CHANGED -> FlightStatusCode.UNAVAILABLE;
            default ->
                switch (code.fault()) {
                    case USER -> FlightStatusCode.INVALID_ARGUMENT;
                    case RESOURCE -> FlightStatusCode.RESOURCE_EXHAUSTED;
                    case EXTERNAL -> FlightStatusCode.UNKNOWN;
                    case INTERNAL -> FlightStatusCode.INTERNAL;
                };
        };
    }

    private static String shorten(String message) {
        CharBuffer characters = CharBuffer.wrap(message);
        StandardCharsets.UTF_8.newEncoder().encode(characters, ByteBuffer.allocate(MAX_MESSAGE_BYTES), true);
        return characters.hasRemaining() ? message.substring(0, characters.position()) + "..." : message;
    }
}
