package homhunt.compiler;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.EnhancedForLoopTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.InstanceOfTree;
import com.sun.source.tree.LiteralTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.NewArrayTree;
import com.sun.source.tree.NewClassTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.TypeCastTree;
import com.sun.source.util.TreePath;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.NestingKind;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;

/** What a proof must know of one tree. The fields are those of {@code Meaning} in syntax/meaning.rs. */
final class Meaning {
    private final Facts facts;
    private final TreePath path;
    private final Json json = new Json();

    private Meaning(Facts facts, TreePath path) {
        this.facts = facts;
        this.path = path;
    }

    /** Null if there is nothing to say. */
    static Json of(Facts facts, TreePath path) {
        Meaning meaning = new Meaning(facts, path);
        meaning.describe(path.getLeaf());
        return meaning.json.toString().equals("{}") ? null : meaning.json;
    }

    private void describe(Tree tree) {
        if (tree instanceof MethodInvocationTree call) {
            if (element(call.getMethodSelect()) instanceof ExecutableElement callee) {
                call(callee, call.getArguments());
                receiver(callee, call.getMethodSelect());
                json.put("getter", getter(callee));
            }
        } else if (tree instanceof NewClassTree creation) {
            if (facts.trees.getElement(path) instanceof ExecutableElement constructor) {
                call(constructor, creation.getArguments());
            }
        } else if (tree instanceof MethodTree || tree.getKind() == Tree.Kind.MEMBER_REFERENCE) {
            if (facts.trees.getElement(path) instanceof ExecutableElement method) {
                declaration(method);
            }
        } else if (tree instanceof IdentifierTree || tree instanceof MemberSelectTree) {
            if (facts.trees.getElement(path) instanceof VariableElement variable) {
                name(variable, tree);
            }
        } else if (tree instanceof LiteralTree literal) {
            letters(literal.getValue());
        } else if (tree instanceof TypeCastTree cast) {
            TypeMirror target = type(cast.getType());
            json.put("symbol", target.getKind() == TypeKind.INTERSECTION ? target.toString() : erased(target));
        } else if (tree instanceof InstanceOfTree test && test.getType() != null) {
            boolean plain = test.getPattern() == null || test.getPattern().getKind() == Tree.Kind.BINDING_PATTERN;
            TypeMirror target = test.getPattern() == null ? type(test.getType()) : type(test.getPattern());
            json.put("symbol", plain && target != null && !target.getKind().isPrimitive() ? erased(target) : null);
        } else if (tree instanceof NewArrayTree array && facts.trees.getTypeMirror(path) != null) {
            json.put("symbol", erased(facts.trees.getTypeMirror(path)));
            json.put("spread", array.getInitializers() != null);
        } else if (tree instanceof EnhancedForLoopTree loop && type(loop.getExpression()) != null) {
            TypeMirror source = facts.types.erasure(type(loop.getExpression()));
            json.put("element", source instanceof ArrayType array ? kind(array.getComponentType()) : null);
        }
    }

    private Element element(Tree child) {
        return facts.trees.getElement(new TreePath(path, child));
    }

    private TypeMirror type(Tree child) {
        return facts.trees.getTypeMirror(new TreePath(path, child));
    }

    private String kind(TypeMirror type) {
        return String.valueOf(facts.name(type));
    }

    /** A name that no other type has at run time. */
    private String erased(TypeMirror type) {
        TypeMirror raw = facts.types.erasure(type);
        return raw instanceof ArrayType array ? erased(array.getComponentType()) + "[]"
                : raw instanceof DeclaredType declared ? binary(declared.asElement()) : raw.getKind().name();
    }

    private String binary(Element type) {
        return facts.elements.getBinaryName((TypeElement) type).toString();
    }

    private void signature(ExecutableElement method) {
        String parameters = method.getParameters().stream()
                .map(parameter -> erased(parameter.asType())).collect(Collectors.joining(","));
        json.put("symbol", binary(method.getEnclosingElement()) + "#" + method.getSimpleName() + "(" + parameters + ")");
        json.put("is_static", method.getModifiers().contains(Modifier.STATIC));
        json.put("is_private", method.getModifiers().contains(Modifier.PRIVATE));
    }

    private void declaration(ExecutableElement method) {
        signature(method);
        json.put("in_record", method.getEnclosingElement().getKind() == ElementKind.RECORD);
        boolean local = false;
        for (Element outer = method; outer != null; outer = outer.getEnclosingElement()) {
            local |= outer instanceof TypeElement type
                    && (type.getNestingKind() == NestingKind.LOCAL || type.getNestingKind() == NestingKind.ANONYMOUS);
        }
        json.put("standalone", !local && !method.getModifiers().contains(Modifier.SYNCHRONIZED));
    }

    private void call(ExecutableElement callee, List<? extends ExpressionTree> arguments) {
        signature(callee);
        List<TypeMirror> takes = new ArrayList<>();
        callee.getParameters().forEach(parameter -> takes.add(parameter.asType()));
        int last = takes.size() - 1;
        if (callee.isVarArgs() && (arguments.size() != takes.size() || !facts.types.isAssignable(
                facts.types.erasure(type(arguments.get(last))), facts.types.erasure(takes.get(last))))) {
            TypeMirror each = ((ArrayType) takes.remove(last)).getComponentType();
            while (takes.size() < arguments.size()) {
                takes.add(each);
            }
            json.put("spread", true);
        }
        json.put("takes", takes.stream().map(this::kind).toList());
        json.put("exact", callee.getEnclosingElement().getModifiers().contains(Modifier.FINAL)
                || callee.getModifiers().stream().anyMatch(List.of(Modifier.STATIC, Modifier.PRIVATE, Modifier.FINAL)::contains));
    }

    /** The field that a method returns, if it is an accessor that the compiler wrote for a record. */
    private Integer getter(ExecutableElement callee) {
        TypeElement owner = (TypeElement) callee.getEnclosingElement();
        ClassTree source = owner.getKind() == ElementKind.RECORD ? facts.trees.getTree(owner) : null;
        if (source == null || !callee.getParameters().isEmpty() || source.getMembers().stream().anyMatch(member ->
                member instanceof MethodTree method && method.getName().equals(callee.getSimpleName()))) {
            return null;
        }
        return ElementFilter.fieldsIn(owner.getEnclosedElements()).stream()
                .filter(field -> field.getSimpleName().equals(callee.getSimpleName()))
                .filter(field -> !field.getModifiers().contains(Modifier.STATIC))
                .findFirst().map(facts::number).orElse(null);
    }

    private void name(VariableElement variable, Tree tree) {
        letters(variable.getConstantValue());
        TypeMirror before = tree instanceof MemberSelectTree select ? type(select.getExpression()) : null;
        if (variable.getSimpleName().contentEquals("class")) {
            json.put("symbol", before == null ? null : "class " + erased(before));
        } else if (variable.getSimpleName().contentEquals("this")) {
            json.put("instance", instance(tree));
        } else if (before != null && facts.types.erasure(before).getKind() == TypeKind.ARRAY) {
            json.put("array_length", true);
        } else if (variable.getKind().isField()) {
            receiver(variable, tree);
        }
    }

    private void letters(Object constant) {
        json.put("letters", constant instanceof String text ? text.chars().boxed().toList() : null);
    }

    /** Says whose member it is, where no expression of its own does. */
    private void receiver(Element member, Tree name) {
        if (member.getModifiers().contains(Modifier.STATIC)) {
            return;
        }
        if (member.getKind() == ElementKind.CONSTRUCTOR) {
            json.put("instance", "");
        } else if (name instanceof MemberSelectTree select) {
            json.put("instance", instance(select.getExpression()));
            json.put("by_super", word(select.getExpression()).equals("super"));
        } else {
            // JLS 6.5.6.1 and 15.12.1: the innermost class of which it is a member.
            json.put("instance", enclosing().stream().filter(type -> has(type, member))
                    .findFirst().map(this::relative).orElse(null));
        }
    }

    private boolean has(TypeElement type, Element member) {
        return type.equals(member.getEnclosingElement())
                || (!member.getModifiers().contains(Modifier.PRIVATE) && facts.members(type).contains(member));
    }

    private static String word(Tree tree) {
        return tree instanceof IdentifierTree name ? name.getName().toString()
                : tree instanceof MemberSelectTree select ? select.getIdentifier().toString() : "";
    }

    /** Which object {@code this} or {@code super} is, with or without a class before it. */
    private String instance(Tree tree) {
        if (!word(tree).equals("this") && !word(tree).equals("super")) {
            return null;
        }
        if (!(tree instanceof MemberSelectTree select)) {
            return "";
        }
        Element named = element(select.getExpression());
        return enclosing().contains(named) ? relative((TypeElement) named) : null;
    }

    private String relative(TypeElement type) {
        TypeElement own = enclosing().get(0);
        return type.equals(own) ? "" : binary(type) + " around " + binary(own);
    }

    /** The classes around the tree, innermost first. */
    private List<TypeElement> enclosing() {
        List<TypeElement> types = new ArrayList<>();
        for (TreePath outer = path; outer != null; outer = outer.getParentPath()) {
            if (outer.getLeaf() instanceof ClassTree && facts.trees.getElement(outer) instanceof TypeElement type) {
                types.add(type);
            }
        }
        return types;
    }
}
