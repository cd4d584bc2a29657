package elevator;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import org.junit.jupiter.api.Test;

class BuildingTest {
    private final Building building = new Building(6, 200);
    private final Elevator first = building.install(0);

    @Test
    void needsTwoFloors() {
        assertThrows(IllegalArgumentException.class, () -> new Building(1, 200));
    }

    @Test
    void hasNoBasement() {
        assertThrows(IllegalArgumentException.class, () -> building.call(new Passenger(-1, 2, 70)));
    }

    @Test
    void hasNoFloorAboveTheTop() {
        assertThrows(IllegalArgumentException.class, () -> building.call(new Passenger(0, 6, 70)));
    }

    @Test
    void installsOnlyOnItsFloors() {
        assertThrows(IllegalArgumentException.class, () -> building.install(7));
    }

    @Test
    void refusesATripToTheSameFloor() {
        assertThrows(IllegalArgumentException.class, () -> new Passenger(2, 2, 70));
    }

    @Test
    void refusesAWeightlessPassenger() {
        assertThrows(IllegalArgumentException.class, () -> new Passenger(1, 2, 0));
    }

    @Test
    void refusesAPassengerHeavierThanTheCapacity() {
        assertThrows(IllegalArgumentException.class, () -> building.call(new Passenger(0, 1, 201)));
    }

    @Test
    void staysPutWithNoCall() {
        building.run(3);
        assertEquals(0, first.floor());
        assertEquals(0, first.travelled());
        assertTrue(building.isQuiet());
    }

    @Test
    void opensForACallOnItsFloor() {
        building.call(new Passenger(0, 3, 70));
        assertFalse(building.isQuiet());
        building.run(1);
        assertTrue(first.isOpen());
        assertEquals(70, first.load());
    }

    @Test
    void closesBeforeItMoves() {
        building.call(new Passenger(0, 3, 70));
        building.run(2);
        assertFalse(first.isOpen());
        assertEquals(0, first.floor());
    }

    @Test
    void carriesAPassengerUp() {
        building.call(new Passenger(0, 3, 70));
        building.run(6);
        assertEquals(1, building.delivered());
        assertEquals(3, first.floor());
        assertEquals(0, first.load());
    }

    @Test
    void fetchesAPassengerAndGoesDown() {
        building.call(new Passenger(5, 0, 70));
        building.run(14);
        assertEquals(1, building.delivered());
        assertEquals(10, first.travelled());
        assertTrue(building.isQuiet());
    }

    @Test
    void picksUpOnTheWay() {
        building.call(new Passenger(0, 4, 70));
        building.call(new Passenger(2, 4, 80));
        building.run(9);
        assertEquals(2, building.delivered());
        assertEquals(4, first.travelled());
    }

    @Test
    void finishesItsDirectionBeforeTurning() {
        building.call(new Passenger(0, 5, 70));
        building.run(5);
        building.call(new Passenger(2, 1, 70));
        building.run(2);
        assertEquals(5, first.floor());
    }

    @Test
    void keepsGoingDownPastACallFromAbove() {
        building.call(new Passenger(3, 0, 70));
        building.run(6);
        building.call(new Passenger(4, 5, 70));
        building.run(2);
        assertEquals(0, first.floor());
    }

    @Test
    void fillsUpToItsCapacity() {
        building.call(new Passenger(0, 1, 120));
        building.call(new Passenger(0, 2, 80));
        building.run(1);
        assertEquals(200, first.load());
    }

    @Test
    void returnsForWhoeverDidNotFit() {
        building.call(new Passenger(0, 1, 150));
        building.call(new Passenger(0, 2, 100));
        building.run(14);
        assertEquals(2, building.delivered());
        assertEquals(4, first.travelled());
    }

    @Test
    void countsTheTimeSpentWaiting() {
        building.call(new Passenger(2, 3, 70));
        building.call(new Passenger(2, 0, 70));
        building.run(4);
        assertEquals(4, building.waited());
    }

    @Test
    void sendsTheNearerElevator() {
        Elevator second = building.install(5);
        building.call(new Passenger(4, 2, 70));
        building.run(6);
        assertEquals(0, first.travelled());
        assertEquals(2, second.floor());
    }

    @Test
    void sendsTheFirstOfTwoEquallyNear() {
        Elevator second = building.install(4);
        building.call(new Passenger(2, 3, 70));
        building.run(2);
        assertEquals(2, first.floor());
        assertEquals(4, second.floor());
    }

    @Test
    void prefersAnElevatorThatIsOnItsWay() {
        Elevator second = building.install(5);
        building.call(new Passenger(0, 4, 70));
        building.run(3);
        building.call(new Passenger(2, 3, 70));
        building.run(2);
        assertEquals(140, first.load());
        assertEquals(0, second.travelled());
    }

    @Test
    void passesOverAnElevatorGoingTheOtherWay() {
        Elevator second = building.install(5);
        building.call(new Passenger(0, 4, 70));
        building.run(3);
        building.call(new Passenger(2, 0, 70));
        building.run(3);
        assertEquals(2, second.floor());
    }
}
