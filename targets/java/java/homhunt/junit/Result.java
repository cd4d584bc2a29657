package homhunt.junit;

/**
 * How one test ended.
 *
 * @param ran false if it was disabled, failed an assumption or no longer exists, none of which kills
 * @param failure what it or a container around it threw, or null
 */
public record Result(boolean ran, Throwable failure) {
    static final Result PASSED = new Result(true, null);
    static final Result SKIPPED = new Result(false, null);

    static Result failed(Throwable failure) {
        return new Result(true, failure);
    }

    /** Combines two reports on one test: the first failure stands, whatever follows. */
    Result then(Result later) {
        return failure != null ? this : later;
    }
}
