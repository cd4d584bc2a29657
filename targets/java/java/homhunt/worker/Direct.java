package homhunt.worker;

import homhunt.junit.Result;
import java.lang.invoke.MethodHandle;

/**
 * Runs a plain test as JUnit would, in a thousandth of the time. Every handle but {@code create}
 * takes the test's instance, which static methods ignore.
 *
 * @param expected what JUnit 4's {@code @Test} says must be thrown, or null
 */
record Direct(MethodHandle[] beforeAll, MethodHandle create, MethodHandle[] before, MethodHandle test,
        Class<?> expected, MethodHandle[] after, MethodHandle[] afterAll, boolean platform) {
    private static final Result PASSED = new Result(true, null);
    private static final Result SKIPPED = new Result(false, null);

    Result run() {
        Throwable thrown = null;
        try {
            callAll(beforeAll, null);
            thrown = runOn((Object) create.invokeExact());
        } catch (Throwable early) {
            thrown = early;
        }
        thrown = tearDown(afterAll, null, thrown);
        return thrown == null ? PASSED : isAssumption(thrown) ? SKIPPED : new Result(true, thrown);
    }

    private Throwable runOn(Object instance) {
        Throwable thrown = null;
        try {
            callAll(before, instance);
            callTest(instance);
        } catch (Throwable failure) {
            thrown = failure;
        }
        return tearDown(after, instance, thrown);
    }

    private void callTest(Object instance) throws Throwable {
        try {
            test.invokeExact(instance);
        } catch (Throwable thrown) {
            if (expected != null && expected.isInstance(thrown)) {
                return;
            }
            throw thrown;
        }
        if (expected != null) {
            throw new AssertionError("Expected exception: " + expected.getName());
        }
    }

    private static void callAll(MethodHandle[] methods, Object instance) throws Throwable {
        for (MethodHandle method : methods) {
            method.invokeExact(instance);
        }
    }

    /** Calls every method whatever happened. The first failure stands, and outranks an assumption. */
    private Throwable tearDown(MethodHandle[] methods, Object instance, Throwable thrown) {
        for (MethodHandle method : methods) {
            try {
                method.invokeExact(instance);
            } catch (Throwable later) {
                thrown = thrown == null || isAssumption(thrown) ? later : thrown;
            }
        }
        return thrown;
    }

    private boolean isAssumption(Throwable thrown) {
        return Shape.extendsClass(thrown.getClass(), "org.junit.internal.AssumptionViolatedException")
                || platform && Shape.extendsClass(thrown.getClass(), "org.opentest4j.TestAbortedException");
    }
}
