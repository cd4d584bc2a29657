import static org.junit.Assert.assertEquals;

import org.junit.Test;

public class TritypTest {
    @Test
    public void examples() {
        assertEquals(Trityp.SCALENE, Trityp.kind(3, 4, 5));
        assertEquals(Trityp.ISOSCELES, Trityp.kind(3, 4, 3));
        assertEquals(Trityp.EQUILATERAL, Trityp.kind(2, 2, 2));
        assertEquals(Trityp.NONE, Trityp.kind(1, 1, 2));
    }
}
