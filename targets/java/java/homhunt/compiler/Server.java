package homhunt.compiler;

import com.sun.source.util.JavacTask;
import java.io.IOException;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;

/** Keeps javac warm, and answers {@link Requests}. */
public final class Server {
    private Server() {}

    /** Answers requests until its input ends. */
    public static void main(String[] arguments) throws IOException {
        Requests.serve(Server::answer);
    }

    private static Json answer(List<String> options, List<String> paths, List<String> wanted)
            throws IOException {
        JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
        DiagnosticCollector<JavaFileObject> diagnostics = new DiagnosticCollector<>();
        List<Json> errors = new ArrayList<>();
        Json answer = new Json();
        try (StandardJavaFileManager files = javac.getStandardFileManager(diagnostics, null, null)) {
            JavacTask task = (JavacTask) javac.getTask(new StringWriter(), files, diagnostics,
                    options, null, files.getJavaFileObjectsFromStrings(paths));
            if (wanted.isEmpty()) {
                task.call();
            } else {
                Facts facts = new Facts(task, wanted);
                task.addTaskListener(facts);
                task.analyze();
                if (diagnostics.getDiagnostics().stream().noneMatch(Server::isError)) {
                    answer.put("facts", facts.toJson());
                }
            }
        } catch (IllegalArgumentException badOption) {
            errors.add(new Json().put("text", String.valueOf(badOption.getMessage())));
        }
        diagnostics.getDiagnostics().stream().filter(Server::isError).map(Server::describe)
                .forEach(errors::add);
        return answer.put("errors", errors);
    }

    private static boolean isError(Diagnostic<?> diagnostic) {
        return diagnostic.getKind() == Diagnostic.Kind.ERROR;
    }

    private static Json describe(Diagnostic<? extends JavaFileObject> error) {
        return new Json()
                .put("file", error.getSource() == null ? "" : error.getSource().getName())
                .put("offset", Math.max(0, error.getPosition()))
                .put("line", Math.max(0, error.getLineNumber()))
                .put("code", error.getCode())
                .put("text", error.getMessage(Locale.ROOT));
    }
}
