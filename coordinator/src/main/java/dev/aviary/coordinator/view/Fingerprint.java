package dev.aviary.coordinator.view;

import dev.aviary.coordinator.plan.AggregateBlock;
import dev.aviary.shared.expr.Expr;
import dev.aviary.shared.type.DataType;
import dev.aviary.shared.type.ValueText;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.time.ZoneOffset;
import java.util.HexFormat;

/**
 * Names a definition by everything that decides what one partition's states hold. States carry it, so a view whose query
 * comes to mean something else, or another table, never uses its old ones. Changing the form only costs a rebuild.
 */
final class Fingerprint {
    private static final int BYTES = 16;

    private Fingerprint() {}

    static String of(AggregateBlock block) {
        StringBuilder text =
                new StringBuilder("table ").append(block.rows().table().id());
        block.rows().rowTerms().forEach(term -> spell(term, text.append(" where ")));
        block.keys().forEach(key -> spell(key, text.append(" by ")));
        block.states()
                .forEach(state -> spell(
                        state.argument(), text.append(' ').append(state.kind()).append(' ')));
        try {
            byte[] digest =
                    MessageDigest.getInstance("SHA-256").digest(text.toString().getBytes(StandardCharsets.UTF_8));
            return HexFormat.of().formatHex(digest, 0, BYTES);
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("Every Java platform has SHA-256", e);
        }
    }

    private static void spell(Expr expression, StringBuilder text) {
        switch (expression) {
            case Expr.ColumnRef column -> text.append('#').append(column.index());
            case Expr.Parameter parameter -> text.append('?').append(parameter.index());
            case Expr.Literal(Object value, DataType type)
            when value != null -> {
                // With its length, so that no text can pass for the end of a literal.
                String spelled = ValueText.format(value, type, ZoneOffset.UTC);
                text.append(spelled.length()).append('\'').append(spelled);
            }
            case Expr.Literal _ -> text.append("null");
            case Expr.Call call -> {
                text.append(call.function()).append('(');
                call.arguments().forEach(argument -> spell(argument, text));
                text.append(')');
            }
        }
        text.append(':').append(expression.type()).append(';');
    }
}
