package homhunt.junit;

import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.junit.Test;
import org.junit.experimental.categories.Category;
import org.junit.runner.Description;
import org.junit.runner.Request;
import org.junit.runner.RunWith;
import org.junit.runner.Runner;
import org.junit.runner.manipulation.Filter;
import org.junit.runner.manipulation.NoTestsRemainException;
import org.junit.runner.notification.Failure;
import org.junit.runner.notification.RunListener;
import org.junit.runner.notification.RunNotifier;

/** JUnit 4, and JUnit 3 through it. */
final class Classic implements Framework {
    private final List<String> groups = Framework.groups("homhunt.groups");
    private final List<String> excludedGroups = Framework.groups("homhunt.excludedGroups");

    @Override
    public List<TestCase> discover(Class<?> type) {
        List<TestCase> tests = new ArrayList<>();
        if (holdsTests(type)) {
            leavesByName(Request.aClass(type).getRunner()).forEach((name, leaf) -> {
                if ((groups.isEmpty() || isIn(groups, leaf, type)) && !isIn(excludedGroups, leaf, type)) {
                    tests.add(new TestCase(name, false, type.getName(), name));
                }
            });
        }
        return tests;
    }

    private static boolean holdsTests(Class<?> type) {
        if (Modifier.isAbstract(type.getModifiers()) || type.isAnonymousClass() || type.isLocalClass()) {
            return false;
        }
        if (type.isAnnotationPresent(RunWith.class) || junit.framework.TestCase.class.isAssignableFrom(type)) {
            return true;
        }
        for (Class<?> level = type; level != null; level = level.getSuperclass()) {
            for (Method method : level.getDeclaredMethods()) {
                boolean suite = method.getName().equals("suite") && Modifier.isStatic(method.getModifiers())
                        && junit.framework.Test.class.isAssignableFrom(method.getReturnType());
                if (suite || method.isAnnotationPresent(Test.class)) {
                    return true;
                }
            }
        }
        return false;
    }

    private static boolean isIn(List<String> names, Description leaf, Class<?> type) {
        for (Category category : new Category[] {leaf.getAnnotation(Category.class), type.getAnnotation(Category.class)}) {
            if (category != null && List.of(category.value()).stream().anyMatch(group -> isNamed(names, group))) {
                return true;
            }
        }
        return false;
    }

    private static boolean isNamed(List<String> names, Class<?> group) {
        return names.contains(group.getName())
                || group.getSuperclass() != null && isNamed(names, group.getSuperclass())
                || List.of(group.getInterfaces()).stream().anyMatch(parent -> isNamed(names, parent));
    }

    /**
     * A parameterised test is named by its position. Its own label may hold a hash code, or a value
     * that a mutant changes.
     */
    private static Map<String, Description> leavesByName(Runner runner) {
        List<Description> leaves = new ArrayList<>();
        collect(runner.getDescription(), leaves);
        Map<String, Description> named = new LinkedHashMap<>();
        Map<String, Integer> seen = new HashMap<>();
        for (Description leaf : leaves) {
            String label = leaf.getMethodName();
            int end = 0;
            while (end < label.length() && Character.isJavaIdentifierPart(label.charAt(end))) {
                end++;
            }
            String name = leaf.getClassName() + "#" + label.substring(0, end);
            int position = seen.merge(name, 1, Integer::sum) - 1;
            named.put(end == label.length() && position == 0 ? name : name + "[" + position + "]", leaf);
        }
        return named;
    }

    private static void collect(Description description, List<Description> leaves) {
        if (description.isTest() && description.getMethodName() != null) {
            leaves.add(description);
        }
        description.getChildren().forEach(child -> collect(child, leaves));
    }

    @Override
    public Result run(TestCase test, Class<?> type) {
        // A runner computes its parameters when it is made, so each run needs a new one.
        Runner runner = Request.aClass(type).getRunner();
        Map<String, Description> leaves = leavesByName(runner);
        String name = leaves.containsKey(test.key()) ? test.key() : type.getName() + "#initializationError";
        Description wanted = leaves.get(name);
        if (wanted == null) {
            return Result.SKIPPED;
        }
        try {
            new Only(wanted).apply(runner);
        } catch (NoTestsRemainException e) {
            throw new IllegalStateException("The runner of " + test.name() + " does not find it again", e);
        }
        long twins = leaves.keySet().stream()
                .takeWhile(other -> !other.equals(name))
                .filter(other -> leaves.get(other).equals(wanted))
                .count();
        Watcher watcher = new Watcher(wanted, twins);
        RunNotifier notifier = new RunNotifier();
        notifier.addListener(watcher);
        runner.run(notifier);
        return watcher.result;
    }

    private static final class Only extends Filter {
        private final Description wanted;

        Only(Description wanted) {
            this.wanted = wanted;
        }

        @Override
        public boolean shouldRun(Description description) {
            return description.equals(wanted) || description.getChildren().stream().anyMatch(this::shouldRun);
        }

        @Override
        public String describe() {
            return wanted.getDisplayName();
        }
    }

    /** Picks out one test's events: some runners ignore filters, and labels need not be unique. */
    private static final class Watcher extends RunListener {
        private final Description wanted;
        private long twinsAhead;
        private boolean inAnotherTest;
        private Result result = Result.SKIPPED;

        Watcher(Description wanted, long twinsAhead) {
            this.wanted = wanted;
            this.twinsAhead = twinsAhead;
        }

        @Override
        public void testStarted(Description description) {
            inAnotherTest = !description.equals(wanted) || twinsAhead-- != 0;
            report(Result.PASSED);
        }

        @Override
        public void testFinished(Description description) {
            inAnotherTest = false;
        }

        @Override
        public void testFailure(Failure failure) {
            report(Result.failed(failure.getException()));
        }

        @Override
        public void testAssumptionFailure(Failure failure) {
            report(Result.SKIPPED);
        }

        private void report(Result later) {
            if (!inAnotherTest) {
                result = result.then(later);
            }
        }
    }
}
