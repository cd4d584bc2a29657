package homhunt.runtime;

/**
 * The worker's handle on one class loader's runtime. Every other class of this package is loaded
 * anew with the project, so that a thread left over from an old loader disturbs nothing.
 */
public interface Control {
    /** Why a run was stopped from outside the test. */
    enum Stop { STEPS, EXIT, TIMEOUT }

    /** Sets a switch. */
    void set(int slot, int mode);

    /** Starts a run with a budget of steps. */
    void begin(long steps);

    /** Makes every further step of this run throw. Any thread may call it. */
    void stop(Stop why);

    /** Why the run was stopped, or null. */
    Stop stopped();

    /** What is left of the budget. */
    long stepsLeft();

    /** The run's marks as a bit set, which the caller clears. */
    long[] footprint();

    /** Whether the run may have written files. */
    boolean wroteFiles();

    /** Initialises a class, unless this run has. */
    void initialise(Class<?> type);

    /** Makes the classes initialise again when they are next used, or returns false if it cannot. */
    boolean renew();
}
