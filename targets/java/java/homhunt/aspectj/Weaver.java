package homhunt.aspectj;

import homhunt.compiler.Json;
import homhunt.compiler.Requests;
import java.io.File;
import java.io.IOException;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.aspectj.ajdt.ajc.AjdtCommand;
import org.aspectj.ajdt.internal.compiler.ICompilerAdapter;
import org.aspectj.ajdt.internal.core.builder.AjBuildConfig;
import org.aspectj.ajdt.internal.core.builder.AjBuildManager;
import org.aspectj.bridge.CountingMessageHandler;
import org.aspectj.bridge.IMessage;
import org.aspectj.bridge.ISourceLocation;
import org.aspectj.bridge.MessageHandler;
import org.aspectj.bridge.MessageUtil;
import org.aspectj.org.eclipse.jdt.core.compiler.IProblem;
import org.aspectj.org.eclipse.jdt.internal.compiler.Compiler;
import org.aspectj.org.eclipse.jdt.internal.compiler.ast.CompilationUnitDeclaration;

/** Keeps ajc warm, and answers {@link Requests}. */
public final class Weaver {
    /** The codes that javac has for the errors which build/settle.rs tells apart. */
    private static final Map<Integer, String> CODES = Map.ofEntries(
            Map.entry(IProblem.BytecodeExceeds64KLimit, "limit.code"),
            Map.entry(IProblem.BytecodeExceeds64KLimitForClinit, "limit.code"),
            Map.entry(IProblem.BytecodeExceeds64KLimitForConstructor, "limit.code"),
            Map.entry(IProblem.UninitializedLocalVariable, "var.might"),
            Map.entry(IProblem.UninitializedBlankFinalField, "var.might"),
            Map.entry(IProblem.DuplicateFinalLocalInitialization, "var.might"),
            Map.entry(IProblem.DuplicateBlankFinalFieldInitialization, "var.might"),
            Map.entry(IProblem.OuterLocalMustBeEffectivelyFinal, "effectively.final"),
            Map.entry(IProblem.ShouldReturnValue, "missing.ret"),
            Map.entry(IProblem.CodeCannotBeReached, "unreachable"),
            Map.entry(IProblem.UnresolvedVariable, "cant.resolve"),
            Map.entry(IProblem.UndefinedName, "cant.resolve"));

    private Weaver() {}

    /** Answers requests until its input ends. */
    public static void main(String[] arguments) throws IOException {
        Requests.serve(Weaver::answer);
    }

    private static Json answer(List<String> options, List<String> paths, List<String> wanted) throws IOException {
        MessageHandler messages = new MessageHandler(true);
        Facts facts = new Facts();
        String[] arguments = Stream.concat(options.stream(), paths.stream()).toArray(String[]::new);
        AjBuildConfig config = AjdtCommand.genBuildConfig(arguments, new CountingMessageHandler(messages));
        try {
            if (!messages.hasAnyMessage(IMessage.ERROR, true)) {
                (wanted.isEmpty() ? new AjBuildManager(messages) : new Reader(messages, facts)).batchBuild(config, messages);
            }
        } catch (RuntimeException | AssertionError crash) {
            // The weaver gives up on some programs that it should reject. Its command line does as here.
            MessageUtil.abort(messages, "ajc itself failed: " + crash, crash);
        }
        IMessage[] errors = messages.getMessages(IMessage.ERROR, true);
        for (IMessage error : errors) {
            for (Throwable cause = error.getThrown(); cause != null; cause = cause.getCause()) {
                if (cause instanceof IOException || cause instanceof VirtualMachineError) {
                    throw new IOException("a fault of the machine, and not of the program", cause);
                }
            }
        }
        if (errors.length == 0) {
            verify(config.getOutputDir().toPath(), options.get(options.indexOf("-cp") + 1));
        }
        Json answer = new Json().put("errors", Stream.of(errors).map(Weaver::describe).toList());
        return errors.length > 0 || wanted.isEmpty() ? answer : answer.put("facts", facts.toJson(wanted));
    }

    /** Leaves a file beside the classes if the JVM refuses one. It runs none of their code. */
    private static void verify(Path folder, String classPath) throws IOException {
        List<URL> urls = new ArrayList<>(List.of(folder.toUri().toURL()));
        for (String entry : classPath.split(File.pathSeparator)) {
            urls.add(Path.of(entry).toUri().toURL());
        }
        try (URLClassLoader loader = new URLClassLoader(urls.toArray(URL[]::new), ClassLoader.getPlatformClassLoader());
                Stream<Path> files = Files.walk(folder)) {
            for (String name : files.map(file -> folder.relativize(file).toString()).filter(it -> it.endsWith(".class")).toList()) {
                try {
                    // Reflection links a class, and so verifies it.
                    loader.loadClass(name.substring(0, name.lastIndexOf('.')).replace(File.separatorChar, '.')).getDeclaredFields();
                } catch (VerifyError | ClassFormatError refusal) {
                    Files.writeString(folder.resolve("unverifiable"), refusal.toString());
                } catch (ClassNotFoundException | LinkageError needsAnAbsentLibrary) {
                    continue;
                }
            }
        }
    }

    private static Json describe(IMessage error) {
        ISourceLocation place = error.getSourceLocation();
        boolean placed = place != null && place.getSourceFile() != null;
        String code = error.getMessage().contains("too big") ? "limit.code" : CODES.getOrDefault(error.getID(), "other");
        return new Json()
                .put("file", placed ? place.getSourceFile().getPath() : "")
                .put("offset", Math.max(0, error.getSourceStart()))
                .put("line", placed ? Math.max(0, place.getLine()) : 0)
                .put("code", "compiler.err." + code)
                .put("text", error.getMessage());
    }

    /** Builds as ajc does, and shows each file's tree to {@link Facts} once it has its types. */
    private static final class Reader extends AjBuildManager {
        private final Facts facts;

        Reader(MessageHandler messages, Facts facts) {
            super(messages);
            this.facts = facts;
        }

        @Override
        public ICompilerAdapter getAdapter(Compiler compiler) {
            compiler.options.parseLiteralExpressionsAsConstants = false;
            ICompilerAdapter adapter = super.getAdapter(compiler);
            InvocationHandler handler = (proxy, method, arguments) -> {
                if (method.getName().equals("afterResolving")) {
                    facts.read((CompilationUnitDeclaration) arguments[0], compiler.options);
                }
                try {
                    return method.invoke(adapter, arguments);
                } catch (InvocationTargetException thrown) {
                    throw thrown.getCause();
                }
            };
            Class<?>[] kinds = {ICompilerAdapter.class};
            return (ICompilerAdapter) Proxy.newProxyInstance(getClass().getClassLoader(), kinds, handler);
        }
    }
}
