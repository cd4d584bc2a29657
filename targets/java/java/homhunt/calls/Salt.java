package homhunt.calls;

import java.lang.reflect.Field;

/**
 * {@code Set.of} and {@code Map.of} iterate in an order that each JVM draws when it starts. Fixing it
 * makes generation repeatable, and varying it shows which values depend on it.
 */
public final class Salt {
    private static int current = -1;

    private Salt() {}

    /** Picks the order with this number. */
    public static void set(int number) throws ReflectiveOperationException {
        if (number != current) {
            current = number;
            put("SALT32L", "putLong", long.class, Integer.toUnsignedLong(number * 0x9E3779B9));
            put("REVERSE", "putBoolean", boolean.class, number % 2 == 1);
        }
    }

    private static void put(String name, String putter, Class<?> kind, Object value) throws ReflectiveOperationException {
        Class<?> type = Class.forName("jdk.internal.misc.Unsafe");
        Object unsafe = type.getMethod("getUnsafe").invoke(null);
        Field field = Class.forName("java.util.ImmutableCollections").getDeclaredField(name);
        Object base = type.getMethod("staticFieldBase", Field.class).invoke(unsafe, field);
        Object offset = type.getMethod("staticFieldOffset", Field.class).invoke(unsafe, field);
        type.getMethod(putter, Object.class, long.class, kind).invoke(unsafe, base, offset, value);
    }
}
