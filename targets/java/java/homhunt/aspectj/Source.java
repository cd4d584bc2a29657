package homhunt.aspectj;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A file's text, for the spans that ajc's trees leave out or give loosely. */
final class Source {
    private static final Pattern COMMENT_OR_TEXT = Pattern.compile(
            "//[^\r\n]*+|/\\*(?s:.*?)\\*/|\"\"\"(?s:[^\\\\\"]++|\\\\.|\"(?!\"\"))*+\"\"\"|\"(?:[^\\\\\"]++|\\\\.)*+\"|'(?:[^\\\\']++|\\\\.)*+'");

    final String text;
    /** The same, with blanks for its comments and underscores for its strings and characters. */
    final String code;

    Source(String text) {
        this.text = text;
        Matcher found = COMMENT_OR_TEXT.matcher(text);
        code = found.replaceAll(match -> (match.group().startsWith("/") ? " " : "_").repeat(match.group().length()));
    }

    /** The start of the first token at or after an offset. */
    int next(int offset) {
        while (offset < code.length() && Character.isWhitespace(code.charAt(offset))) {
            offset++;
        }
        return offset;
    }

    /** The end of the last token before an offset. */
    int previous(int offset) {
        while (offset > 0 && Character.isWhitespace(code.charAt(offset - 1))) {
            offset--;
        }
        return offset;
    }

    /** The offset after the first of these characters that is at or after an offset, and not in brackets opened there. */
    int through(String characters, int offset) {
        while (characters.indexOf(code.charAt(offset)) < 0) {
            offset = "([{".indexOf(code.charAt(offset)) < 0 ? offset + 1 : through(")]}", offset + 1);
        }
        return offset + 1;
    }

    /** The offset of the bracket that is open at an offset. */
    int opening(int offset) {
        while ("([{".indexOf(code.charAt(--offset)) < 0) {
            offset = ")]}".indexOf(code.charAt(offset)) < 0 ? offset : opening(offset);
        }
        return offset;
    }
}
