import static org.junit.Assert.assertArrayEquals;

import org.junit.Test;

public class InsertTest {
    @Test
    public void examples() {
        assertArrayEquals(new int[] {3}, Insert.sort(new int[] {3}));
        assertArrayEquals(new int[] {-1, 2, 2, 7}, Insert.sort(new int[] {7, 2, -1, 2}));
    }
}
