package homhunt.aspectj;

import java.util.Comparator;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.stream.Stream;
import org.aspectj.ajdt.internal.compiler.ast.AdviceDeclaration;
import org.aspectj.ajdt.internal.compiler.ast.PointcutDeclaration;
import org.aspectj.org.eclipse.jdt.internal.compiler.ast.AbstractMethodDeclaration;
import org.aspectj.org.eclipse.jdt.internal.compiler.ast.Annotation;
import org.aspectj.org.eclipse.jdt.internal.compiler.ast.Argument;
import org.aspectj.org.eclipse.jdt.internal.compiler.ast.Expression;
import org.aspectj.weaver.AdviceKind;

/** Finds the pointcut of a member, in either style, and lists the header of advice. */
final class Pointcuts {
    private static final String PACKAGE = "org.aspectj.lang.annotation.";
    private static final List<String> ADVICE = List.of("Before", "After", "AfterReturning", "AfterThrowing", "Around");

    private Pointcuts() {}

    /** The annotation of this name from AspectJ's own package, if the source has it. */
    static Annotation annotation(Annotation[] annotations, String name) {
        return Facts.all(annotations).stream()
                .filter(it -> it.resolvedType != null && Facts.erased(it.resolvedType).equals(PACKAGE + name))
                .findFirst().orElse(null);
    }

    /** Adds a member's pointcut, if it has one, and tells whether the member is advice. */
    static boolean add(AbstractMethodDeclaration method, List<Argument> parameters, Node owner) {
        Source source = owner.source;
        List<String> formals = parameters.stream().map(parameter -> new String(parameter.name)).toList();
        if (method instanceof AdviceDeclaration advice) {
            int colon = source.through(":", advice.sourceStart);
            header(advice, owner.add("ADVICE", null, advice.sourceStart, source.previous(colon - 1)).put("ranked", true));
            written(colon, source.through("{", colon) - 1, formals, owner);
            return true;
        }
        if (method instanceof PointcutDeclaration pointcut) {
            if (pointcut.pointcutDesignator != null) {
                int colon = source.through(":", pointcut.sourceStart);
                written(colon, source.through(";", colon) - 1, formals, owner)
                        .put("label", source.code.substring(pointcut.sourceStart, source.through("(", pointcut.sourceStart) - 1).strip());
            }
            return false;
        }
        Annotation named = annotation(method.annotations, "Pointcut");
        if (named != null && named.memberValuePairs().length > 0) {
            quoted(named, formals, owner).put("label", new String(method.selector));
        }
        for (String kind : ADVICE) {
            Annotation advice = annotation(method.annotations, kind);
            if (advice != null) {
                // Its name may become another's only if that has the same elements.
                boolean movable = Stream.of(advice.memberValuePairs()).allMatch(pair -> List.of("value", "argNames").contains(new String(pair.name)));
                owner.add("ADVICE", null, advice.type.sourceStart, advice.type.sourceEnd + 1).put("label", movable ? kind : null);
                quoted(advice, formals, owner);
                return true;
            }
        }
        return false;
    }

    private static void header(AdviceDeclaration advice, Node node) {
        Source source = node.source;
        if (advice.extraArgument != null) {
            return;
        }
        node.put("label", advice.kind == AdviceKind.Before ? "before" : "after");
        int rest = source.through(")", source.through("(", advice.sourceStart));
        if (advice.kind == AdviceKind.AfterReturning || advice.kind == AdviceKind.AfterThrowing) {
            int word = source.next(rest);
            int end = word + (advice.kind == AdviceKind.AfterReturning ? "returning" : "throwing").length();
            node.add("PATTERN", null, rest, source.code.charAt(source.next(end)) == '(' ? source.through(")", source.next(end) + 1) : end);
        }
    }

    /** Adds a pointcut that is written as code, between two offsets. */
    private static Node written(int from, int to, List<String> formals, Node owner) {
        Source source = owner.source;
        StringBuilder text = new StringBuilder(source.code.substring(from, to));
        // An `if` holds Java, which is no business of the parser of patterns.
        Matcher test = java.util.regex.Pattern.compile("\\bif\\s*\\(").matcher(source.code).region(from, to);
        while (test.find()) {
            int end = source.through(")", test.end()) - 1;
            text.replace(test.end() - from, end - from, " ".repeat(end - test.end()));
        }
        return Designators.add(text.toString(), from, formals, owner.add("POINTCUT", null, source.next(from), source.previous(to)));
    }

    /** Adds a pointcut that is the value of an annotation. One that is not written out there gets no parts. */
    private static Node quoted(Annotation annotation, List<String> formals, Node owner) {
        Expression value = Stream.of(annotation.memberValuePairs())
                .filter(pair -> List.of("pointcut", "value").contains(new String(pair.name)))
                .min(Comparator.comparing(pair -> new String(pair.name))).orElseThrow().value;
        int from = value.sourceStart;
        String code = owner.source.code.substring(from, value.sourceEnd + 1);
        Node node = owner.add("POINTCUT", null, from, from + code.length());
        StringBuilder text = new StringBuilder();
        for (int at = 0; at < code.length(); at++) {
            char letter = owner.source.text.charAt(from + at);
            text.append(code.charAt(at) == '_' && letter != '"' ? letter : ' ');
        }
        // Blanks stand where the quotes were, and must not have cut a name in two.
        UnaryOperator<String> words = it -> it.strip().replaceAll("\\s*([^\\w.*$\\s])\\s*", "$1").replaceAll("\\s+", " ");
        boolean plain = words.apply(text.toString()).equals(words.apply(value.constant.stringValue()));
        return plain ? Designators.add(text.toString(), from, formals, node) : node.put("opaque", true);
    }
}
