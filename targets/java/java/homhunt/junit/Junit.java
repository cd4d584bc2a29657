package homhunt.junit;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Supplier;

/** Finds tests and runs them one at a time, through the project's own JUnit. */
public final class Junit {
    private final Framework classic = load("homhunt.junit.Classic");
    private final Framework platform = load("homhunt.junit.Platform");

    /** Uses whichever frameworks were compiled beside this class. */
    public Junit() {}

    private static Framework load(String name) {
        try {
            return (Framework) Class.forName(name).getDeclaredConstructor().newInstance();
        } catch (ClassNotFoundException absent) {
            return null;
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException("JUnit cannot be started", e);
        }
    }

    /**
     * The tests of these classes, sorted by name. This runs the project's code: parameter sources,
     * and on the Platform the parameterised and dynamic tests, which exist only once they run.
     * A class that cannot be loaded gives one test, which fails.
     *
     * @param loaders asked for a class loader before each class
     */
    public List<TestCase> discover(List<String> classNames, Supplier<ClassLoader> loaders) {
        Map<String, TestCase> tests = new TreeMap<>();
        for (String className : classNames) {
            for (TestCase test : discover(className, loaders.get())) {
                // A suite class repeats the tests of others, which are better run from their own.
                if (test.name().startsWith(className + "#")) {
                    tests.put(test.name(), test);
                } else {
                    tests.putIfAbsent(test.name(), test);
                }
            }
        }
        return List.copyOf(tests.values());
    }

    private List<TestCase> discover(String className, ClassLoader loader) {
        Thread.currentThread().setContextClassLoader(loader);
        List<TestCase> tests = new ArrayList<>();
        try {
            Class<?> type = inspect(className, loader);
            for (Framework framework : new Framework[] {classic, platform}) {
                if (framework != null) {
                    tests.addAll(framework.discover(type));
                }
            }
        } catch (ClassNotFoundException | LinkageError e) {
            tests.add(new TestCase(className + "#initializationError", classic == null, className, ""));
        }
        return tests;
    }

    /** Loads a class and the types that its methods name, without initialising any. */
    private static Class<?> inspect(String className, ClassLoader loader) throws ClassNotFoundException {
        Class<?> type = Class.forName(className, false, loader);
        type.getDeclaredMethods();
        return type;
    }

    /**
     * Runs one test on the calling thread, whose context class loader becomes {@code loader}.
     * What this method throws is a fault of JUnit or of homhunt, and no result.
     */
    public Result run(TestCase test, ClassLoader loader) {
        Thread.currentThread().setContextClassLoader(loader);
        try {
            return (test.platform() ? platform : classic).run(test, inspect(test.className(), loader));
        } catch (ClassNotFoundException | LinkageError | OutOfMemoryError e) {
            // The Platform gives up on a whole run when a test runs out of memory.
            return Result.failed(e);
        }
    }
}
