package homhunt.runtime;

import java.math.BigInteger;

/** What bytecode/fence.rs makes a program call, to stop a generated test that goes too far. */
public final class Fence {
    private static final int MOST_ELEMENTS = 1 << 18;
    private static final int MOST_DIGITS = 10_000;

    private Fence() {}

    /** Is called before what a generated test may never do. */
    public static void stop() {
        Guard.exit(0);
    }

    /** Is called before room is made for so many elements. */
    public static void elements(int count) {
        if (count > MOST_ELEMENTS) {
            stop();
        }
    }

    /** Is called before a big number is scaled or shifted, which takes time and no steps. */
    public static void digits(int count) {
        if (count > MOST_DIGITS || count < -MOST_DIGITS) {
            stop();
        }
    }

    /** Is called before a big number is raised to a power. */
    public static void power(BigInteger base, int exponent) {
        if (base != null && (long) base.bitLength() * exponent > MOST_DIGITS) {
            stop();
        }
    }
}
