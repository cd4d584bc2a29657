package homhunt.compiler;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.NewClassTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.TreePath;
import java.util.List;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;

/** Finds the parameter that an argument goes to, where no other type of argument could change that. */
final class Parameters {
    private Parameters() {}

    /** The parameter's type, or null if the tree is no argument or the callee may be overloaded. */
    static TypeMirror of(Facts facts, TreePath argument) {
        TreePath call = argument.getParentPath();
        List<? extends Tree> arguments = List.of();
        TreePath name = call;
        if (call.getLeaf() instanceof MethodInvocationTree invocation) {
            arguments = invocation.getArguments();
            name = new TreePath(call, invocation.getMethodSelect());
        } else if (call.getLeaf() instanceof NewClassTree creation && creation.getClassBody() == null) {
            arguments = creation.getArguments();
        }
        int index = arguments.indexOf(argument.getLeaf());
        if (index < 0 || !(facts.trees.getElement(name) instanceof ExecutableElement callee) || callee.isVarArgs()
                || !callee.getParameters().get(index).asType().getKind().isPrimitive()) {
            return null;
        }
        List<ExecutableElement> rivals = candidates(facts, name, callee).stream()
                .filter(other -> other.getSimpleName().equals(callee.getSimpleName()))
                .filter(other -> other.isVarArgs() || other.getParameters().size() == callee.getParameters().size())
                .toList();
        return rivals.equals(List.of(callee)) ? callee.getParameters().get(index).asType() : null;
    }

    private static List<ExecutableElement> candidates(Facts facts, TreePath name, ExecutableElement callee) {
        if (callee.getKind() == ElementKind.CONSTRUCTOR) {
            return ElementFilter.constructorsIn(callee.getEnclosingElement().getEnclosedElements());
        }
        TreePath owner = name;
        if (name.getLeaf() instanceof MemberSelectTree select) {
            owner = new TreePath(name, select.getExpression());
        } else {
            while (!(owner.getLeaf() instanceof ClassTree)) {
                owner = owner.getParentPath();
            }
        }
        return facts.trees.getTypeMirror(owner) instanceof DeclaredType type ? Nodes.methods(facts, type) : List.of();
    }
}
