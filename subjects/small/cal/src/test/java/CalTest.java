import static org.junit.Assert.assertEquals;

import org.junit.Test;

public class CalTest {
    @Test
    public void examples() {
        assertEquals(5, Cal.daysBetween(4, 12, 4, 17, 2023));
        assertEquals(365, Cal.daysBetween(1, 1, 12, 31, 2000));
        assertEquals(1, Cal.daysBetween(2, 28, 3, 1, 1900));
    }
}
