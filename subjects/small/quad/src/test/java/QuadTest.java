import static org.junit.Assert.assertArrayEquals;

import org.junit.Test;

public class QuadTest {
    @Test
    public void examples() {
        assertArrayEquals(new double[] {3, 2}, Quad.roots(1, -5, 6), 0);
        assertArrayEquals(new double[] {}, Quad.roots(1, 0, 1), 0);
    }
}
