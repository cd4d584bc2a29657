package homhunt.aspectj;

import homhunt.compiler.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.aspectj.org.eclipse.jdt.internal.compiler.ast.ASTNode;
import org.aspectj.org.eclipse.jdt.internal.compiler.ast.AllocationExpression;
import org.aspectj.org.eclipse.jdt.internal.compiler.ast.ArrayAllocationExpression;
import org.aspectj.org.eclipse.jdt.internal.compiler.ast.ArrayInitializer;
import org.aspectj.org.eclipse.jdt.internal.compiler.ast.ArrayReference;
import org.aspectj.org.eclipse.jdt.internal.compiler.ast.Assignment;
import org.aspectj.org.eclipse.jdt.internal.compiler.ast.BinaryExpression;
import org.aspectj.org.eclipse.jdt.internal.compiler.ast.CastExpression;
import org.aspectj.org.eclipse.jdt.internal.compiler.ast.CompoundAssignment;
import org.aspectj.org.eclipse.jdt.internal.compiler.ast.ConditionalExpression;
import org.aspectj.org.eclipse.jdt.internal.compiler.ast.Expression;
import org.aspectj.org.eclipse.jdt.internal.compiler.ast.FieldReference;
import org.aspectj.org.eclipse.jdt.internal.compiler.ast.GuardedPattern;
import org.aspectj.org.eclipse.jdt.internal.compiler.ast.InstanceOfExpression;
import org.aspectj.org.eclipse.jdt.internal.compiler.ast.LambdaExpression;
import org.aspectj.org.eclipse.jdt.internal.compiler.ast.Literal;
import org.aspectj.org.eclipse.jdt.internal.compiler.ast.MessageSend;
import org.aspectj.org.eclipse.jdt.internal.compiler.ast.NameReference;
import org.aspectj.org.eclipse.jdt.internal.compiler.ast.OperatorIds;
import org.aspectj.org.eclipse.jdt.internal.compiler.ast.Pattern;
import org.aspectj.org.eclipse.jdt.internal.compiler.ast.PostfixExpression;
import org.aspectj.org.eclipse.jdt.internal.compiler.ast.PrefixExpression;
import org.aspectj.org.eclipse.jdt.internal.compiler.ast.QualifiedAllocationExpression;
import org.aspectj.org.eclipse.jdt.internal.compiler.ast.RecordPattern;
import org.aspectj.org.eclipse.jdt.internal.compiler.ast.SwitchExpression;
import org.aspectj.org.eclipse.jdt.internal.compiler.ast.TypePattern;
import org.aspectj.org.eclipse.jdt.internal.compiler.ast.UnaryExpression;
import org.aspectj.org.eclipse.jdt.internal.compiler.lookup.ArrayBinding;
import org.aspectj.org.eclipse.jdt.internal.compiler.lookup.TypeBinding;

/** Lists expressions, in the shapes that javac's trees have. */
final class Expressions {
    private static final Map<Integer, String> OPERATORS = Map.ofEntries(
            Map.entry(OperatorIds.PLUS, "PLUS"), Map.entry(OperatorIds.MINUS, "MINUS"),
            Map.entry(OperatorIds.MULTIPLY, "MULTIPLY"), Map.entry(OperatorIds.DIVIDE, "DIVIDE"),
            Map.entry(OperatorIds.REMAINDER, "REMAINDER"), Map.entry(OperatorIds.AND, "AND"),
            Map.entry(OperatorIds.OR, "OR"), Map.entry(OperatorIds.XOR, "XOR"),
            Map.entry(OperatorIds.AND_AND, "CONDITIONAL_AND"), Map.entry(OperatorIds.OR_OR, "CONDITIONAL_OR"),
            Map.entry(OperatorIds.LEFT_SHIFT, "LEFT_SHIFT"), Map.entry(OperatorIds.RIGHT_SHIFT, "RIGHT_SHIFT"),
            Map.entry(OperatorIds.UNSIGNED_RIGHT_SHIFT, "UNSIGNED_RIGHT_SHIFT"),
            Map.entry(OperatorIds.LESS, "LESS_THAN"), Map.entry(OperatorIds.LESS_EQUAL, "LESS_THAN_EQUAL"),
            Map.entry(OperatorIds.GREATER, "GREATER_THAN"), Map.entry(OperatorIds.GREATER_EQUAL, "GREATER_THAN_EQUAL"),
            Map.entry(OperatorIds.EQUAL_EQUAL, "EQUAL_TO"), Map.entry(OperatorIds.NOT_EQUAL, "NOT_EQUAL_TO"),
            Map.entry(OperatorIds.NOT, "LOGICAL_COMPLEMENT"), Map.entry(OperatorIds.TWIDDLE, "BITWISE_COMPLEMENT"));

    private Expressions() {}

    /** Adds an expression, and gives its end. */
    static int add(Expression tree, String role, Node parent) {
        Source source = parent.source;
        int start = tree.sourceStart;
        int end = tree.sourceEnd + 1;
        int depth = (tree.bits & ASTNode.ParenthesizedMASK) >> ASTNode.ParenthesizedSHIFT;
        List<Node> parentheses = new ArrayList<>();
        for (; depth > 0; depth--) {
            end = source.through(")", start + 1);
            parent = parent.add("PARENTHESIZED", role, start, end).typed(tree.resolvedType);
            parentheses.add(parent);
            role = null;
            start = source.next(start + 1);
            end = source.previous(end - 1);
        }
        if (tree instanceof NameReference name) {
            Names.add(name, role, parent, start, end);
        } else if (tree instanceof UnaryExpression && source.code.substring(start, end).matches("-(0|[1-9][0-9_]*)[lL]?")) {
            // To javac this is one literal, and a FOM must not depend on the compiler.
            parent.add("LITERAL", role, start, end).typed(tree.resolvedType).put("constant", Facts.constant(tree.constant));
        } else {
            Node node = parent.open(kind(tree), role, start).typed(tree.resolvedType);
            end = node.end(Math.max(end, parts(tree, node)));
        }
        return parentheses.isEmpty() ? end : source.through(")", tree.sourceStart + 1);
    }

    private static String kind(Expression tree) {
        return tree instanceof Literal ? "LITERAL"
                : tree instanceof FieldReference ? "NAME"
                : tree instanceof BinaryExpression ? "BINARY"
                : tree instanceof UnaryExpression || steps(tree) ? "UNARY"
                : tree instanceof CompoundAssignment ? "COMPOUND_ASSIGNMENT"
                : tree instanceof Assignment ? "ASSIGNMENT"
                : tree instanceof ConditionalExpression ? "CONDITIONAL_EXPRESSION"
                : tree instanceof SwitchExpression ? "SWITCH_EXPRESSION"
                : tree instanceof CastExpression ? "TYPE_CAST"
                : tree instanceof InstanceOfExpression ? "INSTANCE_OF"
                : tree instanceof ArrayReference ? "ARRAY_ACCESS"
                : tree instanceof ArrayAllocationExpression || tree instanceof ArrayInitializer ? "NEW_ARRAY"
                : tree instanceof AllocationExpression ? "NEW_CLASS"
                : tree instanceof MessageSend ? "METHOD_INVOCATION"
                : tree instanceof LambdaExpression ? "LAMBDA_EXPRESSION" : "OTHER";
    }

    private static boolean steps(Expression tree) {
        return tree instanceof PrefixExpression || tree instanceof PostfixExpression;
    }

    /** Adds an expression's parts, and gives the end of the last where ajc's own may fall short of it. */
    private static int parts(Expression tree, Node node) {
        String operator = OPERATORS.get((tree.bits & ASTNode.OperatorMASK) >> ASTNode.OperatorSHIFT);
        if (tree instanceof BinaryExpression binary) {
            add(binary.left, null, node.put("binary", operator));
            return add(binary.right, null, node);
        } else if (tree instanceof UnaryExpression unary) {
            return add(unary.expression, null, node.put("unary", operator.endsWith("COMPLEMENT") ? operator : "UNARY_" + operator));
        } else if (tree instanceof CompoundAssignment step && steps(tree)) {
            String side = tree instanceof PrefixExpression ? "PREFIX_" : "POSTFIX_";
            return add(step.lhs, null, node.put("unary", side + (step.operator == OperatorIds.PLUS ? "INCREMENT" : "DECREMENT")));
        } else if (tree instanceof Assignment assignment) {
            String compound = tree instanceof CompoundAssignment it ? OPERATORS.get(it.operator) : null;
            add(assignment.lhs, "Assigned", node.put("binary", compound));
            return add(assignment.expression, compound == null ? "Value" : null, node);
        } else if (tree instanceof ConditionalExpression choice) {
            add(choice.condition, "Condition", node);
            add(choice.valueIfTrue, null, node);
            return add(choice.valueIfFalse, null, node);
        } else if (tree instanceof SwitchExpression choice) {
            return Statements.cases(choice, node);
        } else if (tree instanceof CastExpression cast) {
            boolean plain = !cast.resolvedType.isIntersectionType18();
            return add(cast.expression, null, node.put("meaning", new Json().put("symbol", plain ? Facts.erased(cast.resolvedType) : null)));
        } else if (tree instanceof InstanceOfExpression test) {
            int end = add(test.expression, null, node);
            return test.pattern == null ? end : pattern(test.pattern, node);
        } else if (tree instanceof ArrayReference element) {
            add(element.receiver, null, node);
            add(element.position, "Index", node);
        } else if (tree instanceof ArrayAllocationExpression array) {
            Stream.of(array.dimensions).filter(Objects::nonNull).forEach(length -> add(length, "Index", node));
            elements(array.resolvedType, array.initializer, node);
        } else if (tree instanceof ArrayInitializer array) {
            elements(array.resolvedType, array, node);
        } else if (tree instanceof AllocationExpression creation) {
            return creation(creation, node);
        } else if (tree instanceof LambdaExpression lambda) {
            Facts.all(lambda.arguments).forEach(parameter -> Declarations.parameter(parameter, node));
            node.put("expects", Facts.name(lambda.descriptor.returnType));
            int first = node.thrown.size();
            int end = lambda.body instanceof Expression value ? add(value, "Body", node) : Statements.add(lambda.body, "Body", node);
            node.thrown.subList(first, node.thrown.size()).clear();
            return end;
        } else {
            Names.describe(tree, node);
        }
        return node.start;
    }

    private static void elements(TypeBinding type, ArrayInitializer values, Node node) {
        node.put("expects", type instanceof ArrayBinding array ? Facts.name(array.elementsType()) : null);
        Facts.all(values == null ? null : values.expressions).forEach(value -> add(value, "Value", node));
    }

    static int creation(AllocationExpression creation, Node node) {
        if (creation.enclosingInstance() != null) {
            add(creation.enclosingInstance(), null, node);
        }
        Facts.all(creation.arguments).forEach(argument -> add(argument, null, node));
        node.throwing(creation.binding.thrownExceptions);
        int first = node.thrown.size();
        int end = creation instanceof QualifiedAllocationExpression named && named.anonymousType != null
                ? Declarations.type(named.anonymousType, node) : node.start;
        node.thrown.subList(first, node.thrown.size()).clear();
        return end;
    }

    /** Adds the variables and the guard of a pattern, and gives its end. */
    static int pattern(Pattern pattern, Node parent) {
        if (pattern instanceof GuardedPattern guarded) {
            pattern(guarded.primaryPattern, parent);
            return add(guarded.condition, "Guard", parent);
        } else if (pattern instanceof RecordPattern record) {
            Facts.all(record.patterns).forEach(inner -> pattern(inner, parent));
        } else if (pattern instanceof TypePattern typed && typed.local.binding != null) {
            Declarations.parameter(typed.local, parent);
        }
        return pattern.sourceEnd + 1;
    }
}
