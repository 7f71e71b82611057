package dev.aviary.flight;

import dev.aviary.coordinator.session.Directory;
import dev.aviary.coordinator.session.Scope;
import dev.aviary.coordinator.session.Session;
import dev.aviary.coordinator.session.Setting;
import dev.aviary.shared.error.AviaryException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.apache.arrow.flight.GetSessionOptionsResult;
import org.apache.arrow.flight.SessionOptionValue;
import org.apache.arrow.flight.SessionOptionValueFactory;
import org.apache.arrow.flight.SessionOptionValueVisitor;
import org.apache.arrow.flight.SetSessionOptionsRequest;
import org.apache.arrow.flight.SetSessionOptionsResult;
import org.apache.arrow.flight.SetSessionOptionsResult.ErrorValue;
import org.jspecify.annotations.Nullable;

/** Flight's session options: the settings, and the catalog and schema by which drivers know the current database. */
final class SessionOptions {
    private static final String CATALOG = "catalog";
    private static final String SCHEMA = "schema";

    private SessionOptions() {}

    static GetSessionOptionsResult get(Session session) {
        Scope scope = session.scope();
        Map<String, SessionOptionValue> options = new HashMap<>();
        options.put(CATALOG, SessionOptionValueFactory.makeSessionOptionValue(Directory.CATALOG));
        options.put(SCHEMA, SessionOptionValueFactory.makeSessionOptionValue(scope.database()));
        for (Setting setting : Setting.values()) {
            options.put(
                    setting.sqlName(), SessionOptionValueFactory.makeSessionOptionValue(setting.get(scope.settings())));
        }
        return new GetSessionOptionsResult(options);
    }

    static SetSessionOptionsResult set(Session session, SetSessionOptionsRequest request) {
        Map<String, SetSessionOptionsResult.Error> errors = new HashMap<>();
        request.getSessionOptions().forEach((name, value) -> {
            ErrorValue error = set(session, name, value.acceptVisitor(new AsText()));
            if (error != null) {
                errors.put(name, new SetSessionOptionsResult.Error(error));
            }
        });
        return new SetSessionOptionsResult(errors);
    }

    /** Acts as USE, SET or, for an empty value, RESET. */
    private static @Nullable ErrorValue set(Session session, String name, String value) {
        if (name.equals(CATALOG)) {
            return value.equalsIgnoreCase(Directory.CATALOG) ? null : ErrorValue.INVALID_VALUE;
        }
        Setting setting = Setting.find(name);
        try {
            if (name.equals(SCHEMA) || name.equals(Session.DATABASE_OPTION)) {
                session.use(value);
            } else if (setting == null) {
                return ErrorValue.INVALID_NAME;
            } else if (value.isEmpty()) {
                session.reset(setting);
            } else {
                session.set(setting, value);
            }
            return null;
        } catch (AviaryException _) {
            return ErrorValue.INVALID_VALUE;
        }
    }

    private static final class AsText implements SessionOptionValueVisitor<String> {
        @Override
        public String visit(String value) {
            return value;
        }

        @Override
        public String visit(boolean value) {
            return String.valueOf(value);
        }

        @Override
        public String visit(long value) {
            return String.valueOf(value);
        }

        @Override
        public String visit(double value) {
            return String.valueOf(value);
        }

        @Override
        public String visit(String[] values) {
            return Arrays.toString(values);
        }

        @Override
        public String visit(Void none) {
            return "";
        }
    }
}
