package homhunt.compiler;

import com.sun.source.tree.CatchTree;
import com.sun.source.tree.ClassTree;
import com.sun.source.tree.LambdaExpressionTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.NewClassTree;
import com.sun.source.tree.ThrowTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.TryTree;
import com.sun.source.tree.UnionTypeTree;
import com.sun.source.util.TreePath;
import com.sun.source.util.TreePathScanner;
import java.util.ArrayList;
import java.util.List;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.ExecutableType;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.type.UnionType;

/** Finds what throws a checked exception. A clause that catches one compiles only while some does. */
final class Throwers extends TreePathScanner<Void, Void> {
    private record Thrown(Tree by, TypeMirror type) {}

    private final Facts facts;
    private final List<Thrown> thrown = new ArrayList<>();

    private Throwers(Facts facts) {
        this.facts = facts;
    }

    /** For each checked exception that the clause names, the trees that can throw it there. */
    static List<List<Tree>> of(Facts facts, TreePath clause) {
        Throwers finder = new Throwers(facts);
        TreePath attempt = clause.getParentPath();
        for (Tree resource : ((TryTree) attempt.getLeaf()).getResources()) {
            finder.scan(new TreePath(attempt, resource), null);
            finder.closes(new TreePath(attempt, resource));
        }
        finder.scan(new TreePath(attempt, ((TryTree) attempt.getLeaf()).getBlock()), null);
        List<List<Tree>> lists = new ArrayList<>();
        for (TypeMirror caught : finder.caught(clause)) {
            if (finder.needsThrower(caught)) {
                lists.add(finder.thrown.stream()
                        .filter(one -> finder.is(one.type, caught) || finder.is(caught, one.type))
                        .map(Thrown::by).toList());
            }
        }
        return lists;
    }

    private boolean is(TypeMirror type, TypeMirror wider) {
        return facts.types.isSubtype(facts.types.erasure(type), facts.types.erasure(wider));
    }

    private TypeMirror type(String name) {
        return facts.elements.getTypeElement(name).asType();
    }

    private boolean needsThrower(TypeMirror caught) {
        return !is(caught, type("java.lang.RuntimeException")) && !is(caught, type("java.lang.Error"))
                && !is(type("java.lang.Exception"), caught);
    }

    private List<TypeMirror> caught(TreePath clause) {
        Tree type = ((CatchTree) clause.getLeaf()).getParameter().getType();
        List<? extends Tree> names =
                type instanceof UnionTypeTree union ? union.getTypeAlternatives() : List.of(type);
        return names.stream().map(name -> facts.trees.getTypeMirror(new TreePath(clause, name))).toList();
    }

    private void add(Tree by, List<? extends TypeMirror> types) {
        types.forEach(type -> thrown.add(new Thrown(by, type)));
    }

    private void closes(TreePath resource) {
        if (facts.types.erasure(facts.trees.getTypeMirror(resource)) instanceof DeclaredType type) {
            Nodes.methods(facts, type).stream()
                    .filter(method -> method.getSimpleName().contentEquals("close"))
                    .filter(method -> method.getParameters().isEmpty())
                    .forEach(method -> add(resource.getLeaf(), method.getThrownTypes()));
        }
    }

    @Override
    public Void visitMethodInvocation(MethodInvocationTree call, Void unused) {
        TreePath callee = new TreePath(getCurrentPath(), call.getMethodSelect());
        if (facts.trees.getTypeMirror(callee) instanceof ExecutableType method) {
            add(call, method.getThrownTypes());
        }
        return super.visitMethodInvocation(call, unused);
    }

    @Override
    public Void visitNewClass(NewClassTree creation, Void unused) {
        if (facts.trees.getElement(getCurrentPath()) instanceof ExecutableElement constructor) {
            add(creation, constructor.getThrownTypes());
        }
        return super.visitNewClass(creation, unused);
    }

    @Override
    public Void visitThrow(ThrowTree statement, Void unused) {
        TypeMirror type = facts.trees.getTypeMirror(new TreePath(getCurrentPath(), statement.getExpression()));
        add(statement, type instanceof UnionType union ? union.getAlternatives() : List.of(type));
        return super.visitThrow(statement, unused);
    }

    @Override
    public Void visitTry(TryTree attempt, Void unused) {
        int first = thrown.size();
        scan(attempt.getResources(), unused);
        attempt.getResources().forEach(resource -> closes(new TreePath(getCurrentPath(), resource)));
        scan(attempt.getBlock(), unused);
        for (CatchTree clause : attempt.getCatches()) {
            for (TypeMirror caught : caught(new TreePath(getCurrentPath(), clause))) {
                thrown.subList(first, thrown.size()).removeIf(one -> is(one.type, caught));
            }
        }
        scan(attempt.getCatches(), unused);
        return scan(attempt.getFinallyBlock(), unused);
    }

    @Override
    public Void visitLambdaExpression(LambdaExpressionTree lambda, Void unused) {
        return null;
    }

    @Override
    public Void visitClass(ClassTree type, Void unused) {
        return null;
    }
}
