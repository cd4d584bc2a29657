package homhunt.runtime;

/** What rewritten class files call to count steps and to report what would outlast a run. */
public final class Guard implements Control {
    /** Unwinds a stopped run. Catching it is of no use, since the next step throws it again. */
    static final class Stopped extends Error {
        private static final long serialVersionUID = 1;

        Stopped() {
            super("stopped by homhunt", null, false, false);
        }
    }

    private static final Stopped STOPPED = new Stopped();

    static long left = Long.MAX_VALUE;
    private static volatile Stop stopped;
    private static boolean wroteFiles;

    /** Takes the table of the classes that have static state. */
    public Guard(String[] classes) {
        Slots.collect();
        Statics.describe(classes);
    }

    /** Is called on entering a method and before each jump backwards. */
    public static void step() {
        if (--left < 0) {
            throw halt(Stop.STEPS);
        }
    }

    private static Error halt(Stop why) {
        if (stopped == null) {
            stopped = why;
        }
        left = Long.MIN_VALUE / 2;
        return STOPPED;
    }

    static boolean isStopped() {
        return stopped != null;
    }

    /** Stands for {@code System.exit}. */
    @SuppressWarnings("removal")
    public static void exit(int status) {
        // A test may expect the exit, and trap it in this way.
        if (System.getSecurityManager() != null) {
            System.getSecurityManager().checkExit(status);
        }
        throw halt(Stop.EXIT);
    }

    /** Stands for {@code Runtime.exit} and {@code Runtime.halt}. */
    public static void exit(Runtime runtime, int status) {
        exit(status);
    }

    /** Is called before whatever may write a file. */
    public static void files() {
        wroteFiles = true;
        Statics.depend();
    }

    @Override
    public void set(int slot, int mode) {
        Slots.set(slot, mode);
    }

    @Override
    public void begin(long steps) {
        stopped = null;
        wroteFiles = false;
        left = steps;
    }

    @Override
    public void stop(Stop why) {
        halt(why);
    }

    @Override
    public Stop stopped() {
        return stopped;
    }

    @Override
    public long stepsLeft() {
        return left;
    }

    @Override
    public long[] footprint() {
        return Slots.footprint();
    }

    @Override
    public boolean wroteFiles() {
        return wroteFiles;
    }

    @Override
    public void initialise(Class<?> type) {
        Statics.use(type);
    }

    @Override
    public boolean renew() {
        return Statics.renew();
    }
}
