import static org.junit.Assert.assertEquals;

import org.junit.Test;

public class MidTest {
    @Test
    public void examples() {
        assertEquals(2, Mid.mid(1, 2, 3));
        assertEquals(2, Mid.mid(2, 3, 1));
        assertEquals(4, Mid.mid(4, 1, 4));
    }
}
