import static org.junit.Assert.assertEquals;

import org.junit.Test;

public class FindTest {
    @Test
    public void examples() {
        assertEquals(5, Find.find(new int[] {9, 1, 5, 7, 3}, 2)[2]);
        assertEquals(1, Find.find(new int[] {4, 4, 1}, 0)[0]);
    }
}
