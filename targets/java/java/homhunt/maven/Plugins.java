package homhunt.maven;

import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.maven.model.Plugin;
import org.apache.maven.model.PluginExecution;
import org.apache.maven.model.Resource;
import org.apache.maven.project.MavenProject;
import org.codehaus.plexus.util.xml.Xpp3Dom;

/** Decides which of a build's plugins have to run before its sources can be compiled. */
final class Plugins {
    static final String COMPILER = "maven-compiler-plugin";
    static final String ASPECTJ = "aspectj-maven-plugin";
    static final String RESOURCES = "maven-resources-plugin";

    /** Plugins that check, measure, document or package, and so make nothing that tests need. */
    private static final Pattern IRRELEVANT = Pattern.compile(
            "(maven-)?(apache-rat|enforcer|checkstyle|pmd|spotbugs|findbugs|spotless|formatter|fmt|impsort|license"
                    + "|jacoco|cobertura|pitest|animal-sniffer|forbiddenapis|japicmp|revapi|clirr|modernizer|sortpom"
                    + "|javadoc|source|site|assembly|shade|jar|bundle|bnd|moditect|gpg|install|deploy|release|clean"
                    + "|surefire|failsafe|invoker|artifact|toolchains|remote-resources|buildnumber|git-commit-id"
                    + "|cyclonedx|spdx|flatten|versions|changes|nexus-staging|central-publishing|scm-publish)"
                    + "(-maven)?(-plugin)?");

    private static final Set<String> EARLY_PHASES = Set.of(
            "validate", "initialize", "generate-sources", "process-sources", "generate-resources",
            "process-resources", "generate-test-sources", "process-test-sources", "generate-test-resources",
            "process-test-resources");

    /** Goals that only set a version or a time as a property, for manifests and filtered resources. */
    private static final Set<String> STAMPS = Set.of("parse-version", "maven-version", "timestamp-property");

    private Plugins() {}

    /** Leaves a module that the subject depends on able to compile itself. */
    static void trimDependency(MavenProject project) {
        project.getBuild().getPlugins().removeIf(plugin -> IRRELEVANT.matcher(plugin.getArtifactId()).matches());
        project.getBuild().flushPluginMap();
    }

    /** Leaves the subject only what generates sources or resources, and tells whether anything does. */
    static boolean trimSubject(MavenProject project) {
        trimDependency(project);
        List<Plugin> plugins = project.getBuild().getPlugins();
        for (Plugin plugin : plugins) {
            plugin.getExecutions().removeIf(execution -> !generates(project, plugin, execution));
        }
        plugins.removeIf(plugin -> plugin.getExecutions().isEmpty());
        project.getBuild().flushPluginMap();
        return !plugins.isEmpty();
    }

    private static boolean generates(MavenProject project, Plugin plugin, PluginExecution execution) {
        String name = plugin.getArtifactId();
        if (name.equals(COMPILER) || name.equals(ASPECTJ) || execution.getGoals().isEmpty()) {
            return false;
        }
        boolean copies = name.equals(RESOURCES) && execution.getId().startsWith("default-");
        if (copies || STAMPS.containsAll(execution.getGoals())) {
            return filters(project.getResources()) || filters(project.getTestResources());
        }
        // Apache's parent POMs use Ant to copy licence files for the Javadoc.
        if (execution.getId().startsWith("javadoc")) {
            return false;
        }
        return execution.getPhase() == null || EARLY_PHASES.contains(execution.getPhase());
    }

    private static boolean filters(List<Resource> resources) {
        return resources.stream().anyMatch(Resource::isFiltering);
    }

    /** A copy, under a new name, of the settings that one execution of a plugin gets. */
    static Xpp3Dom configuration(MavenProject project, String artifact, String executionId, String name) {
        Plugin plugin = project.getPlugin("org.apache.maven.plugins:" + artifact);
        Object configuration = null;
        if (plugin != null) {
            configuration = plugin.getConfiguration();
            for (PluginExecution execution : plugin.getExecutions()) {
                if (execution.getId().equals(executionId) && execution.getConfiguration() != null) {
                    configuration = execution.getConfiguration();
                }
            }
        }
        return copy(configuration, name);
    }

    /** The settings of a goal of the AspectJ plugin, which has several publishers, or null if the build does not run it. */
    static Xpp3Dom weaving(MavenProject project, String goal) {
        return project.getBuildPlugins().stream()
                .filter(plugin -> plugin.getArtifactId().equals(ASPECTJ))
                .flatMap(plugin -> plugin.getExecutions().stream())
                .filter(execution -> execution.getGoals().contains(goal) && !"none".equals(execution.getPhase()))
                .findFirst().map(execution -> copy(execution.getConfiguration(), "ajc")).orElse(null);
    }

    private static Xpp3Dom copy(Object configuration, String name) {
        return configuration == null ? new Xpp3Dom(name) : new Xpp3Dom((Xpp3Dom) configuration, name);
    }
}
