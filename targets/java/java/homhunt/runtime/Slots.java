package homhunt.runtime;

/** The table of switches and marks. Clearing it costs what a run reached, not the program's size. */
final class Slots {
    /** Each slot's mode, with the sign bit set until the run reaches it. */
    static final byte[] STATE = new byte[Integer.getInteger("homhunt.slots", 1)];

    private static final byte UNREACHED = Byte.MIN_VALUE;
    private static final Thread OWNER = Thread.currentThread();
    private static final int[] REACHED = new int[STATE.length];
    private static final long[] FOOTPRINT = new long[(STATE.length + 63) / 64];
    private static int count;
    private static volatile boolean otherThreads;

    static {
        java.util.Arrays.fill(STATE, UNREACHED);
    }

    private Slots() {}

    static int reach(int slot) {
        int mode = STATE[slot] & Byte.MAX_VALUE;
        STATE[slot] = (byte) mode;
        if (Thread.currentThread() == OWNER) {
            REACHED[count++] = slot;
        } else {
            otherThreads = true;
        }
        return mode;
    }

    static void set(int slot, int mode) {
        STATE[slot] = (byte) (mode | UNREACHED);
    }

    static boolean onOwnThread() {
        return Thread.currentThread() == OWNER;
    }

    /** Moves what was reached into the footprint, and tells whether there was any. */
    static boolean collect() {
        boolean any = count > 0 || otherThreads;
        while (count > 0) {
            record(REACHED[--count]);
        }
        if (otherThreads) {
            otherThreads = false;
            for (int slot = 0; slot < STATE.length; slot++) {
                if (STATE[slot] >= 0) {
                    record(slot);
                }
            }
        }
        return any;
    }

    private static void record(int slot) {
        FOOTPRINT[slot >> 6] |= 1L << slot;
        STATE[slot] |= UNREACHED;
    }

    static long[] footprint() {
        collect();
        return FOOTPRINT;
    }
}
