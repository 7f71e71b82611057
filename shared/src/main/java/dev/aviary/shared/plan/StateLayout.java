package dev.aviary.shared.plan;

import dev.aviary.shared.expr.Expr;
import dev.aviary.shared.type.DataType;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** The columns of a row of states: the keys, then the states. */
public record StateLayout(List<DataType> keyTypes, List<Slot> states) {
    /** A state, less the expression that it was built from. */
    public record Slot(StateKind kind, DataType argumentType) {}

    public static StateLayout of(List<Expr> keys, List<State> states) {
        return new StateLayout(
                keys.stream().map(Expr::type).toList(),
                states.stream()
                        .map(state -> new Slot(state.kind(), state.argument().type()))
                        .toList());
    }

    public int width() {
        return keyTypes.size() + states.size();
    }

    public List<DataType> storedTypes() {
        return types(slot -> slot.kind().storedType(slot.argumentType()));
    }

    public List<DataType> resultTypes() {
        return types(slot -> slot.kind().resultType(slot.argumentType()));
    }

    private List<DataType> types(Function<Slot, DataType> stateType) {
        return Stream.concat(keyTypes.stream(), states.stream().map(stateType)).toList();
    }
}
