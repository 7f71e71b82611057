package dev.aviary.shared.function.text;

import static dev.aviary.shared.function.definition.FunctionDefinition.named;
import static dev.aviary.shared.function.definition.Signature.signature;
import static dev.aviary.shared.type.DataType.BIGINT;
import static dev.aviary.shared.type.DataType.BLOB;
import static dev.aviary.shared.type.DataType.BOOLEAN;
import static dev.aviary.shared.type.DataType.VARCHAR;

import dev.aviary.shared.expr.Expr;
import dev.aviary.shared.function.definition.CallSite;
import dev.aviary.shared.function.definition.FunctionDefinition;
import dev.aviary.shared.function.definition.FunctionDefinition.KernelFactory;
import dev.aviary.shared.function.definition.Signature;
import dev.aviary.shared.function.kernel.RowKernel;
import dev.aviary.shared.function.kernel.Slice;
import dev.aviary.shared.type.DataType;
import java.util.List;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;

/** Declares the functions on text. */
public final class TextFunctions {
    private TextFunctions() {}

    public static List<FunctionDefinition> definitions() {
        KernelFactory substring = _ -> RowKernel.text(Strings::substring);
        return List.of(
                like("like", false),
                like("ilike", true),
                named("||").with(TextFunctions::joined, _ -> RowKernel.text(Strings::join)),
                named("concat")
                        .with(
                                site -> site.arity() > 0 ? site.callWithAll(VARCHAR, VARCHAR) : null,
                                _ -> Strings.concat()),
                named("upper", "ucase").with(changeCase(true)),
                named("lower", "lcase").with(changeCase(false)),
                named("length", "len", "char_length", "character_length")
                        .with(signature(BIGINT, VARCHAR).kernel(_ -> RowKernel.longs(row -> Utf8.length(row.text(0))))),
                named("substring", "substr")
                        .with(
                                signature(VARCHAR, VARCHAR, BIGINT).kernel(substring),
                                signature(VARCHAR, VARCHAR, BIGINT, BIGINT).kernel(substring)),
                trim("trim", true, true),
                trim("ltrim", true, false),
                trim("rtrim", false, true),
                named("replace")
                        .with(signature(VARCHAR, VARCHAR, VARCHAR, VARCHAR).kernel(_ -> Strings.replace())),
                named("contains").with(signature(BOOLEAN, VARCHAR, VARCHAR).kernel(_ -> Strings.contains())),
                named("starts_with", "prefix").with(test((text, part) -> text.hasAt(text.start(), part))),
                named("ends_with", "suffix").with(test((text, part) -> text.hasAt(text.end() - part.length(), part))));
    }

    /** The third argument is the escape character. Without it there is none. */
    private static FunctionDefinition like(String name, boolean anyCase) {
        KernelFactory kernel = call -> new Like(call, anyCase);
        return named(name)
                .with(
                        signature(BOOLEAN, VARCHAR, VARCHAR).kernel(kernel),
                        signature(BOOLEAN, VARCHAR, VARCHAR, VARCHAR).kernel(kernel));
    }

    private static FunctionDefinition trim(String name, boolean leading, boolean trailing) {
        KernelFactory kernel = _ -> RowKernel.text((row, out) -> Strings.trim(row, leading, trailing, out));
        return named(name)
                .with(
                        signature(VARCHAR, VARCHAR).kernel(kernel),
                        signature(VARCHAR, VARCHAR, VARCHAR).kernel(kernel));
    }

    private static Signature changeCase(boolean upper) {
        return signature(VARCHAR, VARCHAR)
                .kernel(_ -> RowKernel.text((row, out) -> Strings.changeCase(row.text(0), upper, out)));
    }

    private static Signature test(BiPredicate<Slice, Slice> test) {
        return signature(BOOLEAN, VARCHAR, VARCHAR)
                .kernel(_ -> RowKernel.booleans(row -> test.test(row.text(0), row.text(1))));
    }

    /** Two blobs make a blob. Anything else is written as text first. */
    private static @Nullable Expr joined(CallSite site) {
        if (site.arity() != 2) {
            return null;
        }
        DataType type = site.type(0).equals(BLOB) && site.type(1).equals(BLOB) ? BLOB : VARCHAR;
        return site.callWithAll(type, type);
    }
}
