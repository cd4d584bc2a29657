package homhunt.runtime;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;

/**
 * The JDK remembers an enum's constants for {@code valueOf}, {@code EnumMap} and {@code EnumSet}.
 * Its internal {@code Unsafe} can clear them without opening java.lang to the tests.
 */
final class EnumCaches {
    private static final MethodHandle PUT;
    private static final long[] OFFSETS = new long[2];

    static {
        try {
            Class<?> type = Class.forName("jdk.internal.misc.Unsafe");
            Object unsafe = type.getMethod("getUnsafe").invoke(null);
            String[] fields = {"enumConstants", "enumConstantDirectory"};
            for (int i = 0; i < fields.length; i++) {
                OFFSETS[i] = (Long) type.getMethod("objectFieldOffset", Class.class, String.class)
                        .invoke(unsafe, Class.class, fields[i]);
            }
            PUT = MethodHandles.lookup().bind(unsafe, "putReferenceVolatile",
                    MethodType.methodType(void.class, Object.class, long.class, Object.class));
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException("this JDK's enums cannot be initialised again", e);
        }
    }

    private EnumCaches() {}

    static void clear(Class<?> type) {
        try {
            for (long offset : OFFSETS) {
                PUT.invokeExact((Object) type, offset, (Object) null);
            }
        } catch (Throwable e) {
            throw new IllegalStateException(e);
        }
    }
}
