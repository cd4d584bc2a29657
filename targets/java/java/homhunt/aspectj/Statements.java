package homhunt.aspectj;

import homhunt.compiler.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.aspectj.org.eclipse.jdt.internal.compiler.ast.Argument;
import org.aspectj.org.eclipse.jdt.internal.compiler.ast.AssertStatement;
import org.aspectj.org.eclipse.jdt.internal.compiler.ast.Block;
import org.aspectj.org.eclipse.jdt.internal.compiler.ast.BranchStatement;
import org.aspectj.org.eclipse.jdt.internal.compiler.ast.BreakStatement;
import org.aspectj.org.eclipse.jdt.internal.compiler.ast.CaseStatement;
import org.aspectj.org.eclipse.jdt.internal.compiler.ast.DoStatement;
import org.aspectj.org.eclipse.jdt.internal.compiler.ast.ExplicitConstructorCall;
import org.aspectj.org.eclipse.jdt.internal.compiler.ast.Expression;
import org.aspectj.org.eclipse.jdt.internal.compiler.ast.FakeDefaultLiteral;
import org.aspectj.org.eclipse.jdt.internal.compiler.ast.ForStatement;
import org.aspectj.org.eclipse.jdt.internal.compiler.ast.ForeachStatement;
import org.aspectj.org.eclipse.jdt.internal.compiler.ast.IfStatement;
import org.aspectj.org.eclipse.jdt.internal.compiler.ast.LabeledStatement;
import org.aspectj.org.eclipse.jdt.internal.compiler.ast.LocalDeclaration;
import org.aspectj.org.eclipse.jdt.internal.compiler.ast.Pattern;
import org.aspectj.org.eclipse.jdt.internal.compiler.ast.ReturnStatement;
import org.aspectj.org.eclipse.jdt.internal.compiler.ast.Statement;
import org.aspectj.org.eclipse.jdt.internal.compiler.ast.SwitchStatement;
import org.aspectj.org.eclipse.jdt.internal.compiler.ast.SynchronizedStatement;
import org.aspectj.org.eclipse.jdt.internal.compiler.ast.ThrowStatement;
import org.aspectj.org.eclipse.jdt.internal.compiler.ast.TryStatement;
import org.aspectj.org.eclipse.jdt.internal.compiler.ast.TypeDeclaration;
import org.aspectj.org.eclipse.jdt.internal.compiler.ast.TypeReference;
import org.aspectj.org.eclipse.jdt.internal.compiler.ast.UnionTypeReference;
import org.aspectj.org.eclipse.jdt.internal.compiler.ast.WhileStatement;
import org.aspectj.org.eclipse.jdt.internal.compiler.ast.YieldStatement;
import org.aspectj.org.eclipse.jdt.internal.compiler.lookup.ArrayBinding;
import org.aspectj.org.eclipse.jdt.internal.compiler.lookup.TypeBinding;

/** Lists statements, in the shapes that javac's trees have. Each method gives the end of what it adds. */
final class Statements {
    private Statements() {}

    static int add(Statement tree, String role, Node parent) {
        Source source = parent.source;
        if (tree instanceof TypeDeclaration type) {
            return Declarations.type(type, parent);
        }
        if (tree instanceof LocalDeclaration local) {
            Node node = declare(local, role, parent);
            return node.end(Declarations.value(local.initialization, local.sourceEnd + 1, node));
        }
        int start = tree instanceof ExplicitConstructorCall ? source.next(tree.sourceStart) : tree.sourceStart;
        Node node = parent.open(kind(tree), role, start);
        return node.end(parts(tree, node));
    }

    private static String kind(Statement tree) {
        String name = tree.getClass().getSimpleName();
        return switch (name) {
            case "Block", "IfStatement", "BreakStatement", "ContinueStatement", "YieldStatement", "ReturnStatement",
                    "ThrowStatement", "TryStatement", "SynchronizedStatement", "AssertStatement", "SwitchStatement" ->
                    name.replace("Statement", "").toUpperCase(Locale.ROOT);
            case "EmptyStatement" -> "EMPTY_STATEMENT";
            case "LabeledStatement" -> "LABELED_STATEMENT";
            case "WhileStatement" -> "WHILE_LOOP";
            case "DoStatement" -> "DO_WHILE_LOOP";
            case "ForStatement" -> "FOR_LOOP";
            case "ForeachStatement" -> "ENHANCED_FOR_LOOP";
            default -> "EXPRESSION_STATEMENT";
        };
    }

    private static int parts(Statement tree, Node node) {
        Source source = node.source;
        if (tree instanceof Block block) {
            Facts.all(block.statements).forEach(statement -> add(statement, null, node));
            return source.through("}", node.start + 1);
        } else if (tree instanceof IfStatement choice) {
            enclosed(choice.condition, "Condition", node);
            int end = add(choice.thenStatement, null, node);
            return choice.elseStatement == null ? end : add(choice.elseStatement, null, node);
        } else if (tree instanceof WhileStatement loop) {
            enclosed(loop.condition, "Condition", node);
            return add(loop.action, "Body", node);
        } else if (tree instanceof DoStatement loop) {
            add(loop.action, "Body", node);
            return source.through(";", enclosed(loop.condition, "Condition", node));
        } else if (tree instanceof ForStatement loop) {
            Facts.all(loop.initializations).forEach(part -> header(part, "Setup", node));
            if (loop.condition != null) {
                Expressions.add(loop.condition, "Condition", node);
            }
            Facts.all(loop.increments).forEach(part -> header(part, "Update", node));
            return add(loop.action, "Body", node);
        } else if (tree instanceof ForeachStatement loop) {
            Declarations.parameter(loop.elementVariable, node);
            Expressions.add(loop.collection, null, node);
            if (loop.collection.resolvedType instanceof ArrayBinding array) {
                node.put("meaning", new Json().put("element", String.valueOf(Facts.name(array.elementsType()))));
            }
            return add(loop.action, "Body", node);
        } else if (tree instanceof LabeledStatement labelled) {
            return add(labelled.statement, null, node.put("label", new String(labelled.label)));
        } else if (tree instanceof SynchronizedStatement locked) {
            enclosed(locked.expression, null, node);
            return add(locked.block, null, node);
        } else if (tree instanceof SwitchStatement choice) {
            return cases(choice, node);
        } else if (tree instanceof TryStatement attempt) {
            return attempt(attempt, node);
        }
        simple(tree, node);
        return source.through(";", node.start);
    }

    /** Adds the parts of a statement that ends at its first semicolon. */
    private static void simple(Statement tree, Node node) {
        if (tree instanceof Expression expression) {
            Expressions.add(expression, null, node);
        } else if (tree instanceof ExplicitConstructorCall call) {
            Node chained = node.add("CONSTRUCTOR_CALL", null, node.start, node.source.previous(node.source.through(";", node.start) - 1));
            Facts.all(call.arguments).forEach(argument -> Expressions.add(argument, null, chained));
        } else if (tree instanceof YieldStatement result) {
            Expressions.add(result.expression, null, node);
        } else if (tree instanceof BranchStatement jump && jump.label != null) {
            node.put("label", new String(jump.label));
        } else if (tree instanceof ReturnStatement result && result.expression != null) {
            Expressions.add(result.expression, null, node);
        } else if (tree instanceof ThrowStatement thrower) {
            Expressions.add(thrower.exception, null, node);
            node.throwing(thrower.exception.resolvedType);
        } else if (tree instanceof AssertStatement check) {
            Expressions.add(check.assertExpression, "Condition", node);
            if (check.exceptionArgument != null) {
                Expressions.add(check.exceptionArgument, null, node);
            }
        }
    }

    private static Node declare(LocalDeclaration local, String role, Node parent) {
        int start = parent.source.next(local.declarationSourceStart);
        return Declarations.variable(local, parent.open("VARIABLE", role, start), local.binding);
    }

    /** Adds one part of the header of a {@code for} or a {@code try}. */
    private static void header(Statement part, String role, Node parent) {
        if (part instanceof LocalDeclaration local) {
            Node node = declare(local, role, parent);
            node.end(local.initialization == null ? local.sourceEnd + 1 : Expressions.add(local.initialization, "Value", node));
        } else if (role.equals("Resource")) {
            Expressions.add((Expression) part, role, parent);
        } else {
            Node node = parent.open("EXPRESSION_STATEMENT", role, part.sourceStart);
            node.end(Expressions.add((Expression) part, null, node));
        }
    }

    /** Adds an expression with the parentheses that its statement puts around it. */
    private static int enclosed(Expression tree, String role, Node parent) {
        Node node = parent.open("PARENTHESIZED", role, parent.source.opening(tree.sourceStart)).typed(tree.resolvedType);
        return node.end(parent.source.through(")", Expressions.add(tree, null, node)));
    }

    static int cases(SwitchStatement choice, Node node) {
        Source source = node.source;
        int brace = source.next(enclosed(choice.expression, "Selector", node));
        List<Statement> statements = Facts.all(choice.statements);
        for (int at = 0; at < statements.size(); ) {
            CaseStatement label = (CaseStatement) statements.get(at++);
            Node branch = node.open("CASE", null, label.sourceStart);
            int end = labels(label, branch);
            end = source.through(label.isSwitchRule ? ">" : ":", end);
            for (; at < statements.size() && !(statements.get(at) instanceof CaseStatement); at++) {
                Statement statement = statements.get(at);
                if (statement instanceof YieldStatement result && result.isImplicit) {
                    end = source.through(";", Expressions.add(result.expression, "Body", branch));
                } else if (!(label.isSwitchRule && statement instanceof BreakStatement)) {
                    end = add(statement, label.isSwitchRule ? "Body" : null, branch);
                }
            }
            branch.end(end);
        }
        return source.through("}", brace + 1);
    }

    private static int labels(CaseStatement label, Node branch) {
        int end = branch.start;
        boolean constants = false;
        for (Expression value : Facts.all(label.constantExpressions)) {
            if (value instanceof Pattern pattern) {
                end = Expressions.pattern(pattern, branch);
            } else if (!(value instanceof FakeDefaultLiteral)) {
                end = Expressions.add(value, "Label", branch);
                constants = true;
            }
        }
        branch.put("exhausts", !constants);
        return end;
    }

    private static int attempt(TryStatement attempt, Node node) {
        int first = node.thrown.size();
        for (Statement resource : attempt.resources) {
            // What its `close` declares is not looked up: it may throw anything.
            node.thrown.add(new Node.Thrown(node.list.size(), null));
            header(resource, "Resource", node);
        }
        int end = add(attempt.tryBlock, "Body", node);
        List<Node.Thrown> escaping = List.copyOf(node.thrown.subList(first, node.thrown.size()));
        for (int at = 0; at < Facts.all(attempt.catchArguments).size(); at++) {
            Argument parameter = attempt.catchArguments[at];
            TypeReference[] caught = parameter.type instanceof UnionTypeReference union ? union.typeReferences : new TypeReference[] {parameter.type};
            List<List<Integer>> throwers = new ArrayList<>();
            for (TypeReference name : caught) {
                TypeBinding type = name.resolvedType;
                if (!type.isUncheckedException(true)) {
                    throwers.add(escaping.stream()
                            .filter(one -> one.type() == null || one.type().isCompatibleWith(type) || type.isCompatibleWith(one.type()))
                            .map(Node.Thrown::by).toList());
                }
                node.thrown.removeIf(one -> escaping.contains(one) && one.type() != null && one.type().isCompatibleWith(type));
            }
            Node clause = node.open("CATCH", null, node.source.next(end)).put("throwers", throwers);
            Declarations.parameter(parameter, clause);
            end = clause.end(add(attempt.catchBlocks[at], null, clause));
        }
        return attempt.finallyBlock == null ? end : add(attempt.finallyBlock, "Finally", node);
    }
}
