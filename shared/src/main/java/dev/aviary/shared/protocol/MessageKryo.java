package dev.aviary.shared.protocol;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.Registration;
import com.esotericsoftware.kryo.Serializer;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import com.esotericsoftware.kryo.serializers.DefaultSerializers;
import dev.aviary.shared.error.AviaryException;
import dev.aviary.shared.error.ErrorCode;
import dev.aviary.shared.type.Blob;
import dev.aviary.shared.type.Interval;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.UUID;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.apache.pekko.actor.typed.ActorRef;
import org.apache.pekko.actor.typed.ActorRefResolver;
import org.pcollections.HashTreePMap;
import org.pcollections.HashTreePSet;
import org.pcollections.PMap;
import org.pcollections.PSet;
import org.pcollections.PSortedMap;
import org.pcollections.PSortedSet;
import org.pcollections.PVector;
import org.pcollections.TreePMap;
import org.pcollections.TreePSet;
import org.pcollections.TreePVector;

/**
 * A Kryo that knows the values that messages may hold. A collection travels as its interface, whatever its class, and
 * arrives unmodifiable and in the same order; a sorted one must be in natural order.
 */
final class MessageKryo extends Kryo {
    /** Types that stand for all their subtypes. The first that fits is taken. */
    private final List<Class<?>> families = new ArrayList<>();

    private final Map<Class<?>, Class<?>> familyOf = new HashMap<>();

    MessageKryo(List<Class<?>> messageTypes, ActorRefResolver actors) {
        setRegistrationRequired(true);
        registerMap(PSortedMap.class, entries -> TreePMap.fromSortedMap(new TreeMap<>(entries)));
        registerMap(PMap.class, HashTreePMap::from);
        registerMap(Map.class, Collections::unmodifiableMap);
        registerCollection(PSortedSet.class, items -> TreePSet.fromSortedSet(new TreeSet<>(items)));
        registerCollection(PSet.class, HashTreePSet::from);
        registerCollection(PVector.class, TreePVector::from);
        registerCollection(Set.class, items -> Collections.unmodifiableSet(new LinkedHashSet<>(items)));
        registerCollection(List.class, Collections::unmodifiableList);
        registerFamily(ZoneId.class, (out, zone) -> out.writeString(zone.getId()), in -> ZoneId.of(in.readString()));
        registerFamily(
                ActorRef.class,
                (out, actor) -> out.writeString(actors.toSerializationFormat((ActorRef<?>) actor)),
                in -> actors.resolveActorRef(in.readString()));
        registerFamily(
                AviaryException.class,
                (out, failure) -> {
                    out.writeString(failure.code().name());
                    out.writeString(failure.getMessage());
                },
                in -> new AviaryException(ErrorCode.valueOf(in.readString()), in.readString()));
        register(UUID.class, new DefaultSerializers.UUIDSerializer());
        List.of(BigDecimal.class, BigInteger.class, Instant.class, Duration.class, BitSet.class)
                .forEach(this::register);
        // A literal's value is declared as Object, so these two cannot be found from a message's components.
        List.of(Blob.class, Interval.class).forEach(this::register);
        messageTypes.forEach(this::register);
    }

    @Override
    @SuppressWarnings("rawtypes") // Kryo's signature
    public Registration getRegistration(Class type) {
        return super.getRegistration(familyOf.computeIfAbsent(type, this::findFamily));
    }

    private Class<?> findFamily(Class<?> type) {
        return families.stream()
                .filter(family -> family.isAssignableFrom(type))
                .findFirst()
                .orElse(type);
    }

    private void registerCollection(Class<?> family, Function<List<Object>, Object> build) {
        registerFamily(
                family, (out, items) -> writeItems(out, (Collection<?>) items), in -> build.apply(readItems(in)));
    }

    private void registerMap(Class<?> family, Function<Map<Object, Object>, Object> build) {
        registerFamily(family, (out, map) -> writeEntries(out, (Map<?, ?>) map), in -> build.apply(readEntries(in)));
    }

    private <T> void registerFamily(Class<T> family, BiConsumer<Output, T> write, Function<Input, Object> read) {
        families.add(family);
        register(family, new Serializer<T>() {
            @Override
            public void write(Kryo kryo, Output out, T value) {
                write.accept(out, value);
            }

            @Override
            public T read(Kryo kryo, Input in, Class<? extends T> type) {
                return family.cast(read.apply(in));
            }
        });
    }

    private void writeItems(Output out, Collection<?> items) {
        out.writeVarInt(items.size(), true);
        items.forEach(item -> writeClassAndObject(out, item));
    }

    private List<Object> readItems(Input in) {
        List<Object> items = new ArrayList<>();
        for (int left = in.readVarInt(true); left > 0; left--) {
            items.add(readClassAndObject(in));
        }
        return items;
    }

    private void writeEntries(Output out, Map<?, ?> map) {
        out.writeVarInt(map.size(), true);
        map.forEach((key, value) -> {
            writeClassAndObject(out, key);
            writeClassAndObject(out, value);
        });
    }

    private Map<Object, Object> readEntries(Input in) {
        Map<Object, Object> entries = new LinkedHashMap<>();
        for (int left = in.readVarInt(true); left > 0; left--) {
            entries.put(readClassAndObject(in), readClassAndObject(in));
        }
        return entries;
    }
}
