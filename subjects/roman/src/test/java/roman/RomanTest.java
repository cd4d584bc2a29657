package roman;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertNotEquals;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;

import org.junit.Test;

public class RomanTest {
    @Test
    public void writes1() {
        assertEquals("I", new Roman(1).toString());
    }

    @Test
    public void writes4() {
        assertEquals("IV", new Roman(4).toString());
    }

    @Test
    public void writes8() {
        assertEquals("VIII", new Roman(8).toString());
    }

    @Test
    public void writes49() {
        assertEquals("XLIX", new Roman(49).toString());
    }

    @Test
    public void writes500() {
        assertEquals("D", new Roman(500).toString());
    }

    @Test
    public void writes1994() {
        assertEquals("MCMXCIV", new Roman(1994).toString());
    }

    @Test
    public void writes3999() {
        assertEquals("MMMCMXCIX", new Roman(3999).toString());
    }

    @Test
    public void reads3() {
        assertEquals(3, Roman.parse("III").value());
    }

    @Test
    public void reads9() {
        assertEquals(9, Roman.parse("IX").value());
    }

    @Test
    public void reads14() {
        assertEquals(14, Roman.parse("xiv").value());
    }

    @Test
    public void reads60() {
        assertEquals(60, Roman.parse("LX").value());
    }

    @Test
    public void reads444() {
        assertEquals(444, Roman.parse("CDXLIV").value());
    }

    @Test
    public void reads2026() {
        assertEquals(2026, Roman.parse("MMXXVI").value());
    }

    @Test
    public void rejectsNull() {
        assertThrows(NumberFormatException.class, () -> Roman.parse(null));
    }

    @Test
    public void rejectsAnEmptyText() {
        assertThrows(NumberFormatException.class, () -> Roman.parse(""));
    }

    @Test
    public void rejectsAnUnknownLetter() {
        assertThrows(NumberFormatException.class, () -> Roman.parse("XAI"));
    }

    @Test
    public void rejectsFourInARow() {
        assertThrows(NumberFormatException.class, () -> Roman.parse("IIII"));
    }

    @Test
    public void rejectsADistantPair() {
        assertThrows(NumberFormatException.class, () -> Roman.parse("IC"));
    }

    @Test
    public void rejectsFourThousand() {
        assertThrows(NumberFormatException.class, () -> Roman.parse("MMMM"));
    }

    @Test
    public void hasNoZero() {
        assertThrows(IllegalArgumentException.class, () -> new Roman(0));
    }

    @Test
    public void endsAt3999() {
        assertThrows(IllegalArgumentException.class, () -> new Roman(4000));
    }

    @Test
    public void writesAClockFace() {
        assertEquals("XVIIII", new Roman(19).toAdditiveString());
    }

    @Test
    public void adds() {
        assertEquals(new Roman(12), new Roman(7).plus(new Roman(5)));
    }

    @Test
    public void subtracts() {
        assertEquals("VII", new Roman(12).minus(new Roman(5)).toString());
    }

    @Test
    public void multiplies() {
        assertEquals(42, new Roman(6).times(new Roman(7)).value());
    }

    @Test
    public void ordersByValue() {
        assertTrue(new Roman(9).compareTo(new Roman(10)) < 0);
        assertTrue(new Roman(50).compareTo(new Roman(10)) > 0);
    }

    @Test
    public void differsFromOtherNumeralsAndFromText() {
        assertNotEquals(new Roman(2), new Roman(3));
        assertNotEquals(new Roman(2), "II");
    }

    @Test
    public void hashesEqualNumeralsAlike() {
        assertEquals(new Roman(20).hashCode(), Roman.parse("XX").hashCode());
    }
}
