package cruise;

/** The driver's controls, and the modes that they switch between. */
public final class CruiseControl {
    /** What the controller is doing. */
    public enum Mode { OFF, READY, CRUISING, STANDBY }

    private static final int SLOWEST = 30;
    private static final int FASTEST = 110;
    private static final int STEP = 5;

    private final Car car = new Car();
    private final Regulator regulator = new Regulator();
    private Mode mode = Mode.OFF;

    public void engineOn() {
        if (mode == Mode.OFF) {
            car.start();
            regulator.hold(0);
            mode = Mode.READY;
        }
    }

    public void engineOff() {
        car.stop();
        mode = Mode.OFF;
    }

    public void accelerator() {
        cancel();
        car.accelerate();
    }

    public void brake() {
        cancel();
        car.brake();
    }

    /** Holds the present speed, if it is one at which cruising is allowed. */
    public void set() {
        if (mode != Mode.OFF && allows(car.speed())) {
            regulator.hold(Math.round(car.speed()));
            mode = Mode.CRUISING;
        }
    }

    public void cancel() {
        if (mode == Mode.CRUISING) {
            mode = Mode.STANDBY;
        }
    }

    public void resume() {
        if (mode == Mode.STANDBY && car.speed() >= SLOWEST) {
            mode = Mode.CRUISING;
        }
    }

    /** Moves the held speed up or down by a number of steps. */
    public void nudge(int steps) {
        double wanted = regulator.target() + steps * STEP;
        if (mode == Mode.CRUISING && allows(wanted)) {
            regulator.hold(wanted);
        }
    }

    private static boolean allows(double speed) {
        return speed >= SLOWEST && speed <= FASTEST;
    }

    public void drive(int ticks) {
        for (int tick = 0; tick < ticks; tick++) {
            if (mode == Mode.CRUISING) {
                regulator.adjust(car);
            }
            car.tick();
        }
    }

    public Mode mode() {
        return mode;
    }

    public double heldSpeed() {
        return regulator.target();
    }

    public Car car() {
        return car;
    }
}
