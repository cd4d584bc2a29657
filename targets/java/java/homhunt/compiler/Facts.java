package homhunt.compiler;

import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.TaskEvent;
import com.sun.source.util.TaskListener;
import com.sun.source.util.Trees;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.Elements;
import javax.lang.model.util.Types;

/** What javac knows about the files to mutate: their trees, and the variables that those name. */
final class Facts implements TaskListener {
    final Trees trees;
    final Types types;
    final Elements elements;
    private final List<String> wanted;
    private final Map<String, CompilationUnitTree> units = new HashMap<>();
    private final Map<VariableElement, Integer> numbers = new HashMap<>();
    private final Map<TypeElement, Set<Element>> members = new HashMap<>();
    private final List<Json> variables = new ArrayList<>();

    Facts(JavacTask task, List<String> wanted) {
        this.trees = Trees.instance(task);
        this.types = task.getTypes();
        this.elements = task.getElements();
        this.wanted = wanted;
    }

    @Override
    public void finished(TaskEvent event) {
        if (event.getKind() == TaskEvent.Kind.PARSE) {
            units.put(event.getSourceFile().getName(), event.getCompilationUnit());
        }
    }

    Json toJson() {
        List<List<Json>> files = new ArrayList<>();
        for (String path : wanted) {
            files.add(new Nodes(this, units.get(path)).list());
        }
        return new Json().put("files", files).put("variables", variables);
    }

    /** The variable's place in the list of all variables. */
    int number(VariableElement variable) {
        return numbers.computeIfAbsent(variable, unseen -> {
            variables.add(new Json()
                    .put("name", variable.getSimpleName().toString())
                    .put("declared_type", variable.asType().toString())
                    .put("type", name(variable.asType()))
                    .put("is_private", variable.getModifiers().contains(Modifier.PRIVATE))
                    .put("is_volatile", variable.getModifiers().contains(Modifier.VOLATILE))
                    .put("is_component", variable.getEnclosingElement() instanceof TypeElement owner
                            && owner.getKind() == ElementKind.RECORD && !variable.getModifiers().contains(Modifier.STATIC))
                    .put("field", variable.getKind().isField())
                    .put("binding", variable.getKind().name().equals("BINDING_VARIABLE"))
                    .put("is_final", variable.getModifiers().contains(Modifier.FINAL))
                    .put("is_static", variable.getModifiers().contains(Modifier.STATIC)));
            return variables.size() - 1;
        });
    }

    /** What a class declares or inherits. */
    Set<Element> members(TypeElement type) {
        return members.computeIfAbsent(type, unseen -> new HashSet<>(elements.getAllMembers(type)));
    }

    /** The name of a primitive type or of a class of java.lang. Other types do not matter. */
    String name(TypeMirror type) {
        if (type == null) {
            return null;
        }
        if (type.getKind().isPrimitive() || type.getKind() == TypeKind.VOID) {
            return type.getKind().name();
        }
        if (type.getKind() != TypeKind.DECLARED && type.getKind() != TypeKind.TYPEVAR) {
            return null;
        }
        String name = String.valueOf(types.asElement(types.erasure(type)));
        return name.startsWith("java.lang.") ? name.substring("java.lang.".length()) : null;
    }
}
