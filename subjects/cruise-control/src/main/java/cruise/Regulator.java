package cruise;

/** Works the throttle so that the car holds a speed. */
final class Regulator {
    private double target;
    private double accumulated;

    void hold(double speed) {
        target = speed;
        accumulated = 0;
    }

    double target() {
        return target;
    }

    void adjust(Car car) {
        double error = target - car.speed();
        if (error > -5 && error < 5) {
            accumulated += error;
        }
        car.setThrottle(target / 12 + error / 2 + accumulated / 100);
    }
}
