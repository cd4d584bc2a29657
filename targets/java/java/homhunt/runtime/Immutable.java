package homhunt.runtime;

import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.Collection;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Recognises values that no run can change. To say no is always safe, and only costs time. */
final class Immutable {
    private static final List<Class<?>> VALUES = List.of(String.class, Boolean.class, Character.class,
            Byte.class, Short.class, Integer.class, Long.class, Float.class, Double.class, Class.class,
            java.math.BigInteger.class, java.math.BigDecimal.class, java.util.regex.Pattern.class,
            java.util.Locale.class, java.util.UUID.class);
    private static final List<Class<?>> STATELESS = List.of(Object.class, Enum.class, Record.class, Number.class);

    private final Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>());

    private Immutable() {}

    /** Whether the values in a class's static fields are immutable. */
    static boolean statics(Class<?> type) {
        try {
            Immutable check = new Immutable();
            for (Field field : type.getDeclaredFields()) {
                // The compiler's own tables, for `values()` and for switches, are never written again.
                if (Modifier.isStatic(field.getModifiers()) && !field.isSynthetic() && !check.holds(field, null)) {
                    return false;
                }
            }
            return true;
        } catch (IllegalAccessException | LinkageError | StackOverflowError unknown) {
            return false;
        }
    }

    private boolean holds(Field field, Object owner) throws IllegalAccessException {
        return field.getType().isPrimitive() || field.trySetAccessible() && is(field.get(owner));
    }

    private boolean is(Object value) throws IllegalAccessException {
        if (value == null || VALUES.contains(value.getClass()) || value instanceof java.nio.charset.Charset
                || value.getClass().getPackageName().equals("java.time") || !seen.add(value)) {
            return true;
        }
        Class<?> type = value.getClass();
        if (type.isArray()) {
            return Array.getLength(value) == 0;
        }
        if (type.getName().startsWith("java.util.ImmutableCollections$")
                || type.getName().startsWith("java.util.Collections$Empty")) {
            return value instanceof Map<?, ?> map ? all(map.keySet()) && all(map.values())
                    : value instanceof Collection<?> items && all(items);
        }
        for (; !STATELESS.contains(type); type = type.getSuperclass()) {
            for (Field field : type.getDeclaredFields()) {
                int modifiers = field.getModifiers();
                if (!Modifier.isStatic(modifiers) && !(Modifier.isFinal(modifiers) && holds(field, value))) {
                    return false;
                }
            }
        }
        return true;
    }

    private boolean all(Collection<?> values) throws IllegalAccessException {
        for (Object value : values) {
            if (!is(value)) {
                return false;
            }
        }
        return true;
    }
}
