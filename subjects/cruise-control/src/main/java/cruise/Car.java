package cruise;

/** A car on a level road, simulated in ticks of a fifth of a second. */
public final class Car {
    private static final double TOP_SPEED = 120;
    private static final double FULL_THROTTLE = 10;
    private static final int FULL_BRAKE = 5;
    private static final int TICKS_PER_SECOND = 5;

    private boolean running;
    private double throttle;
    private int brake;
    private double speed;
    private double distance;

    void start() {
        running = true;
    }

    void stop() {
        running = false;
        throttle = 0;
    }

    void accelerate() {
        brake = 0;
        setThrottle(throttle + 2.5);
    }

    void brake() {
        throttle = 0;
        if (brake < FULL_BRAKE) {
            brake++;
        }
    }

    void setThrottle(double wanted) {
        if (!running) {
            return;
        }
        brake = 0;
        if (wanted < 0) {
            throttle = 0;
        } else if (wanted > FULL_THROTTLE) {
            throttle = FULL_THROTTLE;
        } else {
            throttle = wanted;
        }
    }

    void tick() {
        double drag = speed * FULL_THROTTLE / TOP_SPEED;
        speed += (throttle - drag - 2 * brake) / TICKS_PER_SECOND;
        if (speed < 0) {
            speed = 0;
        }
        distance += speed / 3.6 / TICKS_PER_SECOND;
    }

    public boolean isRunning() {
        return running;
    }

    public double throttle() {
        return throttle;
    }

    /** In kilometres an hour. */
    public double speed() {
        return speed;
    }

    /** In metres. */
    public double distance() {
        return distance;
    }
}
