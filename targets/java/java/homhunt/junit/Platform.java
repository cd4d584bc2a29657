package homhunt.junit;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.platform.engine.DiscoverySelector;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.UniqueId;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.launcher.EngineFilter;
import org.junit.platform.launcher.Launcher;
import org.junit.platform.launcher.LauncherDiscoveryRequest;
import org.junit.platform.launcher.TagFilter;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.TestPlan;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;

/** The JUnit Platform: JUnit 5 and 6, and any other engine on the class path. */
final class Platform implements Framework {
    private final Launcher launcher = LauncherFactory.create();
    private final List<String> groups = Framework.groups("homhunt.groups");
    private final List<String> excludedGroups = Framework.groups("homhunt.excludedGroups");

    private static LauncherDiscoveryRequestBuilder request(DiscoverySelector selector) {
        return LauncherDiscoveryRequestBuilder.request()
                .selectors(selector)
                // JUnit 4 runs its own tests, and a suite only repeats others.
                .filters(EngineFilter.excludeEngines("junit-vintage", "junit-platform-suite"))
                .configurationParameter("junit.jupiter.execution.parallel.enabled", "false");
    }

    @Override
    public List<TestCase> discover(Class<?> type) {
        LauncherDiscoveryRequestBuilder request = request(DiscoverySelectors.selectClass(type));
        if (!groups.isEmpty()) {
            request.filters(TagFilter.includeTags(groups));
        }
        if (!excludedGroups.isEmpty()) {
            request.filters(TagFilter.excludeTags(excludedGroups));
        }
        TestPlan plan = launcher.discover(request.build());
        List<Name> names = new ArrayList<>();
        for (TestIdentifier engine : plan.getRoots()) {
            for (TestIdentifier node : plan.getDescendants(engine)) {
                if (plan.getChildren(node).isEmpty()) {
                    List<String> ids = node.isTest() ? List.of(node.getUniqueId()) : invocations(node.getUniqueId());
                    ids.forEach(id -> names.add(Name.of(id, type)));
                }
            }
        }
        Map<String, Set<String>> overloads = new HashMap<>();
        names.forEach(name -> overloads.computeIfAbsent(name.method(), key -> new HashSet<>()).add(name.parameters()));
        return names.stream().map(name -> {
            String parameters = overloads.get(name.method()).size() > 1 ? name.parameters() : "";
            return new TestCase(name.method() + parameters + name.indices(), true, type.getName(), name.id());
        }).toList();
    }

    /** Runs a template or factory to see its tests. One that gives none stands for itself. */
    private List<String> invocations(String id) {
        List<String> ids = new ArrayList<>();
        launcher.execute(byId(id), new TestExecutionListener() {
            @Override
            public void dynamicTestRegistered(TestIdentifier node) {
                if (node.isTest()) {
                    ids.add(node.getUniqueId());
                }
            }
        });
        return ids.isEmpty() ? List.of(id) : ids;
    }

    private static LauncherDiscoveryRequest byId(String id) {
        return request(DiscoverySelectors.selectUniqueId(id)).build();
    }

    @Override
    public Result run(TestCase test, Class<?> type) {
        Watcher watcher = new Watcher(test.key());
        launcher.execute(byId(test.key()), watcher);
        return watcher.result;
    }

    /** The parts of a test's name. Display names are of no use: they may show values that mutants change. */
    private record Name(String id, String method, String parameters, String indices) {
        static Name of(String id, Class<?> type) {
            String owner = type.getName();
            String member = "";
            StringBuilder indices = new StringBuilder();
            for (UniqueId.Segment segment : UniqueId.parse(id).getSegments()) {
                String value = segment.getValue();
                if (value.startsWith("#")) {
                    indices.append('[').append(value.substring(1)).append(']');
                } else if (segment.getType().startsWith("nested-class")) {
                    owner += "$" + value;
                } else if (segment.getType().startsWith("class")) {
                    owner = value;
                } else if (!segment.getType().equals("engine")) {
                    member = value;
                }
            }
            int open = member.contains("(") ? member.indexOf('(') : member.length();
            String parameters = member.substring(open).replace(" ", "");
            return new Name(id, owner + "#" + member.substring(0, open), parameters, indices.toString());
        }
    }

    private static final class Watcher implements TestExecutionListener {
        private final String wanted;
        private Result result = Result.SKIPPED;

        Watcher(String wanted) {
            this.wanted = wanted;
        }

        @Override
        public void executionFinished(TestIdentifier node, TestExecutionResult outcome) {
            // An id starts with the ids of the containers around it.
            if (outcome.getStatus() == TestExecutionResult.Status.FAILED && wanted.startsWith(node.getUniqueId())) {
                result = result.then(Result.failed(outcome.getThrowable().orElseGet(AssertionError::new)));
            } else if (outcome.getStatus() == TestExecutionResult.Status.SUCCESSFUL && wanted.equals(node.getUniqueId())) {
                result = result.then(Result.PASSED);
            }
        }
    }
}
