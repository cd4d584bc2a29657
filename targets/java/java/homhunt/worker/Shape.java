package homhunt.worker;

import homhunt.junit.TestCase;
import java.lang.annotation.Annotation;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Decides whether a test class is plain: no runner, rule, extension or timeout. JUnit is
 * known by name only, since a project may have any one version of it.
 */
final class Shape {
    private static final String CLASSIC = "org.junit.";
    private static final String JUPITER = "org.junit.jupiter.api.";
    private static final List<String> CLASSIC_PHASES = List.of("BeforeClass", "Before", "After", "AfterClass");
    private static final List<String> JUPITER_PHASES = List.of("BeforeAll", "BeforeEach", "AfterEach", "AfterAll");
    private static final Set<String> HARMLESS = Set.of("Test", "FixMethodOrder", "experimental.categories.Category",
            "DisplayName", "DisplayNameGeneration", "Nested", "Tag", "Tags", "Order", "TestMethodOrder");
    private static final Pattern INVOCATION = Pattern.compile("([^(\\[]+)(?:\\(.*\\))?\\[(\\d+)]");
    private static final MethodType CALL = MethodType.methodType(void.class, Object.class);
    private static final MethodType CREATE = MethodType.methodType(Object.class);
    private static final MethodHandle[] NONE = {};

    /** Configuration can add extensions and timeouts that no annotation shows. */
    private static final boolean CONFIGURED = ClassLoader.getSystemResource("junit-platform.properties") != null
            || System.getProperties().stringPropertyNames().stream().anyMatch(key -> key.startsWith("junit.jupiter."));

    private final Class<?> type;
    private final boolean platform;
    private final String prefix;
    private final List<String> phaseNames;
    private final List<Method> methods = new ArrayList<>();
    private final Map<String, Method> tests = new HashMap<>();
    private final MethodHandle[][] phases = new MethodHandle[4][];
    private boolean plain;

    Shape(Class<?> type, boolean platform) throws ReflectiveOperationException {
        this.type = type;
        this.platform = platform;
        prefix = platform ? JUPITER : CLASSIC;
        phaseNames = platform ? JUPITER_PHASES : CLASSIC_PHASES;
        plain = !(platform && CONFIGURED);
        for (Class<?> level = type; level != Object.class; level = level.getSuperclass()) {
            plain &= isHarmless(level) && !(platform && level.getInterfaces().length > 0);
            for (Field field : level.getDeclaredFields()) {
                plain &= isHarmless(field);
            }
            methods.addAll(List.of(level.getDeclaredMethods()));
        }
        for (Method method : methods) {
            plain &= !method.getName().equals("suite") && find(method, "Rule") == null && find(method, "ClassRule") == null;
            if (method.getParameterCount() == 0 && find(method, "Test") != null) {
                tests.putIfAbsent(method.getName(), method);
            }
        }
        for (int phase = 0; phase < phases.length && plain; phase++) {
            phases[phase] = phase(phase);
        }
    }

    /** The methods of one phase in JUnit's order. Where that is its own secret, the class is not plain. */
    private MethodHandle[] phase(int phase) throws IllegalAccessException {
        List<MethodHandle> handles = new ArrayList<>();
        Class<?> lastLevel = null;
        for (Method method : methods) {
            if (find(method, phaseNames.get(phase)) == null) {
                continue;
            }
            Method lowest = methods.stream()
                    .filter(other -> other.getName().equals(method.getName()) && other.getParameterCount() == 0)
                    .filter(other -> !other.isBridge() || other == method)
                    .findFirst().orElse(method);
            boolean overridden = lowest != method;
            if (overridden && (find(lowest, phaseNames.get(phase)) != null)) {
                continue;
            }
            // JUnit 4 calls an override that lacks the annotation, and Jupiter calls neither method.
            plain &= method.getParameterCount() == 0 && isHarmless(method) && method.getDeclaringClass() != lastLevel
                    && !(overridden && (platform || Modifier.isStatic(method.getModifiers())));
            lastLevel = method.getDeclaringClass();
            handles.add(plain ? handle(method) : null);
        }
        if (phase < 2) {
            Collections.reverse(handles);
        }
        return handles.toArray(NONE);
    }

    /** The way to call a test of this class, or null. */
    Direct direct(TestCase test) throws ReflectiveOperationException {
        String name = test.name().substring(test.name().indexOf('#') + 1);
        if (!plain || name.contains("[")) {
            return plain && platform ? parameterised(name) : null;
        }
        if (!platform && extendsClass(type, "junit.framework.TestCase")) {
            return junit3(name);
        }
        Method method = tests.get(name);
        MethodHandle create = creator();
        if (method == null || !isHarmless(method) || create == null) {
            return null;
        }
        Class<?> expected = null;
        if (!platform) {
            Annotation annotation = find(method, "Test");
            if ((Long) annotation.annotationType().getMethod("timeout").invoke(annotation) > 0) {
                return null;
            }
            expected = (Class<?>) annotation.annotationType().getMethod("expected").invoke(annotation);
            expected = expected.getName().equals("org.junit.Test$None") ? null : expected;
        }
        return new Direct(phases[0], create.asType(CREATE), phases[1], handle(method), expected, phases[2], phases[3],
                platform, null);
    }

    /** The way to call a test with a name such as {@code weighs[2]} or {@code weighs(int)[2]}, or null. */
    private Direct parameterised(String name) throws ReflectiveOperationException {
        Matcher parts = INVOCATION.matcher(name);
        List<Method> named = methods.stream()
                .filter(it -> parts.matches() && it.getName().equals(parts.group(1)) && it.getParameterCount() > 0).toList();
        MethodHandle create = creator();
        if (named.size() != 1 || create == null || !isHarmless(named.get(0), Invocation.PACKAGE)) {
            return null;
        }
        Method method = named.get(0);
        Invocation invocation = Invocation.of(method, Integer.parseInt(parts.group(2)), methods);
        if (invocation == null) {
            return null;
        }
        method.setAccessible(true);
        MethodHandle spread = MethodHandles.lookup().unreflect(method).asSpreader(Object[].class, method.getParameterCount());
        MethodHandle call = MethodHandles.insertArguments(spread, 1, (Object) invocation.arguments).asType(CALL);
        return new Direct(phases[0], create.asType(CREATE), phases[1], call, null, phases[2], phases[3], true, invocation);
    }

    /** Makes an instance, or is null. A nested class is plain if those around it have no set-up. */
    private MethodHandle creator() throws ReflectiveOperationException {
        Constructor<?>[] constructors = type.getDeclaredConstructors();
        boolean nested = find(type, "Nested") != null;
        if (!plain || constructors.length != 1 || !isHarmless(constructors[0])
                || constructors[0].getParameterCount() != (nested ? 1 : 0)) {
            return null;
        }
        constructors[0].setAccessible(true);
        MethodHandle create = MethodHandles.lookup().unreflectConstructor(constructors[0]);
        if (!nested) {
            return create;
        }
        Shape outer = new Shape(type.getEnclosingClass(), platform);
        MethodHandle around = outer.creator();
        boolean bare = around != null && Arrays.stream(outer.phases).allMatch(phase -> phase.length == 0);
        return bare ? MethodHandles.collectArguments(create, 0, around) : null;
    }

    private Direct junit3(String name) throws ReflectiveOperationException {
        MethodHandles.Lookup lookup = MethodHandles.lookup();
        MethodHandle create;
        MethodHandle[] naming = NONE;
        try {
            create = lookup.unreflectConstructor(type.getConstructor(String.class)).bindTo(name);
        } catch (NoSuchMethodException unnamed) {
            create = lookup.unreflectConstructor(type.getConstructor());
            MethodHandle setName = lookup.unreflect(type.getMethod("setName", String.class));
            naming = new MethodHandle[] {MethodHandles.insertArguments(setName, 1, name).asType(CALL)};
        }
        Class<?> result = Class.forName("junit.framework.TestResult");
        boolean ownRun = !type.getMethod("run", result).getDeclaringClass().getName().startsWith("junit.");
        return ownRun ? null
                : new Direct(NONE, create.asType(CREATE), naming, handle(type.getMethod("runBare")), null, NONE, NONE, false, null);
    }

    private static MethodHandle handle(Method method) throws IllegalAccessException {
        method.setAccessible(true);
        MethodHandle handle = MethodHandles.lookup().unreflect(method);
        boolean isStatic = Modifier.isStatic(method.getModifiers());
        return (isStatic ? MethodHandles.dropArguments(handle, 0, Object.class) : handle).asType(CALL);
    }

    private Annotation find(AnnotatedElement element, String name) {
        for (Annotation annotation : element.getDeclaredAnnotations()) {
            if (annotation.annotationType().getName().equals(prefix + name)) {
                return annotation;
            }
        }
        return null;
    }

    private boolean isHarmless(AnnotatedElement element) {
        return isHarmless(element, "java.");
    }

    private boolean isHarmless(AnnotatedElement element, String knownPackage) {
        for (Annotation annotation : element.getDeclaredAnnotations()) {
            String name = annotation.annotationType().getName();
            String local = name.startsWith(prefix) ? name.substring(prefix.length()) : "";
            if (!name.startsWith("java.") && !name.startsWith(knownPackage)
                    && !HARMLESS.contains(local) && !phaseNames.contains(local)) {
                return false;
            }
        }
        return true;
    }

    static boolean extendsClass(Class<?> type, String name) {
        return type != null && (type.getName().equals(name) || extendsClass(type.getSuperclass(), name));
    }
}
