package homhunt.junit;

/**
 * One test. It holds no class, so it is good for any class loader and any JVM.
 *
 * @param name the stable name: {@code pkg.Class#method}, and {@code [n]} for each level of invocation
 * @param platform whether the JUnit Platform runs it, and not JUnit 4
 * @param className the class in which it was discovered
 * @param key what its framework finds it by
 */
public record TestCase(String name, boolean platform, String className, String key) {
    /** Keeps the fields fit for {@link #toLine}. */
    public TestCase {
        name = name.replaceAll("\\p{Cntrl}", " ");
    }

    /** The test as one line of tab-separated fields, the name first. */
    public String toLine() {
        return String.join("\t", name, String.valueOf(platform), className, key);
    }

    /** Reads what {@link #toLine} wrote. */
    public static TestCase fromLine(String line) {
        String[] fields = line.split("\t", 4);
        return new TestCase(fields[0], Boolean.parseBoolean(fields[1]), fields[2], fields[3]);
    }
}
