import static org.junit.Assert.assertEquals;

import org.junit.Test;

public class PatTest {
    @Test
    public void examples() {
        assertEquals(1, Pat.index("aabab", "ab"));
        assertEquals(-1, Pat.index("ab", "ba"));
    }
}
