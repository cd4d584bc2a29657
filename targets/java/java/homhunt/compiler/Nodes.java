package homhunt.compiler;

import com.sun.source.tree.BinaryTree;
import com.sun.source.tree.BreakTree;
import com.sun.source.tree.CaseTree;
import com.sun.source.tree.CatchTree;
import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.CompoundAssignmentTree;
import com.sun.source.tree.ContinueTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.LabeledStatementTree;
import com.sun.source.tree.LambdaExpressionTree;
import com.sun.source.tree.LiteralTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.NewArrayTree;
import com.sun.source.tree.NewClassTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.UnaryTree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.TreePath;
import com.sun.source.util.TreeScanner;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.ExecutableType;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;

/**
 * Lists one file's declarations, statements and values, parents first. Types, and trees that the
 * compiler made up, are left out. The fields are those of {@code Node} in syntax/node.rs.
 */
final class Nodes extends TreeScanner<Void, Nodes.Parent> {
    /** The path to a tree's parent, and the number and span of the nearest listed ancestor. */
    record Parent(TreePath path, int number, long start, long end) {}

    private static final Set<String> NOT_VARIABLES = Set.of("this", "super", "class");

    private final Facts facts;
    private final CompilationUnitTree unit;
    private final List<Json> nodes = new ArrayList<>();
    private final Map<Tree, Integer> numbers = new IdentityHashMap<>();

    Nodes(Facts facts, CompilationUnitTree unit) {
        this.facts = facts;
        this.unit = unit;
    }

    List<Json> list() {
        nodes.add(new Json().put("kind", "FILE"));
        scan(unit.getTypeDecls(), new Parent(new TreePath(unit), 0, 0, Long.MAX_VALUE));
        return nodes;
    }

    @Override
    public Void scan(Tree tree, Parent parent) {
        if (tree == null) {
            return null;
        }
        TreePath path = new TreePath(parent.path, tree);
        long start = start(tree);
        long end = end(tree);
        if (tree instanceof ClassTree && parent.path.getLeaf() instanceof NewClassTree creation) {
            // javac starts the body of an enum's constant at the constant's name, before its arguments.
            start = creation.getArguments().stream().map(this::end).reduce(Math.max(start, parent.start), Math::max);
        }
        String role = Roles.of(tree, parent.path.getLeaf());
        String kind = kind(path, role);
        if (kind == null || start < parent.start || end <= start || end > parent.end) {
            return tree.accept(this, new Parent(path, parent.number, parent.start, parent.end));
        }
        Json node = new Json().put("kind", kind).put("role", role).put("parent", parent.number)
                .put("start", start).put("end", end);
        numbers.put(tree, nodes.size());
        nodes.add(node);
        describe(path, kind, node);
        node.put("meaning", Meaning.of(facts, path));
        return tree.accept(this, new Parent(path, nodes.size() - 1, start, end));
    }

    private long start(Tree tree) {
        return facts.trees.getSourcePositions().getStartPosition(unit, tree);
    }

    private long end(Tree tree) {
        return facts.trees.getSourcePositions().getEndPosition(unit, tree);
    }

    private String kind(TreePath path, String role) {
        Tree tree = path.getLeaf();
        return switch (tree.getKind()) {
            case IDENTIFIER, MEMBER_SELECT -> {
                if (!(facts.trees.getElement(path) instanceof VariableElement variable)) {
                    yield null;
                }
                boolean named = !NOT_VARIABLES.contains(variable.getSimpleName().toString());
                yield named ? "NAME" : "Receiver".equals(role) ? null : "OTHER";
            }
            case METHOD_INVOCATION -> {
                Element callee = facts.trees.getElement(
                        new TreePath(path, ((MethodInvocationTree) tree).getMethodSelect()));
                boolean chains = callee != null && callee.getKind() == ElementKind.CONSTRUCTOR;
                yield chains ? "CONSTRUCTOR_CALL" : "METHOD_INVOCATION";
            }
            case METHOD -> facts.trees.getElement(path).getKind() == ElementKind.CONSTRUCTOR
                    ? "CONSTRUCTOR" : "METHOD";
            case TYPE_ANNOTATION -> "ANNOTATION";
            case ANNOTATED_TYPE -> null;
            case BLOCK, VARIABLE, EXPRESSION_STATEMENT, IF, WHILE_LOOP, DO_WHILE_LOOP, FOR_LOOP,
                    ENHANCED_FOR_LOOP, LABELED_STATEMENT, SWITCH, CASE, BREAK, CONTINUE, YIELD, RETURN,
                    THROW, TRY, CATCH, SYNCHRONIZED, ASSERT, EMPTY_STATEMENT -> tree.getKind().name();
            default -> tree instanceof ClassTree ? "CLASS"
                    : tree instanceof LiteralTree ? "LITERAL"
                    : tree instanceof BinaryTree ? "BINARY"
                    : tree instanceof UnaryTree ? "UNARY"
                    : tree instanceof CompoundAssignmentTree ? "COMPOUND_ASSIGNMENT"
                    : tree instanceof ExpressionTree && !isType(tree) ? tree.getKind().name() : null;
        };
    }

    private static boolean isType(Tree tree) {
        return tree.getKind().name().endsWith("_TYPE") || tree.getKind().name().endsWith("_WILDCARD");
    }

    private void describe(TreePath path, String kind, Json node) {
        Tree tree = path.getLeaf();
        if (tree instanceof ExpressionTree || tree instanceof VariableTree) {
            node.put("type", facts.name(facts.trees.getTypeMirror(path)));
        }
        if (kind.equals("NAME") || tree instanceof BinaryTree || tree instanceof UnaryTree
                || tree.getKind() == Tree.Kind.PARENTHESIZED) {
            node.put("passed_as", facts.name(Parameters.of(facts, path)));
        }
        if ((kind.equals("NAME") || tree instanceof VariableTree)
                && facts.trees.getElement(path) instanceof VariableElement variable) {
            node.put("variable", facts.number(variable));
            node.put("constant", constant(variable.getConstantValue()));
        }
        if (tree instanceof VariableTree variable) {
            node.put("inferred", variable.getType() == null || end(variable.getType()) < 0);
        } else if (tree instanceof LiteralTree literal) {
            node.put("constant", constant(literal.getValue()));
        } else if (tree instanceof BinaryTree || tree instanceof CompoundAssignmentTree) {
            node.put("binary", tree.getKind().name().replace("_ASSIGNMENT", ""));
        } else if (tree instanceof UnaryTree) {
            node.put("unary", tree.getKind().name());
        } else if (tree instanceof LambdaExpressionTree) {
            node.put("expects", facts.name(result(facts.trees.getTypeMirror(path))));
        } else if (tree instanceof NewArrayTree && facts.trees.getTypeMirror(path) instanceof ArrayType array) {
            node.put("expects", facts.name(array.getComponentType()));
        } else if (kind.equals("METHOD") && facts.trees.getElement(path) instanceof ExecutableElement method) {
            node.put("expects", facts.name(method.getReturnType()));
            node.put("is_static", method.getModifiers().contains(Modifier.STATIC));
        } else if (tree instanceof CaseTree branch) {
            node.put("exhausts", branch.getExpressions().isEmpty());
        } else if (tree instanceof CatchTree) {
            node.put("throwers", Throwers.of(facts, path).stream()
                    .map(trees -> trees.stream().map(by -> numbers.getOrDefault(by, 0)).toList())
                    .toList());
        }
        Object label = tree instanceof BreakTree jump ? jump.getLabel()
                : tree instanceof ContinueTree jump ? jump.getLabel()
                : tree instanceof LabeledStatementTree labelled ? labelled.getLabel() : null;
        node.put("label", label == null ? null : label.toString());
    }

    /** A number or a truth value as text. Of a string, only that it is constant matters. */
    private static String constant(Object value) {
        return value == null ? null
                : value instanceof Character letter ? String.valueOf((int) letter)
                : value instanceof String ? "" : value.toString();
    }

    /** What a lambda of this functional interface returns. */
    private TypeMirror result(TypeMirror function) {
        if (function instanceof DeclaredType type) {
            for (ExecutableElement method : methods(facts, type)) {
                boolean ofObject = method.getSimpleName().contentEquals("equals");
                if (method.getModifiers().contains(Modifier.ABSTRACT) && !ofObject) {
                    return ((ExecutableType) facts.types.asMemberOf(type, method)).getReturnType();
                }
            }
        }
        return null;
    }

    static List<ExecutableElement> methods(Facts facts, DeclaredType type) {
        return ElementFilter.methodsIn(facts.elements.getAllMembers((TypeElement) type.asElement()));
    }
}
