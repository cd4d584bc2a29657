/** Pattern matching. */
public final class Pat {
    private Pat() {}

    /** The first index at which the pattern occurs in the text, or -1. */
    public static int index(String text, String pattern) {
        int length = pattern.length();
        int found = -1;
        int start = 0;
        while (found < 0 && start + length <= text.length()) {
            int matched = 0;
            while (matched < length && text.charAt(start + matched) == pattern.charAt(matched)) {
                matched++;
            }
            if (matched == length) {
                found = start;
            }
            start = start + 1;
        }
        return found;
    }
}
