package homhunt.aspectj;

import homhunt.compiler.Json;
import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.aspectj.org.eclipse.jdt.internal.compiler.ast.ASTNode;
import org.aspectj.org.eclipse.jdt.internal.compiler.ast.CompilationUnitDeclaration;
import org.aspectj.org.eclipse.jdt.internal.compiler.classfmt.ClassFileConstants;
import org.aspectj.org.eclipse.jdt.internal.compiler.impl.CompilerOptions;
import org.aspectj.org.eclipse.jdt.internal.compiler.impl.Constant;
import org.aspectj.org.eclipse.jdt.internal.compiler.lookup.FieldBinding;
import org.aspectj.org.eclipse.jdt.internal.compiler.lookup.TypeBinding;
import org.aspectj.org.eclipse.jdt.internal.compiler.lookup.TypeIds;
import org.aspectj.org.eclipse.jdt.internal.compiler.lookup.VariableBinding;

/** What ajc knows about a program, in the form that {@code homhunt.compiler.Facts} gives for javac. */
final class Facts {
    private final Map<String, List<Json>> files = new HashMap<>();
    private final Map<Object, Integer> numbers = new HashMap<>();
    private final List<Json> variables = new ArrayList<>();
    private boolean concatenatesByCalls;
    private RuntimeException fault;

    void read(CompilationUnitDeclaration unit, CompilerOptions options) throws IOException {
        concatenatesByCalls = options.targetJDK < ClassFileConstants.JDK9 || !options.useStringConcatFactory;
        String path = new File(new String(unit.getFileName())).getCanonicalPath();
        try {
            Source source = new Source(new String(unit.compilationResult.compilationUnit.getContents()));
            files.put(path, Declarations.list(unit, Node.file(this, source)));
        } catch (RuntimeException unread) {
            // A file with errors has gaps in its tree, and then the errors are all that is reported.
            fault = new IllegalStateException("cannot read " + path, unread);
        }
    }

    Json toJson(List<String> wanted) throws IOException {
        if (fault != null) {
            throw fault;
        }
        List<List<Json>> trees = new ArrayList<>();
        for (String path : wanted) {
            trees.add(files.getOrDefault(new File(path).getCanonicalPath(), List.of(new Json().put("kind", "FILE"))));
        }
        return new Json().put("files", trees).put("variables", variables)
                .put("weaving", new Json().put("concatenates_by_calls", concatenatesByCalls));
    }

    /** The variable's place in the list of all variables. */
    int number(VariableBinding variable) {
        // Around advice and privileged aspects get stand-ins for the fields that they use.
        Object key = variable instanceof FieldBinding field
                ? (field.declaringClass == null ? "" : erased(field.declaringClass)) + "#" + new String(field.name)
                : variable;
        return numbers.computeIfAbsent(key, unseen -> {
            boolean field = variable instanceof FieldBinding;
            variables.add(new Json()
                    .put("name", new String(variable.name))
                    .put("declared_type", new String(variable.type.readableName()))
                    .put("type", name(variable.type))
                    .put("field", field)
                    // Advice may run at each use of a field, so a proof must keep them all, in order.
                    .put("is_volatile", field)
                    .put("binding", variable.isPatternVariable())
                    .put("is_final", variable.isFinal())
                    .put("is_static", field && ((FieldBinding) variable).isStatic()));
            return variables.size() - 1;
        });
    }

    /** The name of a primitive type or of a class of java.lang. Other types do not matter. */
    static String name(TypeBinding type) {
        if (type == null || type.id == TypeIds.T_null || type.isArrayType()) {
            return null;
        }
        String name = erased(type);
        return type.isBaseType() ? name : name.startsWith("java.lang.") ? name.substring("java.lang.".length()) : null;
    }

    static String erased(TypeBinding type) {
        return type.isArrayType() ? erased(type.leafComponentType()) + "[]".repeat(type.dimensions())
                : type.isBaseType() ? new String(type.sourceName()).toUpperCase(Locale.ROOT)
                : type.erasure().constantPoolName() == null ? new String(type.readableName())
                : new String(type.erasure().constantPoolName()).replace('/', '.');
    }

    /** A number or a truth value as text. Of a string, only that it is constant matters. */
    static String constant(Constant value) {
        return value == null || value == Constant.NotAConstant ? null
                : value.typeID() == TypeIds.T_JavaLangString ? ""
                : value.typeID() == TypeIds.T_char ? String.valueOf(value.intValue()) : value.stringValue();
    }

    static <T extends ASTNode> List<T> all(T[] trees) {
        return trees == null ? List.of() : List.of(trees);
    }
}
