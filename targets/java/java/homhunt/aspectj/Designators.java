package homhunt.aspectj;

import java.util.ArrayList;
import java.util.List;
import org.aspectj.weaver.patterns.BasicTokenSource;
import org.aspectj.weaver.patterns.IToken;
import org.aspectj.weaver.patterns.ITokenSource;
import org.aspectj.weaver.patterns.PatternParser;

/** Lists the parts of a pointcut, with the weaver's own tokens and its parser of patterns. */
final class Designators {
    private static final List<String> SIGNED = List.of("call", "execution", "withincode", "get", "set");

    /** A part, which is listed only once it is known what it is a part of. */
    private record Part(String kind, String role, int start, int end, String label, boolean binds, List<Part> parts) {}

    private final ITokenSource tokens;
    private final PatternParser parser;
    private final List<String> formals;

    private Designators(String text, List<String> formals) {
        this.formals = formals;
        tokens = BasicTokenSource.makeTokenSource(text, null);
        parser = new PatternParser(tokens);
    }

    /** Adds to a pointcut's node the parts of its text, which starts at an offset of the file. */
    static Node add(String text, int offset, List<String> formals, Node pointcut) {
        if (!text.isBlank()) {
            list(new Designators(text, formals).junction("||"), offset, pointcut);
        }
        return pointcut;
    }

    private static void list(Part part, int offset, Node parent) {
        Node node = parent.add(part.kind, part.role, offset + part.start, offset + part.end).put("binds", part.binds);
        switch (part.kind) {
            case "JUNCTION" -> node.put("binary", part.label.equals("&&") ? "CONDITIONAL_AND" : "CONDITIONAL_OR");
            case "NEGATION" -> node.put("unary", "LOGICAL_COMPLEMENT");
            default -> node.put("label", part.label);
        }
        part.parts.forEach(inner -> list(inner, offset, node));
    }

    /** The part from a token up to the one that comes next. */
    private Part since(int first, String kind, String role, String label, List<Part> parts) {
        int count = tokens.getIndex() - first;
        IToken last = tokens.peek(-1);
        return new Part(kind, role, tokens.peek(-count).getStart(), last.getStart() + last.getString().length(), label,
                parts.stream().anyMatch(Part::binds), parts);
    }

    private Part junction(String operator) {
        int first = tokens.getIndex();
        Part left = operator.equals("||") ? junction("&&") : atom();
        while (parser.maybeEat(operator)) {
            left = since(first, "JUNCTION", null, operator, List.of(left, operator.equals("||") ? junction("&&") : atom()));
        }
        return left;
    }

    private Part atom() {
        int first = tokens.getIndex();
        if (parser.maybeEat("!")) {
            return since(first, "NEGATION", null, null, List.of(atom()));
        }
        if (parser.maybeEat("(")) {
            Part inner = junction("||");
            parser.eat(")");
            return since(first, "GROUP", null, null, List.of(inner));
        }
        String name = "";
        while (!parser.maybeEat("(")) {
            String word = tokens.next().getString();
            name = name.equals("@") ? name + word : word;
        }
        // A pointcut of another type may have any name.
        name = tokens.getIndex() - first > 2 && !name.startsWith("@") ? "." + name : name;
        List<Part> parts = SIGNED.contains(name) ? signature(name.equals("get") || name.equals("set"))
                : name.equals("cflow") || name.equals("cflowbelow") ? List.of(junction("||"))
                : name.equals("within") || name.equals("handler") ? List.of(pattern("Named", parser::parseTypePattern)) : List.of();
        boolean binds = false;
        for (int depth = 1; depth > 0; ) {
            String word = tokens.next().getString();
            depth += word.equals("(") ? 1 : word.equals(")") ? -1 : 0;
            binds |= formals.contains(word);
        }
        Part whole = since(first, "DESIGNATOR", null, name, parts);
        return new Part(whole.kind, null, whole.start, whole.end, name, binds || whole.binds, parts);
    }

    private Part pattern(String role, Runnable parse) {
        int first = tokens.getIndex();
        parse.run();
        return since(first, "PATTERN", role, null, List.of());
    }

    private List<Part> signature(boolean ofField) {
        parser.maybeParseAnnotationPattern();
        parser.parseModifiersPattern();
        int first = tokens.getIndex();
        List<Part> parts = new ArrayList<>(List.of(pattern("Returned", parser::parseTypePattern)));
        // A constructor has no type before its name.
        if (tokens.peek(-1).getString().equals("new") || parser.peek(".")) {
            tokens.setIndex(first);
            parts.clear();
        }
        parts.add(pattern("Named", () -> {
            parser.parseTypePattern();
            if (parser.maybeEat(".")) {
                parser.parseNamePattern();
            }
        }));
        if (!ofField) {
            parts.add(pattern("Parameters", () -> parser.parseArgumentsPattern(true)));
        }
        return parts;
    }
}
