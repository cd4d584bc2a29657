package homhunt.calls;

import homhunt.runtime.Control;
import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Finds the numbered members in one class loader, each when it is first used. */
public final class Linker {
    private static final List<Class<?>> PRIMITIVES = List.of(boolean.class, byte.class, short.class, char.class,
            int.class, long.class, float.class, double.class);

    /** The numbered types and members. A member is its action, class, name and parameters. */
    public record Table(Map<String, Integer> types, List<String[]> members) {
        /** Reads a type on each line of one text, and a member on each of the other. */
        public static Table read(String types, String members) {
            Table table = new Table(new HashMap<>(), new ArrayList<>());
            for (String type : types.split("\n")) {
                table.types.put(type, table.types.size());
            }
            for (String member : members.split("\n")) {
                table.members.add(member.split("\t", -1));
            }
            return table;
        }
    }

    /** A member, ready to use. What it throws arrives as the cause of an {@link InvocationTargetException}. */
    static final class Linked {
        private final String action;
        private final Class<?> owner;
        private final Class<?>[] parameters;
        private final AccessibleObject member;
        private final Control control;
        final boolean hasReceiver;
        /** The declared type of the result. */
        final Class<?> result;

        private Linked(String action, Class<?> owner, String name, Class<?>[] parameters, Control control)
                throws ReflectiveOperationException {
            this.action = action;
            this.owner = owner;
            this.parameters = parameters;
            this.control = control;
            member = switch (action) {
                case "New" -> owner.getDeclaredConstructor(parameters);
                case "Call" -> method(owner, name, parameters);
                case "Get", "Set" -> owner.getDeclaredField(name);
                default -> null;
            };
            if (member != null) {
                member.trySetAccessible();
            }
            hasReceiver = member instanceof java.lang.reflect.Member declared
                    ? !(member instanceof Constructor || Modifier.isStatic(declared.getModifiers()))
                    : !action.equals("Array");
            result = switch (action) {
                case "Call" -> ((Method) member).getReturnType();
                case "Get" -> ((Field) member).getType();
                case "Element" -> owner.getComponentType();
                case "Set", "SetElement" -> void.class;
                default -> owner;
            };
        }

        /** What Java would throw for a cast or a receiver before it came to the member, or null. */
        Exception misfit(Object receiver, Object[] arguments) {
            boolean fit = receiver == null || owner.isInstance(receiver);
            for (int i = 0; i < arguments.length; i++) {
                Class<?> wanted = parameters[Math.min(i, parameters.length - 1)];
                fit &= arguments[i] == null || wanted.isPrimitive() || wanted.isInstance(arguments[i]);
            }
            return !fit ? new ClassCastException() : hasReceiver && receiver == null ? new NullPointerException() : null;
        }

        Object apply(Object receiver, Object[] arguments) throws ReflectiveOperationException {
            if (member instanceof Method method) {
                return method.invoke(receiver, arguments);
            }
            if (member instanceof Constructor<?> constructor) {
                return constructor.newInstance(arguments);
            }
            if (member instanceof Field field) {
                if (!hasReceiver) {
                    control.initialise(owner);
                }
                if (arguments.length == 0) {
                    return field.get(receiver);
                }
                field.set(receiver, arguments[0]);
                return null;
            }
            try {
                return onArray(receiver, arguments);
            } catch (ArrayIndexOutOfBoundsException | ArrayStoreException thrown) {
                throw new InvocationTargetException(thrown);
            }
        }

        private Object onArray(Object array, Object[] arguments) {
            if (action.equals("Element")) {
                return Array.get(array, (Integer) arguments[0]);
            }
            if (action.equals("Array")) {
                Object made = Array.newInstance(owner.getComponentType(), arguments.length);
                for (int i = 0; i < arguments.length; i++) {
                    Array.set(made, i, arguments[i]);
                }
                return made;
            }
            if (array instanceof Object[] objects) {
                objects[(Integer) arguments[0]] = arguments[1];
            } else {
                Array.set(array, (Integer) arguments[0], arguments[1]);
            }
            return null;
        }
    }

    final Control control;
    private final Table table;
    private final ClassLoader loader;
    private final Linked[] linked;
    private final Map<String, Integer> nearest = new HashMap<>();

    /** Takes the loader of one build, and its runtime. */
    public Linker(Table table, ClassLoader loader, Control control) {
        this.table = table;
        this.loader = loader;
        this.control = control;
        linked = new Linked[table.members.size()];
    }

    static Method method(Class<?> owner, String name, Class<?>[] parameters) throws NoSuchMethodException {
        try {
            return owner.getDeclaredMethod(name, parameters);
        } catch (NoSuchMethodException inherited) {
            boolean ofObject = Arrays.stream(owner.getMethods()).noneMatch(method -> method.getName().equals(name));
            return (ofObject ? Object.class : owner).getMethod(name, parameters);
        }
    }

    Linked member(int number) throws ReflectiveOperationException {
        if (linked[number] == null) {
            String[] words = table.members.get(number);
            Class<?>[] parameters = new Class<?>[words.length - 3];
            for (int i = 0; i < parameters.length; i++) {
                parameters[i] = type(words[3 + i]);
            }
            linked[number] = new Linked(words[0], type(words[1]), words[2], parameters, control);
        }
        return linked[number];
    }

    Class<?> type(String name) throws ClassNotFoundException {
        if (name.endsWith("[]")) {
            return type(name.substring(0, name.length() - 2)).arrayType();
        }
        for (Class<?> primitive : PRIMITIVES) {
            if (primitive.getName().equals(name)) {
                return primitive;
            }
        }
        return Class.forName(name, false, loader);
    }

    /** Whether a class, or one around it, is the project's. */
    boolean isOwn(StackTraceElement frame) {
        return frame.getModuleName() == null && table.types.containsKey(frame.getClassName().split("\\$")[0]);
    }

    /** The number of the nearest supertype that the table has. */
    int number(Class<?> type) {
        Integer known = nearest.get(type.getName());
        if (known == null) {
            List<Class<?>> above = new ArrayList<>();
            for (Class<?> each = type; each != null && each != Object.class; each = each.getSuperclass()) {
                above.add(each);
            }
            for (int i = 0; i < above.size(); i++) {
                above.addAll(List.of(above.get(i).getInterfaces()));
            }
            above.removeAll(List.of(java.io.Serializable.class, Cloneable.class));
            above.add(type.isArray() && !type.getComponentType().isPrimitive() ? Object[].class : Object.class);
            known = above.stream().map(each -> table.types.get(each.getTypeName())).filter(each -> each != null)
                    .findFirst().orElseThrow();
            nearest.put(type.getName(), known);
        }
        return known;
    }
}
