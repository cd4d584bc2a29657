package gfc;

/** The engineer's joke: good, fast, cheap; pick any two. */
public final class GoodFastCheap {
    boolean good;
    boolean fast;
    boolean cheap;

    /** Whether two of the three hold, as one predicate. */
    public boolean isSatisfactory() {
        if ((good && fast) || (good && cheap) || (fast && cheap)) {
            return true;
        }
        return false;
    }

    /** The same, as three predicates. */
    public boolean isSatisfactoryRefactored() {
        if (good && fast) {
            return true;
        }
        if (good && cheap) {
            return true;
        }
        if (fast && cheap) {
            return true;
        }
        return false;
    }
}
