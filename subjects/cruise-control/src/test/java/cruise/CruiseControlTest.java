package cruise;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertTrue;

import org.junit.Test;

public class CruiseControlTest {
    private final CruiseControl control = new CruiseControl();
    private final Car car = control.car();

    private void speedUp(int ticks) {
        control.engineOn();
        for (int press = 0; press < 4; press++) {
            control.accelerator();
        }
        control.drive(ticks);
    }

    private void cruise() {
        speedUp(30);
        control.set();
    }

    @Test
    public void startsSwitchedOff() {
        assertEquals(CruiseControl.Mode.OFF, control.mode());
        assertFalse(car.isRunning());
    }

    @Test
    public void isReadyOnceTheEngineRuns() {
        control.engineOn();
        assertEquals(CruiseControl.Mode.READY, control.mode());
        assertEquals(0, control.heldSpeed(), 0);
        assertTrue(car.isRunning());
    }

    @Test
    public void ignoresTheAcceleratorWithTheEngineOff() {
        control.accelerator();
        control.drive(5);
        assertEquals(0, car.speed(), 0);
    }

    @Test
    public void gainsSpeedInOneTick() {
        control.engineOn();
        control.accelerator();
        control.drive(1);
        assertEquals(0.5, car.speed(), 1e-9);
    }

    @Test
    public void opensTheThrottleNoFurtherThanFull() {
        speedUp(0);
        control.accelerator();
        assertEquals(10, car.throttle(), 0);
    }

    @Test
    public void measuresDistance() {
        speedUp(30);
        assertEquals(44, car.distance(), 1);
    }

    @Test
    public void brakesToAStandstill() {
        speedUp(10);
        control.brake();
        control.brake();
        control.drive(25);
        assertEquals(0, car.speed(), 0);
    }

    @Test
    public void brakesNoHarderThanFull() {
        speedUp(30);
        for (int press = 0; press < 8; press++) {
            control.brake();
        }
        control.drive(1);
        assertEquals(44.7, car.speed(), 0.1);
    }

    @Test
    public void releasesTheBrakeToAccelerate() {
        control.engineOn();
        control.brake();
        control.accelerator();
        control.drive(2);
        assertTrue(car.speed() > 0.9);
    }

    @Test
    public void refusesToCruiseSlowly() {
        speedUp(10);
        control.set();
        assertEquals(CruiseControl.Mode.READY, control.mode());
    }

    @Test
    public void holdsTheSpeedThatWasSet() {
        cruise();
        control.drive(20);
        assertEquals(48, control.heldSpeed(), 0);
        assertEquals(48, car.speed(), 0.2);
    }

    @Test
    public void standsByAfterBraking() {
        cruise();
        control.brake();
        assertEquals(CruiseControl.Mode.STANDBY, control.mode());
        assertEquals(0, car.throttle(), 0);
    }

    @Test
    public void standsByAfterAccelerating() {
        cruise();
        control.accelerator();
        assertEquals(CruiseControl.Mode.STANDBY, control.mode());
    }

    @Test
    public void regainsTheSpeedOnResuming() {
        cruise();
        control.brake();
        control.drive(5);
        control.resume();
        control.drive(30);
        assertEquals(48, car.speed(), 1);
    }

    @Test
    public void doesNotResumeBelowTheSlowestSpeed() {
        cruise();
        control.brake();
        control.drive(20);
        control.resume();
        assertEquals(CruiseControl.Mode.STANDBY, control.mode());
    }

    @Test
    public void doesNotResumeWhatWasNeverSet() {
        speedUp(30);
        control.cancel();
        control.resume();
        assertEquals(CruiseControl.Mode.READY, control.mode());
    }

    @Test
    public void nudgesUp() {
        cruise();
        control.nudge(2);
        control.drive(1);
        assertEquals(58, control.heldSpeed(), 0);
        assertEquals(10, car.throttle(), 0);
    }

    @Test
    public void closesTheThrottleWhenNudgedDown() {
        cruise();
        control.nudge(-3);
        control.drive(1);
        assertEquals(0, car.throttle(), 0);
    }

    @Test
    public void ignoresANudgeOutOfRange() {
        cruise();
        control.nudge(13);
        control.nudge(-4);
        assertEquals(48, control.heldSpeed(), 0);
    }

    @Test
    public void keepsCruisingIfTheEngineIsStartedAgain() {
        cruise();
        control.engineOn();
        assertEquals(CruiseControl.Mode.CRUISING, control.mode());
    }

    @Test
    public void coastsWithTheEngineOff() {
        cruise();
        control.engineOff();
        control.set();
        control.drive(5);
        assertEquals(CruiseControl.Mode.OFF, control.mode());
        assertFalse(car.isRunning());
        assertEquals(43.7, car.speed(), 0.1);
    }

    @Test
    public void forgetsTheSpeedAfterARestart() {
        cruise();
        control.engineOff();
        control.engineOn();
        assertEquals(0, control.heldSpeed(), 0);
    }
}
