package homhunt.worker;

import java.lang.annotation.Annotation;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Array;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.stream.BaseStream;
import java.util.stream.IntStream;

/**
 * One invocation of a Jupiter {@code @ParameterizedTest} with a {@code @ValueSource} or a local
 * {@code @MethodSource}. Arguments that JUnit would convert, unwrap or close make it fail. It then
 * fails on the original too, and so is left to JUnit.
 */
final class Invocation {
    static final String PACKAGE = "org.junit.jupiter.params.";
    private static final MethodType SOURCE = MethodType.methodType(Object.class);

    /** What the test is called with. */
    final Object[] arguments;
    private final MethodHandle source;
    private final int number;
    private final MethodHandle unpack;
    private final Class<?> packed;

    private Invocation(Method test, MethodHandle source, int number, Class<?> packed) throws ReflectiveOperationException {
        arguments = new Object[test.getParameterCount()];
        this.source = source.asType(SOURCE);
        this.number = number;
        this.packed = packed;
        unpack = MethodHandles.lookup().unreflect(packed.getMethod("get"))
                .asType(MethodType.methodType(Object[].class, Object.class));
    }

    /**
     * The invocation with this number, from 1, or null where the test has some other source.
     *
     * @param methods those of the test's class and its superclasses
     */
    static Invocation of(Method test, int number, List<Method> methods) throws ReflectiveOperationException {
        List<Annotation> sources = Arrays.stream(test.getDeclaredAnnotations())
                .filter(it -> it.annotationType().getName().startsWith(PACKAGE + "provider.")).toList();
        if (sources.size() != 1 || Arrays.stream(test.getParameterAnnotations()).anyMatch(it -> it.length > 0)) {
            return null;
        }
        Class<?> kind = sources.get(0).annotationType();
        MethodHandle source = switch (kind.getSimpleName()) {
            case "ValueSource" -> values(sources.get(0));
            case "MethodSource" -> factory(test, (String[]) kind.getMethod("value").invoke(sources.get(0)), methods);
            default -> null;
        };
        Class<?> packed = Class.forName(PACKAGE + "provider.Arguments", false, kind.getClassLoader());
        return source == null ? null : new Invocation(test, source, number, packed);
    }

    private static MethodHandle values(Annotation source) throws ReflectiveOperationException {
        for (Method member : source.annotationType().getDeclaredMethods()) {
            Object values = member.invoke(source);
            if (Array.getLength(values) > 0) {
                return MethodHandles.constant(Object.class, values);
            }
        }
        return null;
    }

    private static MethodHandle factory(Method test, String[] names, List<Method> methods) throws IllegalAccessException {
        String name = names.length == 0 || names[0].isEmpty() ? test.getName() : names[0];
        List<Method> named = methods.stream().filter(it -> it.getName().equals(name) && !it.equals(test)).toList();
        if (names.length > 1 || named.size() != 1 || named.get(0).getParameterCount() > 0
                || !Modifier.isStatic(named.get(0).getModifiers())) {
            return null;
        }
        named.get(0).setAccessible(true);
        return MethodHandles.lookup().unreflect(named.get(0));
    }

    /**
     * Reads the whole source as JUnit does, and runs the test when its own arguments come.
     *
     * @return false if they never do
     */
    boolean run(Runnable test) throws Throwable {
        Object given = source.invokeExact();
        int count = 0;
        for (Iterator<?> rows = rows(given); rows.hasNext();) {
            Object row = rows.next();
            Object[] values = packed.isInstance(row) ? (Object[]) unpack.invokeExact(row) : spread(row);
            if (++count == number) {
                take(values);
                test.run();
            }
        }
        if (given instanceof BaseStream<?, ?> stream) {
            stream.close();
        }
        if (count == 0) {
            throw new IllegalStateException("the test has no set of arguments");
        }
        return count >= number;
    }

    private static Iterator<?> rows(Object given) {
        if (given instanceof BaseStream<?, ?> stream) {
            return stream.iterator();
        }
        if (given instanceof Iterable<?> iterable) {
            return iterable.iterator();
        }
        return given instanceof Iterator<?> iterator ? iterator
                : IntStream.range(0, Array.getLength(given)).mapToObj(at -> Array.get(given, at)).iterator();
    }

    private static Object[] spread(Object row) {
        if (row instanceof Object[] && row.getClass() != Object[].class) {
            throw new IllegalArgumentException("releases of JUnit differ on such an array");
        }
        return row instanceof Object[] values ? values : new Object[] {row};
    }

    private void take(Object[] values) {
        System.arraycopy(values, 0, arguments, 0, arguments.length);
        for (Object value : values) {
            if (value instanceof AutoCloseable || value != null && value.getClass().getName().startsWith("org.junit.")) {
                throw new IllegalArgumentException("JUnit would not pass this on as it is");
            }
        }
        for (Object argument : arguments) {
            // JUnit puts each in the display name, which may run the program's code.
            try {
                Arrays.deepToString(new Object[] {argument});
            } catch (RuntimeException | StackOverflowError | AssertionError ignored) {
                continue;
            }
        }
    }
}
