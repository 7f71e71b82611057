package dev.aviary.shared.protocol;

import java.lang.reflect.GenericArrayType;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.lang.reflect.WildcardType;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;

/** Finds the records, enums and arrays that messages are made of, so that nobody keeps a list of them by hand. */
final class MessageTypes {
    private final Set<Type> seen = new HashSet<>();
    private final SortedSet<Class<?>> found = new TreeSet<>(Comparator.comparing(Class::getName));

    private MessageTypes() {}

    /** In the order of their names, which is the same on every node. */
    static List<Class<?>> reachableFrom(Collection<? extends Class<?>> roots) {
        MessageTypes types = new MessageTypes();
        roots.forEach(types::visit);
        return List.copyOf(types.found);
    }

    private void visit(Type type) {
        if (!seen.add(type)) {
            return;
        }
        switch (type) {
            case Class<?> plain -> visitClass(plain);
            case ParameterizedType generic -> {
                visit(generic.getRawType());
                visitAll(generic.getActualTypeArguments());
            }
            case WildcardType wildcard -> visitAll(wildcard.getUpperBounds());
            case GenericArrayType array -> visit(array.getGenericComponentType());
            default -> {} // A type variable: its argument is visited where the type is used.
        }
    }

    private void visitClass(Class<?> type) {
        if (LocalMessage.class.isAssignableFrom(type)) {
            return;
        }
        if (type.isEnum()) {
            found.add(type);
        } else if (type.isArray()) {
            found.add(type);
            visit(type.getComponentType());
        } else if (type.isRecord()) {
            found.add(type);
            for (RecordComponent component : type.getRecordComponents()) {
                visit(component.getGenericType());
            }
        } else if (type.isSealed()) {
            visitAll(type.getPermittedSubclasses());
        }
    }

    private void visitAll(Type[] types) {
        Arrays.stream(types).forEach(this::visit);
    }
}
