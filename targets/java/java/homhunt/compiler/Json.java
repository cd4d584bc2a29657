package homhunt.compiler;

import java.util.List;

/** A JSON object under construction. A null or false value is left out. */
public final class Json {
    private final StringBuilder text = new StringBuilder();

    /** Starts an empty object. */
    public Json() {}

    /** Adds a string, a number, a truth value, an object or a list of these. */
    public Json put(String key, Object value) {
        if (value != null && !Boolean.FALSE.equals(value)) {
            text.append(text.length() == 0 ? "\"" : ",\"").append(key).append("\":");
            append(value);
        }
        return this;
    }

    private void append(Object value) {
        if (value instanceof String string) {
            text.append('"');
            for (char c : string.toCharArray()) {
                if (c < ' ' || c == '"' || c == '\\') {
                    text.append(String.format("\\u%04x", (int) c));
                } else {
                    text.append(c);
                }
            }
            text.append('"');
        } else if (value instanceof List<?> list) {
            text.append('[');
            for (int i = 0; i < list.size(); i++) {
                text.append(i == 0 ? "" : ",");
                append(list.get(i));
            }
            text.append(']');
        } else {
            text.append(value);
        }
    }

    @Override
    public String toString() {
        return "{" + text + "}";
    }
}
