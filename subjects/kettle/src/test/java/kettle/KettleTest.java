package kettle;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;

import org.junit.Test;

public class KettleTest {
    private static Kettle filled(int amount) {
        Kettle kettle = new Kettle();
        kettle.addWater(amount);
        return kettle;
    }

    @Test
    public void whatDoesNotFitIsSpilt() {
        Kettle kettle = filled(1000);
        kettle.addWater(700);
        assertEquals(1500, kettle.getWater());
        assertEquals(200, kettle.getSpilt());
        assertEquals(1500, kettle.getDrawn());
    }

    @Test
    public void itDoesNotStartNearlyEmpty() {
        Kettle kettle = filled(199);
        assertThrows(IllegalStateException.class, kettle::switchOn);
        assertFalse(kettle.isHeating());
        assertEquals(0, kettle.getManualStarts());
    }

    @Test
    public void itSwitchesOffAtTheBoil() {
        Kettle kettle = filled(500);
        assertEquals(8, kettle.boil());
        assertEquals(100, kettle.getTemperature());
        assertEquals(210, kettle.getEnergy());
        assertEquals(0, kettle.getManualStarts());
    }

    @Test
    public void pouringItDrySwitchesItOff() {
        Kettle kettle = filled(600);
        kettle.switchOn();
        assertEquals(400, kettle.pourWater(400));
        assertTrue(kettle.isHeating());
        assertEquals(200, kettle.pourWater(900));
        assertFalse(kettle.isHeating());
        assertEquals(1, kettle.getManualStarts());
        assertEquals(600, kettle.getDrawn());
    }

    @Test
    public void coldWaterCoolsIt() {
        Kettle kettle = filled(400);
        kettle.boil();
        kettle.addWater(100);
        assertEquals(83, kettle.getTemperature());
        kettle.tick();
        assertEquals(82, kettle.getTemperature());
    }

    @Test
    public void itGetsNoColderThanTheTap() {
        Kettle kettle = filled(300);
        kettle.tick();
        assertEquals(15, kettle.getTemperature());
        assertEquals(0, kettle.getEnergy());
    }

    @Test
    public void negativeAmountsDoNothing() {
        Kettle kettle = filled(-5);
        assertEquals(0, kettle.pourWater(-5));
        assertEquals(0, kettle.getWater());
    }
}
