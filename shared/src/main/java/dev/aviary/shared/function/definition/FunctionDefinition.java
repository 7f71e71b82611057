package dev.aviary.shared.function.definition;

import dev.aviary.shared.expr.Expr;
import dev.aviary.shared.function.kernel.Kernel;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An entry in the function table. Most functions list signatures, each with its kernel:
 *
 * <pre>{@code
 * named("sqrt").with(signature(DOUBLE, DOUBLE).kernel(_ -> Doubles.map(Math::sqrt)))
 * }</pre>
 *
 * One whose result type follows from its arguments has a rule, which is tried before any signature. A rule may also
 * resolve to a call of another function, and then needs no kernel.
 */
public record FunctionDefinition(
        String name,
        List<String> aliases,
        Stability stability,
        Rule rule,
        @Nullable KernelFactory ruleKernel,
        List<Signature> signatures) {

    /** Resolves a call, or gives null if the arguments do not fit. */
    public interface Rule {
        @Nullable
        Expr resolve(CallSite site);
    }

    /** Makes a kernel for one resolved call. */
    public interface KernelFactory {
        Kernel create(Expr.Call call);
    }

    public static FunctionDefinition named(String name, String... aliases) {
        return new FunctionDefinition(name, List.of(aliases), Stability.IMMUTABLE, _ -> null, null, List.of());
    }

    public FunctionDefinition with(Stability other) {
        return new FunctionDefinition(name, aliases, other, rule, ruleKernel, signatures);
    }

    /** Where the arguments fit two signatures equally well, the earlier wins. */
    public FunctionDefinition with(Signature... overloads) {
        return with(List.of(overloads));
    }

    public FunctionDefinition with(List<Signature> overloads) {
        return new FunctionDefinition(name, aliases, stability, rule, ruleKernel, overloads);
    }

    public FunctionDefinition with(Rule resolver, KernelFactory kernel) {
        return new FunctionDefinition(name, aliases, stability, resolver, kernel, signatures);
    }

    /** Defines the function in terms of others. */
    public FunctionDefinition rewrittenAs(Rule resolver) {
        return new FunctionDefinition(name, aliases, stability, resolver, null, signatures);
    }

    public Expr resolve(CallSite site) {
        Expr resolved = rule.resolve(site);
        if (resolved != null) {
            return resolved;
        }
        return signatures.stream()
                .filter(signature -> signature.cost(site) < Coercion.IMPOSSIBLE)
                .min(Comparator.comparingInt(signature -> signature.cost(site)))
                .orElseThrow(site::mismatch)
                .resolve(site);
    }

    public Kernel kernel(Expr.Call call) {
        for (Signature signature : signatures) {
            if (signature.describes(call)) {
                return signature.kernel().create(call);
            }
        }
        if (ruleKernel == null) {
            throw new IllegalArgumentException("No kernel for " + call);
        }
        return ruleKernel.create(call);
    }
}
