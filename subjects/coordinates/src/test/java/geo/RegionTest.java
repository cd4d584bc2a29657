package geo;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;

import org.junit.Test;

public class RegionTest {
    private final Region inland = new Region(new Coordinate(40, 5), new Coordinate(50, 15));
    private final Region pacific = new Region(new Coordinate(-20, 170), new Coordinate(10, -160));

    @Test
    public void rejectsCornersTheWrongWayUp() {
        assertThrows(IllegalArgumentException.class, () -> new Region(new Coordinate(5, 0), new Coordinate(4, 1)));
    }

    @Test
    public void containsItsCorners() {
        assertTrue(inland.contains(inland.southWest()));
        assertTrue(inland.contains(inland.northEast()));
    }

    @Test
    public void excludesPlacesNorthAndSouth() {
        assertFalse(inland.contains(new Coordinate(51, 10)));
        assertFalse(inland.contains(new Coordinate(39, 10)));
    }

    @Test
    public void excludesPlacesEastAndWest() {
        assertFalse(inland.contains(new Coordinate(45, 16)));
        assertFalse(inland.contains(new Coordinate(45, 4)));
    }

    @Test
    public void spansTheDateLine() {
        assertEquals(30, pacific.width(), 1e-9);
        assertTrue(pacific.contains(new Coordinate(0, -175)));
    }

    @Test
    public void hasItsCentreBeyondTheDateLine() {
        assertEquals(new Coordinate(-5, -175), pacific.centre());
    }
}
