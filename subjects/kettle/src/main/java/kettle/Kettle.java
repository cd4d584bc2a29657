package kettle;

/** An electric kettle. It knows nothing of safety or of its running cost: aspects add those. */
public class Kettle {
    public static final int CAPACITY = 1500;
    public static final int TAP = 15;
    public static final int BOILING = 100;

    private int water;
    private int temperature = TAP;
    private boolean heating;

    /** Adds millilitres from the tap, which cools what is there. */
    public void addWater(int amount) {
        if (amount > 0) {
            temperature = (water * temperature + amount * TAP) / (water + amount);
            water += amount;
        }
    }

    /** Pours at most so many millilitres, and says how many. */
    public int pourWater(int amount) {
        int poured = Math.max(0, Math.min(amount, water));
        water -= poured;
        return poured;
    }

    public void switchOn() {
        heating = true;
    }

    public void switchOff() {
        heating = false;
    }

    /** Lets ten seconds pass. */
    public void tick() {
        if (heating) {
            heat(6000 / water);
        } else if (temperature > TAP) {
            temperature--;
        }
    }

    private void heat(int degrees) {
        temperature = Math.min(BOILING, temperature + degrees);
    }

    /** Heats until it switches itself off, and says how many ticks that took. */
    public int boil() {
        switchOn();
        int ticks = 0;
        while (heating) {
            tick();
            ticks++;
        }
        return ticks;
    }

    public int getWater() {
        return water;
    }

    public int getTemperature() {
        return temperature;
    }

    public boolean isHeating() {
        return heating;
    }
}
