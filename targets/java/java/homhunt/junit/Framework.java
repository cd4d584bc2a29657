package homhunt.junit;

import java.util.Arrays;
import java.util.List;

/** A generation of JUnit. Each is compiled only for projects that have it. */
interface Framework {
    /** The tests of one class. */
    List<TestCase> discover(Class<?> type);

    /** Runs one test alone, with the set-up and tear-down of its containers. */
    Result run(TestCase test, Class<?> type);

    /** The tags or categories in one of the system properties that carry Surefire's settings. */
    static List<String> groups(String property) {
        return Arrays.stream(System.getProperty(property, "").split(","))
                .map(String::strip)
                .filter(group -> !group.isEmpty())
                .toList();
    }
}
