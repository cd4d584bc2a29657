/** The greatest common divisor, by Euclid's algorithm. */
public final class Euclid {
    private Euclid() {}

    /** The greatest number that divides both, or 0 if both are 0. */
    public static int gcd(int a, int b) {
        int dividend = a;
        int divisor = b;
        while (divisor != 0) {
            int rest = dividend % divisor;
            dividend = divisor;
            divisor = rest;
        }
        if (dividend < 0) {
            dividend = -dividend;
        }
        return dividend;
    }
}
