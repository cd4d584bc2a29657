package homhunt.calls;

import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.TypeVariable;
import java.lang.reflect.WildcardType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Lists the types and members that source code can use, as the lines that generate/api.rs reads. */
public final class Describer {
    private enum Access { HIDDEN, PACKAGE, PUBLIC }

    private static final String INTER_TYPE_FIELD = "ajc$interFieldInit$";

    /** The names of inter-type fields. Under Maven, ajc cannot compile a test that uses one. */
    private final TreeSet<String> introduced = new TreeSet<>();
    private final Map<String, Class<?>> types = new TreeMap<>();
    private final TreeSet<String> members = new TreeSet<>();

    private Describer() {}

    /**
     * Describes, in an order that depends on names alone.
     *
     * @param wanted a line for each of the project's classes, with its name. A line for a class of
     *     the JDK goes on to name the members that are allowed.
     */
    public static String describe(ClassLoader loader, String wanted) throws ReflectiveOperationException {
        Describer describer = new Describer();
        List<Class<?>> own = new ArrayList<>();
        for (String line : wanted.split("\n")) {
            String[] words = line.split(" ");
            if (words.length > 1) {
                describer.addAllowed(Class.forName(words[0]), Arrays.asList(words).subList(1, words.length));
                continue;
            }
            try {
                Class<?> type = Class.forName(words[0], false, loader);
                Stream.of(type.getDeclaredMethods()).map(Method::getName).filter(name -> name.startsWith(INTER_TYPE_FIELD))
                        .forEach(name -> describer.introduced.add(name.substring(name.lastIndexOf('$') + 1)));
                own.add(type);
            } catch (LinkageError needsAnAbsentLibrary) {
                continue;
            }
        }
        for (Class<?> type : own) {
            try {
                describer.addAll(type);
            } catch (LinkageError | TypeNotPresentException needsAnAbsentLibrary) {
                continue;
            }
        }
        return Stream.concat(describer.types.values().stream().map(describer::line), describer.members.stream())
                .collect(Collectors.joining("\n"));
    }

    private void addAll(Class<?> type) {
        if (access(type) == Access.HIDDEN || type.isAnnotation() || type.getName().contains("$Ajc")
                || type.getName().contains("$ajc")) {
            return;
        }
        name(type);
        List<Member> declared = new ArrayList<>(List.of(type.getDeclaredMethods()));
        declared.addAll(List.of(type.getDeclaredFields()));
        boolean needsOuter = type.isMemberClass() && !Modifier.isStatic(type.getModifiers());
        if (!Modifier.isAbstract(type.getModifiers()) && !needsOuter) {
            declared.addAll(List.of(type.getDeclaredConstructors()));
        }
        for (Member member : declared) {
            boolean generated = member.isSynthetic() || member.getName().contains("ajc$")
                    || member instanceof Field && introduced.contains(member.getName());
            if (!generated && !Modifier.isPrivate(member.getModifiers())) {
                add(type, member, "");
            }
        }
    }

    private void addAllowed(Class<?> type, List<String> allowed) throws NoSuchFieldException, NoSuchMethodException {
        List<Executable> all = new ArrayList<>(List.of(type.getConstructors()));
        all.addAll(List.of(type.getMethods()));
        all.addAll(List.of(Object.class.getMethods()));
        for (String word : allowed) {
            String signature = word.replaceFirst("^[?+]", "");
            String role = word.substring(0, word.length() - signature.length());
            if (!signature.contains("(")) {
                add(type, type.getField(signature), role);
                continue;
            }
            Executable found = all.stream().filter(each -> signature(each).equals(signature)).findFirst()
                    .orElseThrow(() -> new NoSuchMethodException(type + " " + signature));
            add(type, found instanceof Method ? Linker.method(type, found.getName(), found.getParameterTypes()) : found, role);
        }
    }

    private static String signature(Executable executable) {
        return Stream.of(executable.getParameterTypes()).map(Class::getSimpleName)
                .collect(Collectors.joining(",", (executable instanceof Method ? executable.getName() : "new") + "(", ")"));
    }

    private void add(Class<?> owner, Member member, String role) {
        String flags = role + (Modifier.isStatic(member.getModifiers()) ? "s" : "")
                + (Modifier.isPublic(member.getModifiers()) ? "p" : "");
        if (member instanceof Field field) {
            flags += field.getGenericType() instanceof Class ? "" : "g";
            add("Get", owner, field.getName(), flags, result(field.getType()), List.of());
            boolean writable = (field.getModifiers() & (Modifier.FINAL | Modifier.STATIC)) == 0;
            if (writable && access(field.getType()) != Access.HIDDEN) {
                add("Set", owner, field.getName(), flags, void.class, List.of(parameter(field.getType(), field.getGenericType())));
            }
            return;
        }
        Executable executable = (Executable) member;
        Class<?>[] erased = executable.getParameterTypes();
        Type[] declared = executable.getGenericParameterTypes();
        // No cast makes an argument fit a type variable with several bounds.
        if (declared.length != erased.length || Stream.of(erased).anyMatch(type -> access(type) == Access.HIDDEN)
                || Stream.of(executable.getTypeParameters()).anyMatch(variable -> variable.getBounds().length > 1)) {
            return;
        }
        List<String> parameters = new ArrayList<>();
        for (int i = 0; i < erased.length; i++) {
            parameters.add(parameter(erased[i], declared[i]));
        }
        flags += (Arrays.equals(erased, declared) ? "" : "g") + (isOverloaded(owner, executable) ? "o" : "");
        if (executable instanceof Method method) {
            flags += method.getGenericReturnType() instanceof TypeVariable ? "v" : "";
            add("Call", owner, method.getName(), flags, result(method.getReturnType()), parameters);
        } else {
            add("New", owner, "", flags, owner, parameters);
        }
    }

    private void add(String action, Class<?> owner, String name, String flags, Class<?> result, List<String> parameters) {
        members.add(String.join("\t", "member", name(owner), name, action, flags, name(result), String.join(" ", parameters)));
    }

    private static boolean isOverloaded(Class<?> owner, Executable executable) {
        List<Executable> others = new ArrayList<>(List.of(
                executable instanceof Constructor ? owner.getDeclaredConstructors() : owner.getMethods()));
        for (Class<?> type = owner; type != null && executable instanceof Method; type = type.getSuperclass()) {
            others.addAll(List.of(type.getDeclaredMethods()));
        }
        return executable.isVarArgs() || others.stream().anyMatch(other -> other.getName().equals(executable.getName())
                && (other.getParameterCount() == executable.getParameterCount() || other.isVarArgs())
                && !Arrays.equals(other.getParameterTypes(), executable.getParameterTypes()) && !other.isSynthetic());
    }

    /** The erased type, and then its type arguments, which say what to fill a collection with. */
    private String parameter(Class<?> erased, Type declared) {
        StringBuilder text = new StringBuilder(name(erased));
        if (declared instanceof ParameterizedType generic) {
            for (Type argument : generic.getActualTypeArguments()) {
                text.append(',').append(name(result(erasure(argument))));
            }
        }
        return text.toString();
    }

    private static Class<?> erasure(Type type) {
        return type instanceof Class<?> plain ? plain
                : type instanceof ParameterizedType generic ? erasure(generic.getRawType())
                : type instanceof WildcardType wildcard ? erasure(wildcard.getUpperBounds()[0])
                : type instanceof TypeVariable<?> variable ? erasure(variable.getBounds()[0]) : Object.class;
    }

    /** The type of a variable that holds such a value. */
    private static Class<?> result(Class<?> type) {
        return type == null ? Object.class : access(type) == Access.HIDDEN ? result(type.getSuperclass()) : type;
    }

    private String name(Class<?> type) {
        if (types.putIfAbsent(type.getTypeName(), type) == null && type.isArray()) {
            name(type.getComponentType());
        }
        return type.getTypeName();
    }

    private static Access access(Class<?> type) {
        if (type.isArray() || type.isPrimitive()) {
            return type.isArray() ? access(type.getComponentType()) : Access.PUBLIC;
        }
        if (type.isSynthetic() || type.getCanonicalName() == null || Modifier.isPrivate(type.getModifiers())
                || !type.getModule().isExported(type.getPackageName())) {
            return Access.HIDDEN;
        }
        // Nothing can import from the unnamed package.
        Access own = Modifier.isPublic(type.getModifiers()) && !type.getPackageName().isEmpty() ? Access.PUBLIC : Access.PACKAGE;
        Access outer = type.isMemberClass() ? access(type.getDeclaringClass()) : Access.PUBLIC;
        return own.compareTo(outer) < 0 ? own : outer;
    }

    private String line(Class<?> type) {
        String flags = (access(type) == Access.PUBLIC ? "p" : "") + (type.isEnum() ? "e" : "");
        String supertypes = types.values().stream().filter(other -> other.isAssignableFrom(type))
                .map(Class::getTypeName).collect(Collectors.joining(" "));
        return String.join("\t", "type", type.getTypeName(), type.getCanonicalName(), type.getPackageName(), flags, supertypes);
    }
}
