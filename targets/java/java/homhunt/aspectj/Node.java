package homhunt.aspectj;

import homhunt.compiler.Json;
import java.util.ArrayList;
import java.util.List;
import org.aspectj.org.eclipse.jdt.internal.compiler.lookup.TypeBinding;

/** One node of a file's list, which has parents first. The fields are those of {@code Node} in syntax/node.rs. */
final class Node {
    /** A node that can throw an exception. */
    record Thrown(int by, TypeBinding type) {}

    final Facts facts;
    final Source source;
    final List<Json> list;
    /** What the nodes of the file so far can throw, less what is caught. */
    final List<Thrown> thrown;
    final Json json = new Json();
    final int number;
    final int start;

    private Node(Facts facts, Source source, List<Json> list, List<Thrown> thrown, int start) {
        this.facts = facts;
        this.source = source;
        this.list = list;
        this.thrown = thrown;
        this.start = start;
        number = list.size();
        list.add(json);
    }

    static Node file(Facts facts, Source source) {
        return new Node(facts, source, new ArrayList<>(), new ArrayList<>(), 0).put("kind", "FILE");
    }

    /** Adds a child whose end is known only after its own children, and is given to {@link #end}. */
    Node open(String kind, String role, int from) {
        return new Node(facts, source, list, thrown, from)
                .put("kind", kind).put("role", role).put("parent", number).put("start", from);
    }

    int end(int offset) {
        put("end", offset);
        return offset;
    }

    Node add(String kind, String role, int from, int to) {
        return open(kind, role, from).put("end", to);
    }

    Node put(String key, Object value) {
        json.put(key, value);
        return this;
    }

    Node typed(TypeBinding type) {
        return put("type", Facts.name(type));
    }

    void throwing(TypeBinding... types) {
        for (TypeBinding type : types) {
            thrown.add(new Thrown(number, type));
        }
    }
}
