package homhunt.aspectj;

import homhunt.compiler.Json;
import java.util.List;
import java.util.stream.Stream;
import org.aspectj.ajdt.internal.compiler.ast.Proceed;
import org.aspectj.org.eclipse.jdt.internal.compiler.ast.ASTNode;
import org.aspectj.org.eclipse.jdt.internal.compiler.ast.Expression;
import org.aspectj.org.eclipse.jdt.internal.compiler.ast.FieldReference;
import org.aspectj.org.eclipse.jdt.internal.compiler.ast.Literal;
import org.aspectj.org.eclipse.jdt.internal.compiler.ast.MessageSend;
import org.aspectj.org.eclipse.jdt.internal.compiler.ast.NameReference;
import org.aspectj.org.eclipse.jdt.internal.compiler.ast.QualifiedNameReference;
import org.aspectj.org.eclipse.jdt.internal.compiler.ast.ReferenceExpression;
import org.aspectj.org.eclipse.jdt.internal.compiler.ast.ThisReference;
import org.aspectj.org.eclipse.jdt.internal.compiler.ast.TypeReference;
import org.aspectj.org.eclipse.jdt.internal.compiler.impl.Constant;
import org.aspectj.org.eclipse.jdt.internal.compiler.lookup.ArrayBinding;
import org.aspectj.org.eclipse.jdt.internal.compiler.lookup.FieldBinding;
import org.aspectj.org.eclipse.jdt.internal.compiler.lookup.MethodBinding;
import org.aspectj.org.eclipse.jdt.internal.compiler.lookup.TypeBinding;
import org.aspectj.org.eclipse.jdt.internal.compiler.lookup.VariableBinding;

/** Lists the expressions that name something: variables, methods and literals. */
final class Names {
    private Names() {}

    /** Adds {@code a} or {@code a.b.c}, which to ajc is one tree. A type gets no node. */
    static void add(NameReference name, String role, Node parent, int start, int end) {
        if (!(name.binding instanceof VariableBinding first)) {
            return;
        }
        if (name instanceof QualifiedNameReference chain && chain.otherBindings != null) {
            for (int at = chain.otherBindings.length - 1; at >= 0; at--) {
                parent = parent.add("NAME", role, start, end);
                variable(chain.otherBindings[at], role == null || !role.equals("Receiver") ? name.resolvedType : null, false, parent);
                role = "Receiver";
                end = (int) chain.sourcePositions[chain.indexOfFirstFieldBinding + at - 1] + 1;
            }
            variable(first, null, isOwn(name), parent.add("NAME", role, start, end));
        } else {
            variable(first, name.resolvedType, isOwn(name), parent.add("NAME", role, start, end));
        }
    }

    /** Whether a member named without a receiver is of the innermost class. */
    private static boolean isOwn(Expression tree) {
        return (tree.bits & ASTNode.DepthMASK) == 0;
    }

    private static void variable(VariableBinding variable, TypeBinding type, boolean own, Node node) {
        node.typed(type == null ? variable.type : type);
        refer(variable, own, node);
    }

    private static void refer(VariableBinding variable, boolean own, Node node) {
        boolean ofThis = own && variable instanceof FieldBinding field && !field.isStatic();
        node.put("variable", node.facts.number(variable)).put("constant", Facts.constant(variable.constant()));
        node.put("meaning", letters(variable.constant()).put("instance", ofThis ? "" : null)
                .put("array_length", variable == ArrayBinding.ArrayLength));
    }

    private static Json letters(Constant value) {
        boolean isText = "".equals(Facts.constant(value));
        return new Json().put("letters", isText ? value.stringValue().chars().boxed().toList() : null);
    }

    static void describe(Expression tree, Node node) {
        if (tree instanceof Literal) {
            node.put("constant", Facts.constant(tree.constant)).put("meaning", letters(tree.constant));
        } else if (tree instanceof FieldReference field) {
            refer(field.binding, receiver(field.receiver, node), node);
        } else if (tree instanceof ReferenceExpression reference) {
            receiver(reference.lhs, node);
        } else if (tree instanceof MessageSend call) {
            call(call, node);
        } else if (tree.getClass() == ThisReference.class) {
            node.put("meaning", new Json().put("instance", ""));
        }
    }

    /** Adds a receiver that is a value of its own, and tells whether it is plain {@code this} instead. */
    private static boolean receiver(Expression receiver, Node node) {
        if (!(receiver instanceof ThisReference || receiver instanceof TypeReference) && receiver.sourceStart >= node.start) {
            Expressions.add(receiver, "Receiver", node);
        }
        return receiver.getClass() == ThisReference.class;
    }

    private static void call(MessageSend call, Node node) {
        boolean own = receiver(call.receiver, node) && isOwn(call);
        // ajc has added an argument of its own to `proceed`.
        List<Expression> arguments = Facts.all(call.arguments).stream().filter(it -> it.sourceStart > node.start).toList();
        arguments.forEach(argument -> Expressions.add(argument, null, node));
        MethodBinding method = call.binding;
        if (!(call instanceof Proceed)) {
            node.throwing(method.thrownExceptions);
        }
        if (!method.isVarargs()) {
            // Advice may run at any call, so a proof must not recognise the method, even if it is the JDK's.
            node.put("meaning", new Json()
                    .put("symbol", "advised " + Facts.erased(method.declaringClass) + "#" + new String(method.selector)
                            + Stream.of(method.parameters).map(Facts::erased).toList())
                    .put("takes", Stream.of(method.parameters).limit(arguments.size()).map(it -> String.valueOf(Facts.name(it))).toList())
                    .put("is_static", method.isStatic())
                    .put("instance", own && !method.isStatic() ? "" : null));
        }
    }
}
