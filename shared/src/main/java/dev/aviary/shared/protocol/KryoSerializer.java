package dev.aviary.shared.protocol;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import com.esotericsoftware.kryo.util.Pool;
import java.util.ArrayList;
import java.util.List;
import org.apache.pekko.actor.ExtendedActorSystem;
import org.apache.pekko.actor.typed.ActorRefResolver;
import org.apache.pekko.actor.typed.javadsl.Adapter;
import org.apache.pekko.serialization.JSerializer;
import org.jspecify.annotations.Nullable;

/**
 * Pekko's serializer for every {@link Message}. It reads and writes only the types that can be reached from the setting
 * {@code aviary.message-roots}. Their numbers depend on the whole set, so the bytes are for nodes of one build, and
 * never for storage.
 */
public final class KryoSerializer extends JSerializer {
    private static final int IDENTIFIER = 7001;
    private static final int POOLED_INSTANCES = 16;
    private static final int INITIAL_BUFFER_BYTES = 1024;

    private final Pool<Kryo> pool;

    public KryoSerializer(ExtendedActorSystem system) throws ClassNotFoundException {
        List<Class<?>> roots = new ArrayList<>();
        for (String name : system.settings().config().getStringList("aviary.message-roots")) {
            roots.add(Class.forName(name, false, system.dynamicAccess().classLoader()));
        }
        List<Class<?>> types = MessageTypes.reachableFrom(roots);
        pool = new Pool<>(true, false, POOLED_INSTANCES) {
            @Override
            protected Kryo create() {
                return new MessageKryo(types, ActorRefResolver.get(Adapter.toTyped(system)));
            }
        };
    }

    @Override
    public int identifier() {
        return IDENTIFIER;
    }

    @Override
    public boolean includeManifest() {
        return false;
    }

    @Override
    public byte[] toBinary(Object message) {
        Output out = new Output(INITIAL_BUFFER_BYTES, -1);
        Kryo kryo = pool.obtain();
        kryo.writeClassAndObject(out, message);
        // One that has failed half-way is left to the garbage collector.
        pool.free(kryo);
        return out.toBytes();
    }

    @Override
    public Object fromBinaryJava(byte[] bytes, @Nullable Class<?> manifest) {
        Kryo kryo = pool.obtain();
        Object message = kryo.readClassAndObject(new Input(bytes));
        pool.free(kryo);
        return message;
    }
}
