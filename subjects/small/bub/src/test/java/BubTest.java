import static org.junit.Assert.assertArrayEquals;

import org.junit.Test;

public class BubTest {
    @Test
    public void examples() {
        assertArrayEquals(new int[] {}, Bub.sort(new int[] {}));
        assertArrayEquals(new int[] {-1, 2, 2, 7}, Bub.sort(new int[] {7, 2, -1, 2}));
    }
}
