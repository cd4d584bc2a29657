package homhunt.maven;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;
import org.apache.maven.AbstractMavenLifecycleParticipant;
import org.apache.maven.MavenExecutionException;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.model.Resource;
import org.apache.maven.project.DefaultDependencyResolutionRequest;
import org.apache.maven.project.DependencyResolutionException;
import org.apache.maven.project.MavenProject;
import org.apache.maven.project.ProjectDependenciesResolver;
import org.codehaus.plexus.util.xml.Xpp3Dom;
import org.eclipse.aether.RepositoryException;
import org.eclipse.aether.RepositorySystem;
import org.eclipse.aether.artifact.DefaultArtifact;
import org.eclipse.aether.collection.CollectRequest;
import org.eclipse.aether.graph.Dependency;
import org.eclipse.aether.resolution.ArtifactResult;
import org.eclipse.aether.resolution.DependencyRequest;

/** A Maven extension that writes down one module's folders, libraries and plugin settings. */
public final class Describe extends AbstractMavenLifecycleParticipant {
    private static final Set<String> COMPILE_SCOPES = Set.of("compile", "provided", "system");

    // Maven fills these in, as components.xml asks.
    private ProjectDependenciesResolver resolver;
    private RepositorySystem repositories;

    private MavenProject subject;
    private Xpp3Dom main;
    private Xpp3Dom test;
    private Xpp3Dom surefire;
    private boolean built;

    @Override
    public void afterProjectsRead(MavenSession session) throws MavenExecutionException {
        File module = new File(session.getUserProperties().getProperty("homhunt.module"));
        subject = session.getProjects().stream()
                .filter(project -> project.getBasedir().equals(module))
                .findFirst()
                .orElseThrow(() -> new MavenExecutionException("The build does not include this module", module));
        main = Plugins.configuration(subject, Plugins.COMPILER, "default-compile", "main");
        test = Plugins.configuration(subject, Plugins.COMPILER, "default-testCompile", "test");
        surefire = Plugins.configuration(subject, "maven-surefire-plugin", "default-test", "surefire");
        Optional.ofNullable(Plugins.weaving(subject, "compile")).ifPresent(main::addChild);
        Optional.ofNullable(Plugins.weaving(subject, "test-compile")).ifPresent(test::addChild);
        if (!isAggregator(subject)) {
            built = Plugins.trimSubject(subject);
            for (MavenProject project : session.getProjects()) {
                if (project != subject && isAggregator(project)) {
                    project.getBuild().getPlugins().clear();
                } else if (project != subject) {
                    Plugins.trimDependency(project);
                    built = true;
                }
            }
        }
        if (!built) {
            write(session);
            Runtime.getRuntime().halt(0);
        }
    }

    @Override
    public void afterSessionEnd(MavenSession session) throws MavenExecutionException {
        if (built && !session.getResult().hasExceptions()) {
            write(session);
        }
    }

    private static boolean isAggregator(MavenProject project) {
        return project.getPackaging().equals("pom");
    }

    private void write(MavenSession session) throws MavenExecutionException {
        try {
            Path file = Path.of(session.getUserProperties().getProperty("homhunt.description"));
            Path draft = Files.writeString(file.resolveSibling("draft.xml"), describe(session).toString());
            Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException | DependencyResolutionException | RepositoryException e) {
            throw new MavenExecutionException(e.getMessage(), e);
        }
    }

    private Xpp3Dom describe(MavenSession session) throws DependencyResolutionException, RepositoryException {
        Xpp3Dom top = new Xpp3Dom("description");
        add(top, "built", String.valueOf(built));
        add(top, "mirror", session.getUserProperties().getProperty("homhunt.mirror"));
        add(top, "output", subject.getBuild().getDirectory());
        if (isAggregator(subject)) {
            addList(top, "modules", subject.getModules());
            return top;
        }
        addProperties(top, session);
        addFolders(main, subject.getCompileSourceRoots(), subject.getResources(),
                subject.getBuild().getOutputDirectory());
        addFolders(test, subject.getTestCompileSourceRoots(), subject.getTestResources(),
                subject.getBuild().getTestOutputDirectory());
        Xpp3Dom mainLibraries = add(main, "libraries", null);
        Xpp3Dom testLibraries = add(test, "libraries", null);
        var request = new DefaultDependencyResolutionRequest(subject, session.getRepositorySession());
        for (Dependency dependency : resolver.resolve(request).getDependencies()) {
            String file = dependency.getArtifact().getFile().getPath();
            if (dependency.getArtifact().getExtension().equals("jar")) {
                var artifact = dependency.getArtifact();
                add(testLibraries, "library", file).setAttribute("name", artifact.getGroupId() + ":" + artifact.getArtifactId());
                if (COMPILE_SCOPES.contains(dependency.getScope())) {
                    add(mainLibraries, "entry", file);
                }
            }
        }
        for (Xpp3Dom compiler : List.of(main, test)) {
            addProcessorPath(compiler, session);
            top.addChild(compiler);
        }
        top.addChild(surefire);
        return top;
    }

    private void addProperties(Xpp3Dom top, MavenSession session) {
        Properties properties = new Properties();
        properties.putAll(subject.getProperties());
        properties.putAll(session.getUserProperties());
        properties.put("settings.localRepository", session.getLocalRepository().getBasedir());
        Xpp3Dom list = add(top, "properties", null);
        for (String name : properties.stringPropertyNames()) {
            add(list, "property", properties.getProperty(name)).setAttribute("name", name);
        }
    }

    private void addFolders(Xpp3Dom set, List<String> roots, List<Resource> resources, String classes) {
        addList(set, "roots", roots);
        Xpp3Dom list = add(set, "resources", null);
        for (Resource resource : resources) {
            if (!resource.isFiltering()) {
                Xpp3Dom item = add(list, "resource", null);
                add(item, "directory", resource.getDirectory());
                add(item, "targetPath", resource.getTargetPath());
                addList(item, "includes", resource.getIncludes());
                addList(item, "excludes", resource.getExcludes());
            }
        }
        // Nothing was compiled, so this holds only what plugins have filtered or generated.
        add(add(list, "resource", null), "directory", classes);
    }

    private void addProcessorPath(Xpp3Dom compiler, MavenSession session) throws RepositoryException {
        Xpp3Dom paths = compiler.getChild("annotationProcessorPaths");
        if (paths == null) {
            return;
        }
        CollectRequest request = new CollectRequest().setRepositories(subject.getRemoteProjectRepositories());
        for (Xpp3Dom path : paths.getChildren()) {
            String name = path.getChild("groupId").getValue() + ":" + path.getChild("artifactId").getValue();
            String version = path.getChild("version") != null
                    ? path.getChild("version").getValue()
                    : subject.getManagedVersionMap().get(name + ":jar").getVersion();
            request.addDependency(new Dependency(new DefaultArtifact(name + ":" + version), "runtime"));
        }
        Xpp3Dom list = add(compiler, "processorPath", null);
        var resolved = repositories.resolveDependencies(
                session.getRepositorySession(), new DependencyRequest(request, null));
        for (ArtifactResult result : resolved.getArtifactResults()) {
            add(list, "library", result.getArtifact().getFile().getPath());
        }
    }

    private static Xpp3Dom add(Xpp3Dom parent, String name, String value) {
        Xpp3Dom child = new Xpp3Dom(name);
        child.setValue(value);
        parent.addChild(child);
        return child;
    }

    private static void addList(Xpp3Dom parent, String name, List<String> values) {
        Xpp3Dom list = add(parent, name, null);
        values.forEach(value -> add(list, "item", value));
    }
}
