package homhunt.worker;

import homhunt.junit.Result;
import java.lang.invoke.MethodHandle;

/**
 * Runs a plain test as JUnit would, in a thousandth of the time. Every handle but {@code create}
 * takes the test's instance, which static methods ignore.
 *
 * @param expected what JUnit 4's {@code @Test} says must be thrown, or null
 * @param invocation what gives a parameterised test its arguments, or null
 */
record Direct(MethodHandle[] beforeAll, MethodHandle create, MethodHandle[] before, MethodHandle test,
        Class<?> expected, MethodHandle[] after, MethodHandle[] afterAll, boolean platform, Invocation invocation) {
    private static final Result PASSED = new Result(true, null);
    private static final Result SKIPPED = new Result(false, null);
    private static final ClassValue<Boolean> ASSUMPTIONS = subclassesOf("org.junit.internal.AssumptionViolatedException");
    private static final ClassValue<Boolean> ABORTS = subclassesOf("org.opentest4j.TestAbortedException");

    Result run() {
        Throwable[] seen = {null};
        boolean ran = true;
        try {
            callAll(beforeAll, null);
            if (invocation == null) {
                seen[0] = runOnNewInstance();
            } else {
                ran = invocation.run(() -> seen[0] = runOnNewInstance());
            }
        } catch (Throwable outside) {
            seen[0] = first(seen[0], outside);
        }
        Throwable thrown = tearDown(afterAll, null, seen[0]);
        return thrown == null && ran ? PASSED : thrown == null || isAssumption(thrown) ? SKIPPED : new Result(true, thrown);
    }

    private Throwable runOnNewInstance() {
        try {
            return runOn((Object) create.invokeExact());
        } catch (Throwable unmade) {
            return unmade;
        }
    }

    private Throwable runOn(Object instance) {
        Throwable thrown;
        boolean testing = false;
        // One handler, since throwing again costs as much as a small test.
        try {
            callAll(before, instance);
            testing = true;
            test.invokeExact(instance);
            thrown = expected == null ? null : new AssertionError("Expected exception: " + expected.getName());
        } catch (Throwable failure) {
            thrown = testing && expected != null && expected.isInstance(failure) ? null : failure;
        }
        return tearDown(after, instance, thrown);
    }

    private static void callAll(MethodHandle[] methods, Object instance) throws Throwable {
        for (MethodHandle method : methods) {
            method.invokeExact(instance);
        }
    }

    /** The first failure stands, and outranks an assumption. */
    private Throwable first(Throwable thrown, Throwable later) {
        return thrown == null || isAssumption(thrown) ? later : thrown;
    }

    /** Calls every method whatever happened. */
    private Throwable tearDown(MethodHandle[] methods, Object instance, Throwable thrown) {
        for (MethodHandle method : methods) {
            try {
                method.invokeExact(instance);
            } catch (Throwable later) {
                thrown = first(thrown, later);
            }
        }
        return thrown;
    }

    private boolean isAssumption(Throwable thrown) {
        return ASSUMPTIONS.get(thrown.getClass()) || platform && ABORTS.get(thrown.getClass());
    }

    private static ClassValue<Boolean> subclassesOf(String name) {
        return new ClassValue<>() {
            @Override
            protected Boolean computeValue(Class<?> type) {
                return Shape.extendsClass(type, name);
            }
        };
    }
}
