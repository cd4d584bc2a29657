package geo;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertThrows;

import org.junit.Test;

public class CoordinateTest {
    private final Coordinate paris = new Coordinate(48.8567, 2.3522);
    private final Coordinate london = new Coordinate(51.5074, -0.1278);

    @Test
    public void rejectsOneAngle() {
        assertThrows(IllegalArgumentException.class, () -> Coordinate.parse("10 N"));
    }

    @Test
    public void rejectsAHemisphereAlone() {
        assertThrows(IllegalArgumentException.class, () -> Coordinate.parse("N, 5 E"));
    }

    @Test
    public void rejectsFourNumbers() {
        assertThrows(IllegalArgumentException.class, () -> Coordinate.parse("1 2 3 4 N, 5 E"));
    }

    @Test
    public void rejectsSixtyMinutes() {
        assertThrows(IllegalArgumentException.class, () -> Coordinate.parse("10 60 N, 5 E"));
    }

    @Test
    public void rejectsANegativeNumber() {
        assertThrows(IllegalArgumentException.class, () -> Coordinate.parse("-10 N, 5 E"));
    }

    @Test
    public void rejectsTheWrongHemisphere() {
        assertThrows(IllegalArgumentException.class, () -> Coordinate.parse("10 E, 5 E"));
    }

    @Test
    public void rejectsAWordForAHemisphere() {
        assertThrows(IllegalArgumentException.class, () -> Coordinate.parse("10 North, 5 E"));
    }

    @Test
    public void endsAtThePoles() {
        assertEquals(90, new Coordinate(90, 0).latitude(), 0);
        assertThrows(IllegalArgumentException.class, () -> new Coordinate(90.5, 0));
        assertThrows(IllegalArgumentException.class, () -> new Coordinate(-91, 0));
    }

    @Test
    public void wrapsEastwards() {
        assertEquals(-170, new Coordinate(0, 190).longitude(), 1e-9);
    }

    @Test
    public void wrapsWestwards() {
        assertEquals(160, new Coordinate(0, -560).longitude(), 1e-9);
    }

    @Test
    public void writesDegreesMinutesAndSeconds() {
        assertEquals("48 51 24 N, 2 21 8 E", paris.toString());
    }

    @Test
    public void writesTheOtherHemispheres() {
        assertEquals("34 36 0 S, 58 22 48 W", new Coordinate(-34.6, -58.38).toString());
    }

    @Test
    public void writesNoNegativeZero() {
        assertEquals("0 0 0 N, 0 0 0 E", new Coordinate(-0.00001, 0).toString());
    }

    @Test
    public void readsAllThreeParts() {
        Coordinate place = Coordinate.parse("12 30 36 S, 100 0 59 E");
        assertEquals(-12.51, place.latitude(), 1e-6);
        assertEquals(100.01639, place.longitude(), 1e-5);
    }

    @Test
    public void readsWholeDegrees() {
        assertEquals(new Coordinate(60, -75), Coordinate.parse("60 N, 75 W"));
    }

    @Test
    public void measuresAQuarterOfTheEquator() {
        assertEquals(10007.5, new Coordinate(0, 0).distanceTo(new Coordinate(0, 90)), 0.1);
    }

    @Test
    public void measuresFromParisToLondon() {
        assertEquals(343.5, paris.distanceTo(london), 0.5);
    }

    @Test
    public void setsOutFromParisToLondon() {
        assertEquals(330, paris.bearingTo(london), 0.5);
    }

    @Test
    public void setsOutDueEast() {
        assertEquals(90, new Coordinate(0, 10).bearingTo(new Coordinate(0, 20)), 1e-6);
    }

    @Test
    public void namesTheHeading() {
        assertEquals("SE", london.headingTo(paris));
    }

    @Test
    public void roundsAHeadingUpToNorth() {
        assertEquals("N", new Coordinate(0, 0).headingTo(new Coordinate(10, -1)));
    }

    @Test
    public void findsTheAntipode() {
        assertEquals(new Coordinate(-40, -150), new Coordinate(40, 30).antipode());
    }
}
