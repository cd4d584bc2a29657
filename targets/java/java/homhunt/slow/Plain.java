package homhunt.slow;

import homhunt.junit.Junit;
import homhunt.junit.Result;
import homhunt.junit.TestCase;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.net.URL;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.CodeSigner;
import java.security.CodeSource;
import java.security.ProtectionDomain;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import java.util.TimeZone;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;

/**
 * Runs ordinary, uninstrumented classes under JUnit, each test in a class loader of its own.
 *
 * <p>The arguments are {@code discover} or {@code run}, the plan, the file for the answers, and the
 * folders of the classes to load anew. With no folder, the JVM's own loader serves.
 *
 * <p>To discover, the plan lists classes. To run, each line has a
 * limit of processor time and one of the clock, in milliseconds, and a test. Answers are written
 * as they come, so the first test without one is to blame if the process ends early.
 */
public final class Plain {
    private static final long POLL_MILLIS = 40;
    private static final long PARENT_POLL_MILLIS = 200;

    /** The first test also pays for loading JUnit. */
    private static final long WARM_UP_MILLIS = 400;

    private final Junit junit = new Junit();
    private final Map<String, FreshLoader.ClassFile> own = new HashMap<>();
    private final URL[] folders;
    private final PrintStream answers;

    private Plain(List<String> classFolders, PrintStream answers) throws IOException {
        this.answers = answers;
        folders = new URL[classFolders.size()];
        for (int i = 0; i < folders.length; i++) {
            Path folder = Path.of(classFolders.get(i));
            folders[i] = folder.toUri().toURL();
            ProtectionDomain domain = new ProtectionDomain(new CodeSource(folders[i], (CodeSigner[]) null), null);
            try (Stream<Path> files = Files.walk(folder)) {
                for (Path file : files.filter(path -> path.toString().endsWith(".class")).toList()) {
                    String name = folder.relativize(file).toString().replace(File.separatorChar, '.');
                    own.putIfAbsent(name.substring(0, name.lastIndexOf('.')),
                            new FreshLoader.ClassFile(Files.readAllBytes(file), domain));
                }
            }
        }
    }

    /** Carries out one plan. */
    public static void main(String[] args) throws IOException, InterruptedException {
        endWithParent(Long.getLong("homhunt.parent"));
        List<String> plan = Files.readAllLines(Path.of(args[1]));
        PrintStream answers = new PrintStream(args[2], StandardCharsets.UTF_8);
        Plain plain = new Plain(List.of(args).subList(3, args.length), answers);
        plain.answer("ready");
        if (args[0].equals("discover")) {
            plain.junit.discover(plan, plain::freshLoader).forEach(test -> plain.answer(test.toLine()));
        } else {
            long warmUp = WARM_UP_MILLIS;
            for (String line : plan) {
                String[] fields = line.split("\t", 3);
                plain.run(TestCase.fromLine(fields[2]), warmUp + Long.parseLong(fields[0]), Long.parseLong(fields[1]));
                warmUp = 0;
            }
        }
        plain.end("done");
    }

    /** Polls, since the JVM waits 0.3 s at its end for a thread that is blocked in reading. */
    private static void endWithParent(long parent) {
        Thread watcher = new Thread(() -> {
            while (ProcessHandle.current().parent().filter(it -> it.pid() == parent).isPresent()) {
                LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(PARENT_POLL_MILLIS));
            }
            Runtime.getRuntime().halt(1);
        });
        watcher.setDaemon(true);
        watcher.start();
    }

    private FreshLoader freshLoader() {
        return new FreshLoader(folders, own);
    }

    private void answer(String line) {
        answers.print(line + "\n");
        answers.flush();
    }

    /** Halts, since tests may have left threads or shutdown hooks that never end. */
    private void end(String lastLine) {
        answer(lastLine);
        Runtime.getRuntime().halt(0);
    }

    private void run(TestCase test, long processorLimit, long clockLimit) throws InterruptedException {
        Globals globals = new Globals();
        FreshLoader loader = freshLoader();
        FutureTask<Result> task = new FutureTask<>(() -> junit.run(test, loader));
        Thread thread = new Thread(task, "main");
        long start = System.nanoTime();
        thread.start();
        Result result = await(task, processorLimit, clockLimit);
        long millis = (System.nanoTime() - start) / 1_000_000;
        if (result == null) {
            answer("overran\t" + millis + "\t\t");
            if (!stop(thread)) {
                end("restart");
            }
        } else {
            String status = result.failure() != null ? "failed" : result.ran() ? "passed" : "skipped";
            answer(String.join("\t", status, String.valueOf(millis), String.join(" ", loader.loaded),
                    describe(result.failure())));
        }
        globals.restore();
    }

    /** The test's result, or null if it overruns a limit. */
    private Result await(FutureTask<Result> task, long processorLimit, long clockLimit) throws InterruptedException {
        long processorStart = 0;
        for (long waited = 0; waited < clockLimit; waited += POLL_MILLIS) {
            try {
                return task.get(POLL_MILLIS, TimeUnit.MILLISECONDS);
            } catch (TimeoutException stillRunning) {
                long used = ProcessHandle.current().info().totalCpuDuration().orElse(Duration.ZERO).toMillis();
                if (waited == 0) {
                    processorStart = used;
                } else if (used - processorStart > processorLimit) {
                    break;
                }
            } catch (ExecutionException e) {
                end("fault\t" + describe(e.getCause()));
            }
        }
        return null;
    }

    /** Saves a restart on the JDKs that can still stop a thread. */
    private static boolean stop(Thread thread) throws InterruptedException {
        try {
            Thread.class.getMethod("stop").invoke(thread);
        } catch (ReflectiveOperationException unsupported) {
            return false;
        }
        thread.join(10 * POLL_MILLIS);
        return !thread.isAlive();
    }

    private static String describe(Throwable failure) {
        try {
            return failure == null ? "" : failure.toString().replaceAll("\\p{Cntrl}", " ");
        } catch (RuntimeException | Error mutatedMessage) {
            return failure.getClass().getName();
        }
    }

    /** What a test can change that a new class loader does not renew. */
    private static final class Globals {
        private final TimeZone zone = TimeZone.getDefault();
        private final Properties properties = (Properties) System.getProperties().clone();
        private final Locale locale = Locale.getDefault();
        private final Locale display = Locale.getDefault(Locale.Category.DISPLAY);
        private final Locale format = Locale.getDefault(Locale.Category.FORMAT);
        private final InputStream in = System.in;
        private final PrintStream out = System.out;
        private final PrintStream err = System.err;

        void restore() {
            TimeZone.setDefault(zone);
            System.setProperties(properties);
            Locale.setDefault(locale);
            Locale.setDefault(Locale.Category.DISPLAY, display);
            Locale.setDefault(Locale.Category.FORMAT, format);
            System.setIn(in);
            System.setOut(out);
            System.setErr(err);
        }
    }
}
