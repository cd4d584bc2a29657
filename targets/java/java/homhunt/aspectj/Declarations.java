package homhunt.aspectj;

import homhunt.compiler.Json;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.aspectj.ajdt.internal.compiler.ast.AdviceDeclaration;
import org.aspectj.ajdt.internal.compiler.ast.AspectDeclaration;
import org.aspectj.ajdt.internal.compiler.ast.DeclareDeclaration;
import org.aspectj.ajdt.internal.compiler.ast.IfMethodDeclaration;
import org.aspectj.ajdt.internal.compiler.ast.InterTypeConstructorDeclaration;
import org.aspectj.ajdt.internal.compiler.ast.InterTypeDeclaration;
import org.aspectj.ajdt.internal.compiler.ast.InterTypeFieldDeclaration;
import org.aspectj.org.eclipse.jdt.internal.compiler.ast.ASTNode;
import org.aspectj.org.eclipse.jdt.internal.compiler.ast.AbstractMethodDeclaration;
import org.aspectj.org.eclipse.jdt.internal.compiler.ast.AbstractVariableDeclaration;
import org.aspectj.org.eclipse.jdt.internal.compiler.ast.AllocationExpression;
import org.aspectj.org.eclipse.jdt.internal.compiler.ast.Argument;
import org.aspectj.org.eclipse.jdt.internal.compiler.ast.CompilationUnitDeclaration;
import org.aspectj.org.eclipse.jdt.internal.compiler.ast.ConstructorDeclaration;
import org.aspectj.org.eclipse.jdt.internal.compiler.ast.Expression;
import org.aspectj.org.eclipse.jdt.internal.compiler.ast.FieldDeclaration;
import org.aspectj.org.eclipse.jdt.internal.compiler.ast.Initializer;
import org.aspectj.org.eclipse.jdt.internal.compiler.ast.LocalDeclaration;
import org.aspectj.org.eclipse.jdt.internal.compiler.ast.MethodDeclaration;
import org.aspectj.org.eclipse.jdt.internal.compiler.ast.TypeDeclaration;
import org.aspectj.org.eclipse.jdt.internal.compiler.lookup.VariableBinding;

/** Lists classes and aspects with their members. Advice and inter-type methods are listed as methods. */
final class Declarations {
    private Declarations() {}

    static List<Json> list(CompilationUnitDeclaration unit, Node file) {
        for (TypeDeclaration type : Facts.all(unit.types)) {
            if (!unit.isPackageInfo()) {
                type(type, file);
            }
        }
        return file.list;
    }

    /** Adds a type, and gives its end. */
    static int type(TypeDeclaration type, Node parent) {
        Source source = parent.source;
        int brace = source.through("{", type.allocation == null ? type.sourceStart : type.bodyStart - 1) - 1;
        int end = source.through("}", brace + 1);
        Node node = parent.add("CLASS", null, type.allocation == null ? source.next(type.declarationSourceStart) : brace, end);
        node.put("is_aspect", type instanceof AspectDeclaration || Pointcuts.annotation(type.annotations, "Aspect") != null);
        List<ASTNode> members = new ArrayList<>(Facts.all(type.fields));
        members.addAll(Facts.all(type.methods));
        members.addAll(Facts.all(type.memberTypes));
        members.removeIf(member -> member.sourceStart <= brace || member.sourceStart >= end);
        members.sort(Comparator.comparingInt(member -> member.sourceStart));
        for (ASTNode member : members) {
            if (member instanceof Initializer initialiser) {
                Statements.add(initialiser.block, null, node);
            } else if (member instanceof FieldDeclaration field) {
                field(field, node);
            } else if (member instanceof AbstractMethodDeclaration method) {
                method(method, node);
            } else {
                type((TypeDeclaration) member, node);
            }
        }
        return end;
    }

    private static void field(FieldDeclaration field, Node owner) {
        if (field.type != null) {
            Node node = variable(field, owner.open("VARIABLE", null, field.sourceStart), field.binding);
            node.end(value(field.initialization, field.sourceEnd + 1, node));
            return;
        }
        int end = owner.source.previous(owner.source.through(",;}", field.sourceEnd + 1) - 1);
        Node constant = variable(field, owner.add("VARIABLE", null, field.sourceStart, end), field.binding);
        Expressions.creation((AllocationExpression) field.initialization, constant.add("NEW_CLASS", "Value", field.sourceStart, end));
    }

    /** Adds a declaration's value, if it has one, and gives the offset after its comma or semicolon. */
    static int value(Expression value, int nameEnd, Node declaration) {
        return declaration.source.through(",;", value == null ? nameEnd : Expressions.add(value, "Value", declaration));
    }

    static Node variable(AbstractVariableDeclaration declaration, Node node, VariableBinding variable) {
        return node.typed(variable.type).put("variable", node.facts.number(variable))
                .put("constant", Facts.constant(variable.constant()))
                .put("inferred", declaration.type == null || declaration.type.isTypeNameVar(null));
    }

    static void parameter(LocalDeclaration parameter, Node parent) {
        variable(parameter, parent.add("VARIABLE", null, parameter.sourceStart, parameter.sourceEnd + 1), parameter.binding);
    }

    private static void method(AbstractMethodDeclaration method, Node owner) {
        Source source = owner.source;
        if (method instanceof InterTypeFieldDeclaration field) {
            Node node = owner.open("VARIABLE", null, field.sourceStart).typed(field.getRealFieldType());
            node.end(value(field.initialization, field.sourceStart, node));
            return;
        }
        if (method instanceof DeclareDeclaration || method instanceof IfMethodDeclaration || method.isClinit()) {
            return;
        }
        List<Argument> parameters = Facts.all(method.arguments).stream()
                .filter(parameter -> parameter.sourceStart > method.sourceStart).toList();
        boolean advises = Pointcuts.add(method, parameters, owner);
        int open = source.through("{;", method.sourceStart) - 1;
        if (source.code.charAt(open) == ';') {
            return;
        }
        int end = source.through("}", open + 1);
        // The header of advice has nodes of its own, so its parameters are put where its body starts.
        boolean headless = method instanceof AdviceDeclaration;
        Node node = owner.add(method.isConstructor() ? "CONSTRUCTOR" : "METHOD", null, headless ? open : method.sourceStart, end);
        node.put("ranked", advises && !headless);
        if (method instanceof MethodDeclaration) {
            node.put("expects", method instanceof InterTypeConstructorDeclaration ? "VOID" : Facts.name(method.binding.returnType));
            node.put("is_static", method instanceof InterTypeDeclaration added ? Modifier.isStatic(added.declaredModifiers) : method.isStatic());
        }
        for (Argument parameter : parameters) {
            if (headless) {
                variable(parameter, node.add("VARIABLE", null, open, open), parameter.binding);
            } else {
                parameter(parameter, node);
            }
        }
        Node body = node.add("BLOCK", "Body", open, end);
        // ajc has added statements of its own to constructors.
        Facts.all(method.statements).stream().filter(statement -> statement.sourceStart > open)
                .forEach(statement -> Statements.add(statement, null, body));
    }
}
