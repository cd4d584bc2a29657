package homhunt.worker;

import homhunt.runtime.Control;
import java.time.Duration;

/**
 * The backstop for a run that takes no steps: one that blocks, or loops inside a library. It charges
 * a run for the time that it waits or computes, and not for the time that a busy machine keeps it out.
 */
final class Watchdog extends Thread {
    private static final long TICK_MILLIS = 100;
    /** How long a stopped run may take to unwind. */
    private static final long GRACE_MILLIS = 500;
    /** A thread that blocks in native code looks runnable, and is charged this share of the clock. */
    private static final long CLOCK_SHARE = 20;

    private final Thread tests = Thread.currentThread();
    private final Runnable abandon;
    private final long parent = parent();
    private Control control;
    private long limit;
    private long runs;

    /** Watches the calling thread. {@code abandon} reports a run that does not end. */
    Watchdog(Runnable abandon) {
        super(currentThread().getThreadGroup().getParent(), "homhunt watchdog");
        this.abandon = abandon;
        setDaemon(true);
    }

    synchronized void begin(Control running, long limitMillis) {
        control = running;
        limit = limitMillis;
        runs++;
    }

    synchronized void end() {
        control = null;
    }

    @Override
    public void run() {
        long watched = -1;
        long spent = 0;
        long processor = 0;
        while (true) {
            try {
                Thread.sleep(TICK_MILLIS);
                if (parent() != parent) {
                    Worker.quit();
                }
                synchronized (this) {
                    if (control == null || runs != watched) {
                        watched = runs;
                        spent = 0;
                        processor = -1;
                        continue;
                    }
                    long now = ProcessHandle.current().info().totalCpuDuration().orElse(Duration.ZERO).toMillis();
                    long used = processor < 0 ? 0 : Math.min(now - processor, TICK_MILLIS);
                    processor = now;
                    spent += tests.getState() == State.RUNNABLE ? Math.max(used, TICK_MILLIS / CLOCK_SHARE) : TICK_MILLIS;
                    enforce(spent);
                }
            } catch (InterruptedException | OutOfMemoryError causedByTheTest) {
                continue;
            }
        }
    }

    private void enforce(long spent) {
        if (spent > limit + GRACE_MILLIS) {
            abandon.run();
        } else if (spent > limit || control.stopped() != null && tests.getState() != State.RUNNABLE) {
            // A run that another of its threads stopped may wait for that thread for ever.
            control.stop(Control.Stop.TIMEOUT);
            tests.interrupt();
        }
    }

    private static long parent() {
        return ProcessHandle.current().parent().map(ProcessHandle::pid).orElse(0L);
    }
}
