import static org.junit.Assert.assertEquals;

import org.junit.Test;

public class WarshallTest {
    @Test
    public void examples() {
        assertEquals("[[true, true], [true, true]]", Warshall.closure(new int[] {2, 1}));
        assertEquals("[[false, true, true], [false, false, true], [false, false, false]]",
                Warshall.closure(new int[] {2, 4, 0}));
    }
}
