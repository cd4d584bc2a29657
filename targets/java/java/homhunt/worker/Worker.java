package homhunt.worker;

import homhunt.junit.Junit;
import homhunt.junit.Result;
import homhunt.junit.TestCase;
import homhunt.runtime.Control;
import java.io.EOFException;
import java.io.File;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A warm JVM that runs batches of tests under mutants. The numbers are those of worker/wire.rs. */
public final class Worker {
    private static final int DISCOVER = 1, DEFINE = 2, CALLS = 100;
    private static final int STOP_AT_KILL = 1, MEASURE = 2, FLUSH = 4;
    private static final int THROUGH_JUNIT = 1, NEW_LOADER = 2;
    private static final int PASSED = 0, SKIPPED = 1, ASSERTION = 2, EXCEPTION = 3, EXIT = 4, STEPS = 5,
            MEMORY = 6, TIMEOUT = 7, ABANDONED = 8, RESTORE = 9, RETIRE = 10, FAULT = 11, FOUND = 12, DONE = 13;

    private static final int IMAGES_KEPT = 32;
    private static final int STRAY_THREADS = 64;

    private record Test(TestCase test, int manner, long steps, long millis) {}

    private record Job(int flags, String warm, String fresh, int[] switches, int[] tests) {}

    private static File scratch;

    private final Wire wire;
    private final Watchdog watchdog = new Watchdog(this::abandon);
    private final Globals globals = new Globals();
    private final ThreadGroup group = Thread.currentThread().getThreadGroup();
    private final Map<String, Image> images = new LinkedHashMap<>(16, 0.75f, true);
    private final List<Test> tests = new ArrayList<>();
    private final List<Thread> strays = new ArrayList<>();
    private Junit junit;
    private String mainBuild;
    private int threads = group.activeCount();

    private Worker(Wire wire) {
        this.wire = wire;
    }

    /** Serves until homhunt closes the pipe. The argument is the folder to delete then. */
    public static void main(String[] arguments) throws IOException {
        scratch = new File(arguments[0]);
        Wire wire = new Wire();
        try {
            new Worker(wire).serve();
        } catch (EOFException done) {
            quit();
        } catch (Throwable fault) {
            StringWriter trace = new StringWriter();
            fault.printStackTrace(new PrintWriter(trace));
            wire.writeInt(FAULT);
            wire.writeText(trace.toString());
        } finally {
            Runtime.getRuntime().halt(1);
        }
    }

    /** Cleans up after a homhunt that was killed. */
    static void quit() {
        ProcessHandle.current().descendants().forEach(ProcessHandle::destroyForcibly);
        delete(scratch);
        Runtime.getRuntime().halt(0);
    }

    private static void delete(File file) {
        File[] inside = Files.isSymbolicLink(file.toPath()) ? null : file.listFiles();
        for (File child : inside == null ? new File[0] : inside) {
            delete(child);
        }
        file.delete();
    }

    private void serve() throws IOException, ReflectiveOperationException {
        watchdog.start();
        while (true) {
            switch (wire.readInt()) {
                case DISCOVER -> discover(wire.readText(), wire.readText(), wire.readInt());
                case DEFINE -> define();
                case CALLS -> new Calls(wire, globals).serve();
                default -> runAll(readJobs());
            }
            wire.writeInt(DONE);
            wire.flush();
        }
    }

    private Junit junit() {
        return junit != null ? junit : (junit = new Junit());
    }

    private void discover(String folders, String className, int millis) throws IOException, ReflectiveOperationException {
        Image image = image(folders);
        image.control.begin(Long.MAX_VALUE / 2);
        watchdog.begin(image.control, millis);
        List<TestCase> found = junit().discover(List.of(className), () -> image);
        watchdog.end();
        java.util.Arrays.fill(image.control.footprint(), 0);
        wire.writeInt(FOUND);
        wire.writeText(String.join("\n", found.stream().map(TestCase::toLine).toList()));
        if (group.activeCount() > threads && !endThreads(image.control)) {
            images.values().remove(image);
        }
        cleanUp(folders, image);
    }

    private void define() throws IOException {
        tests.clear();
        for (int left = wire.readInt(); left > 0; left--) {
            TestCase test = TestCase.fromLine(wire.readText());
            tests.add(new Test(test, wire.readInt(), wire.readLong(), wire.readInt()));
        }
    }

    /** Reads the whole batch first, so that neither side waits on a full pipe. */
    private List<Job> readJobs() throws IOException {
        String[] builds = new String[wire.readInt()];
        for (int i = 0; i < builds.length; i++) {
            builds[i] = wire.readText();
        }
        List<Job> jobs = new ArrayList<>();
        for (int left = wire.readInt(); left > 0; left--) {
            int build = wire.readInt();
            jobs.add(new Job(wire.readInt(), builds[build], builds[build + 1], wire.readInts(), wire.readInts()));
        }
        return jobs;
    }

    private void runAll(List<Job> jobs) throws IOException, ReflectiveOperationException {
        for (Job job : jobs) {
            for (int test : job.tests) {
                if (run(job, tests.get(test)) > SKIPPED && (job.flags & STOP_AT_KILL) != 0) {
                    break;
                }
            }
        }
    }

    private Image image(String folders) throws IOException, ReflectiveOperationException {
        Image image = images.get(folders);
        if (image == null) {
            image = new Image(folders, false);
            images.put(folders, image);
            if (images.size() > IMAGES_KEPT) {
                // The main build, which the others add a folder to, has the compiled code that is worth most.
                images.keySet().stream().filter(key -> !key.equals(mainBuild)).findFirst().ifPresent(images::remove);
            }
            mainBuild = mainBuild == null || folders.length() < mainBuild.length() ? folders : mainBuild;
        }
        return image;
    }

    private int run(Job job, Test test) throws IOException, ReflectiveOperationException {
        boolean fresh = (test.manner & NEW_LOADER) != 0;
        Image image = fresh ? new Image(job.fresh, true) : image(job.warm);
        Control control = image.control;
        Direct direct = (test.manner & THROUGH_JUNIT) == 0 ? image.direct(test.test) : null;
        for (int i = 0; i < job.switches.length; i += 2) {
            control.set(job.switches[i], job.switches[i + 1]);
        }
        Thread.currentThread().setContextClassLoader(image);
        long start = (job.flags & MEASURE) != 0 ? System.nanoTime() : 0;
        control.begin(test.steps);
        watchdog.begin(control, test.millis);
        Result result = direct != null ? direct.run() : throughJunit(image, test.test);
        watchdog.end();
        int status = status(control.stopped(), result);
        long steps = test.steps - control.stepsLeft();
        String failure = (job.flags & MEASURE) != 0 ? describe(result.failure()) : "";
        boolean alone = group.activeCount() <= threads || endThreads(control);

        wire.writeInt(status);
        wire.writeFootprint(control.footprint());
        if ((job.flags & MEASURE) != 0) {
            wire.writeLong(steps);
            wire.writeInt((int) ((System.nanoTime() - start) / 1_000_000));
            wire.writeText(failure);
        }
        for (int i = 0; i < job.switches.length; i += 2) {
            control.set(job.switches[i], 0);
        }
        if (!alone) {
            images.values().remove(image);
        }
        if (fresh) {
            image.close();
        }
        cleanUp(job.warm, image);
        if ((job.flags & FLUSH) != 0) {
            wire.flush();
        }
        return status;
    }

    private Result throughJunit(Image image, TestCase test) {
        try {
            image.initialise(test);
        } catch (Throwable failure) {
            return new Result(true, failure);
        }
        try {
            return junit().run(test, image);
        } catch (RuntimeException | Error fault) {
            // JUnit itself may be unwound when it calls the project, say to describe a parameter.
            if (image.control.stopped() == null && !(fault instanceof StackOverflowError)) {
                throw fault;
            }
            return new Result(true, fault);
        }
    }

    private static int status(Control.Stop stopped, Result result) {
        if (stopped != null) {
            return stopped == Control.Stop.STEPS ? STEPS : stopped == Control.Stop.EXIT ? EXIT : TIMEOUT;
        }
        Throwable failure = result.failure();
        return failure == null ? (result.ran() ? PASSED : SKIPPED)
                : failure instanceof AssertionError ? ASSERTION
                : failure instanceof OutOfMemoryError ? MEMORY : EXCEPTION;
    }

    private static String describe(Throwable failure) {
        try {
            return failure == null ? "" : failure.toString();
        } catch (RuntimeException | Error unprintable) {
            return failure.getClass().getName();
        }
    }

    /** Stops the threads that a run left, and tells whether they ended. If not, their image is given up. */
    private boolean endThreads(Control control) {
        control.stop(Control.Stop.EXIT);
        Thread[] all = new Thread[group.activeCount() + 16];
        List<Thread> added = new ArrayList<>(java.util.Arrays.asList(all).subList(0, group.enumerate(all)));
        added.removeIf(thread -> thread == Thread.currentThread() || strays.contains(thread));
        added.forEach(Thread::interrupt);
        long deadline = System.nanoTime() + 20_000_000;
        while (added.stream().anyMatch(Thread::isAlive) && System.nanoTime() < deadline) {
            Thread.interrupted();
            java.util.concurrent.locks.LockSupport.parkNanos(50_000);
        }
        added.removeIf(thread -> !thread.isAlive());
        strays.addAll(added);
        return added.isEmpty();
    }

    private void cleanUp(String folders, Image image) throws IOException {
        globals.restore();
        if (!image.control.renew()) {
            images.remove(folders, image);
        }
        if (!strays.isEmpty()) {
            strays.removeIf(thread -> !thread.isAlive());
            threads = 1 + strays.size();
        }
        if (image.control.wroteFiles()) {
            wire.writeInt(RESTORE);
            wire.flush();
            wire.readInt();
        }
        if (strays.size() > STRAY_THREADS) {
            end(RETIRE);
        }
    }

    private void abandon() {
        end(ABANDONED);
    }

    private void end(int status) {
        try {
            wire.writeInt(status);
            wire.flush();
        } catch (IOException homhuntIsGone) {
            quit();
        }
        Runtime.getRuntime().halt(0);
    }
}
