/** The real roots of a quadratic equation. */
public final class Quad {
    private Quad() {}

    /** Both roots of a x^2 + b x + c, or none if they are not real or a is 0. */
    public static double[] roots(int a, int b, int c) {
        double discriminant = (double) b * b - 4.0 * a * c;
        if (a == 0 || discriminant < 0) {
            return new double[] {};
        }
        double root = Math.sqrt(discriminant);
        double first = (root - b) / (2.0 * a);
        double second = (-root - b) / (2.0 * a);
        return new double[] {first, second};
    }
}
