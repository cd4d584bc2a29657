import static org.junit.Assert.assertEquals;

import org.junit.Test;

public class EuclidTest {
    @Test
    public void examples() {
        assertEquals(6, Euclid.gcd(48, 18));
        assertEquals(5, Euclid.gcd(0, -5));
    }
}
