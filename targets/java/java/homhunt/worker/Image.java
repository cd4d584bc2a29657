package homhunt.worker;

import homhunt.junit.TestCase;
import homhunt.runtime.Control;
import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** One build of the project, loaded with a runtime of its own. */
final class Image extends URLClassLoader {
    private static final String RUNTIME = "homhunt.runtime.";
    private static final URL HELPER = Image.class.getProtectionDomain().getCodeSource().getLocation();
    private static final String[] LIBRARIES = System.getProperty("java.class.path").split(File.pathSeparator);
    private static final List<String> JUNIT =
            List.of("org.junit.", "junit.", "org.hamcrest.", "org.opentest4j.", "org.apiguardian.");

    final Control control;
    private final String[] paths;
    private final Map<TestCase, Optional<Direct>> calls = new IdentityHashMap<>();
    private final Map<String, Boolean> owned = new HashMap<>();
    private final Map<String, Shape> shapes = new HashMap<>();

    /**
     * Takes folders of classes, as for a class path. The first has the table of static state.
     *
     * @param withLibraries whether to load the libraries anew as well, so that they see the project's
     *     classes and have fresh static state. JUnit is always the worker's own.
     */
    Image(String folders, boolean withLibraries) throws IOException, ReflectiveOperationException {
        super(new URL[0], getSystemClassLoader());
        paths = folders.split(File.pathSeparator);
        if (isDeleted()) {
            throw new IOException("homhunt's cache was deleted while it was in use: " + folders);
        }
        for (String path : paths) {
            addURL(Path.of(path).toUri().toURL());
        }
        addURL(HELPER);
        for (String library : withLibraries ? LIBRARIES : new String[0]) {
            addURL(Path.of(library).toUri().toURL());
        }
        Path table = Path.of(paths[0], "statics.txt");
        String[] classes = Files.exists(table) ? Files.readAllLines(table).toArray(new String[0]) : new String[0];
        control = (Control) loadClass(RUNTIME + "Guard").getConstructor(String[].class).newInstance((Object) classes);
    }

    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        boolean shared = name.startsWith("java.") || name.startsWith(Control.class.getName())
                || name.startsWith("homhunt.junit.") || name.startsWith("homhunt.worker.");
        synchronized (getClassLoadingLock(name)) {
            Class<?> known = findLoadedClass(name);
            if (known != null) {
                return known;
            }
            // The project comes first, as on a class path, even if a library holds another version of it.
            return !shared && owned.computeIfAbsent(name, this::owns) ? findClass(name) : getParent().loadClass(name);
        }
    }

    private boolean isDeleted() {
        for (String path : paths) {
            if (!new File(path).getParentFile().isDirectory()) {
                return true;
            }
        }
        return false;
    }

    private boolean owns(String name) {
        URL found = findResource(name.replace('.', '/').concat(".class"));
        if (found == null && isDeleted()) {
            // A class that is not found would count as a kill. The JVM that takes over reports the cause.
            Runtime.getRuntime().halt(1);
        }
        return found != null && !(found.getProtocol().equals("jar") && JUNIT.stream().anyMatch(name::startsWith));
    }

    /** The way to call a test without JUnit, or null if it needs JUnit. */
    Direct direct(TestCase test) {
        Optional<Direct> call = calls.get(test);
        if (call == null) {
            // Reading annotations may initialise the project's enums, which must not count for a run.
            control.begin(Long.MAX_VALUE / 2);
            try {
                // A suite may wrap the tests of other classes in its own set-up.
                String owner = test.name().substring(0, test.name().indexOf('#'));
                boolean own = owner.equals(test.className())
                        || test.platform() && owner.startsWith(test.className() + "$");
                Shape shape = shapes.get(owner + test.platform());
                if (shape == null) {
                    shape = new Shape(loadClass(owner), test.platform());
                    shapes.put(owner + test.platform(), shape);
                }
                call = Optional.ofNullable(own ? shape.direct(test) : null);
            } catch (ReflectiveOperationException | LinkageError | RuntimeException unusual) {
                call = Optional.empty();
            }
            calls.put(test, call);
            control.renew();
            Arrays.fill(control.footprint(), 0);
        }
        return call.orElse(null);
    }

    /** Does for a test class what JUnit's reflection would make the JVM do. */
    void initialise(TestCase test) throws ClassNotFoundException {
        control.initialise(loadClass(test.className()));
    }
}
