package homhunt.runtime;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Gives every run freshly initialised classes without loading them again.
 *
 * <p>A class's initialiser has been moved to an ordinary method, and whatever makes the JVM
 * initialise a class calls {@link #use} first. So each run repeats the initialisers of just the
 * classes that it uses, with its mutants on and into its footprint. A class is <em>settled</em>, and
 * never initialised again, if its first initialisation depended on nothing that varies and left
 * only immutable values.
 */
public final class Statics {
    /** The steps lent to a first initialisation, since no test's budget allows for a settled one. */
    private static final long LOAN = 50_000_000;

    /** The classes that need no attention just now, by number. */
    private static final boolean[] READY = new boolean[Integer.getInteger("homhunt.classes", 0)];
    private static final Entry[] ENTRIES = new Entry[READY.length];
    private static final Map<String, Entry> BY_NAME = new HashMap<>();
    private static final List<Entry> USED = new ArrayList<>();

    /** Counts the uses of anything that may differ between runs. */
    private static int dependencies;
    /** The classes that are not settled and keep their real initialiser, so that only a new loader renews them. */
    private static int unsettledPinned;
    /** The class whose first initialisation is being watched. */
    private static Entry innermost;

    private Statics() {}

    /** Reads lines of a name, the superclass's number or -1, whether all static fields are final, and whether it is pinned. */
    static void describe(String[] classes) {
        for (int number = 0; number < classes.length; number++) {
            String[] fields = classes[number].split(" ");
            ENTRIES[number] = new Entry(number, fields[0], Integer.parseInt(fields[1]), fields[2].equals("true"));
            if (fields[3].equals("false")) {
                BY_NAME.put(fields[0], ENTRIES[number]);
            }
        }
    }

    /** Is called wherever the JVM would initialise the class. */
    public static void use(int number) {
        if (!READY[number]) {
            ENTRIES[number].use();
        }
    }

    /** Is called after a class is looked up by name. */
    public static void use(Class<?> type) {
        for (; type != null; type = type.getSuperclass()) {
            Entry entry = BY_NAME.get(type.getName());
            if (entry != null && type.getClassLoader() == Statics.class.getClassLoader()) {
                use(entry.number);
                return;
            }
        }
    }

    /** Is called before a field is read or written by reflection. */
    public static void use(Field field) {
        if (field != null && Modifier.isStatic(field.getModifiers())) {
            use(field.getDeclaringClass());
        }
    }

    /** Is the class's real initialiser. If that failed, the class would be lost for all later runs. */
    public static void load(int number) {
        try {
            use(number);
        } catch (Error failure) {
            ENTRIES[number].unreported = failure;
        }
    }

    /** Is called before a read or a change of the JVM's own settings. */
    public static void depend() {
        dependencies++;
    }

    /** Is called at the start of a pinned class's initialiser. */
    public static void beginPinned(int number) {
        unsettledPinned++;
        ENTRIES[number].watch();
    }

    /** Is called at the end of a pinned class's initialiser. */
    public static void endPinned(int number) {
        if (ENTRIES[number].judge()) {
            unsettledPinned--;
        }
    }

    static boolean renew() {
        synchronized (USED) {
            for (int i = 0; i < USED.size(); i++) {
                USED.get(i).forget();
            }
            USED.clear();
        }
        return unsettledPinned == 0;
    }

    private static final class Entry {
        private final int number;
        private final String name;
        private final int parent;
        private boolean mightSettle;
        private Class<?> type;
        private MethodHandle initialiser;

        private Thread initialising;
        private boolean done;
        private boolean failed;
        private Error unreported;

        private boolean watching;
        private Entry outer;
        private int dependenciesBefore;
        private long stepsBefore;

        Entry(int number, String name, int parent, boolean allFinal) {
            this.number = number;
            this.name = name;
            this.parent = parent;
            this.mightSettle = allFinal;
        }

        void use() {
            if (!claim()) {
                return;
            }
            watch();
            failed = true;
            try {
                initialise();
                failed = false;
            } finally {
                mightSettle &= !failed;
                release(judge());
            }
        }

        /** Follows JLS 12.4.2, and tells whether this thread is to run the initialiser. */
        private synchronized boolean claim() {
            boolean interrupted = false;
            while (initialising != null && initialising != Thread.currentThread()) {
                try {
                    wait();
                } catch (InterruptedException e) {
                    interrupted = true;
                }
            }
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
            if (initialising != null) {
                // A class that leans on one still being initialised may yet turn out to vary with it.
                dependencies += this == innermost ? 0 : 1;
                return false;
            }
            if (failed) {
                Error failure = unreported;
                unreported = null;
                dependencies++;
                throw failure != null ? failure : new NoClassDefFoundError("Could not initialize class " + name);
            }
            if (done) {
                dependencies += mightSettle ? 0 : 1;
                READY[number] = true;
                return false;
            }
            initialising = Thread.currentThread();
            return true;
        }

        private synchronized void release(boolean settled) {
            if (!settled) {
                dependencies++;
                synchronized (USED) {
                    USED.add(this);
                }
            }
            initialising = null;
            done = true;
            READY[number] = !failed;
            notifyAll();
        }

        private void initialise() {
            if (parent >= 0) {
                Statics.use(parent);
            }
            try {
                if (initialiser == null) {
                    initialiser = MethodHandles.privateLookupIn(type(), MethodHandles.lookup())
                            .findStatic(type(), "$homhunt$initialise", MethodType.methodType(void.class));
                }
                initialiser.invokeExact();
            } catch (Error error) {
                throw error;
            } catch (Throwable thrown) {
                throw new ExceptionInInitializerError(thrown);
            }
        }

        private Class<?> type() {
            try {
                return type != null ? type : (type = Class.forName(name, false, Statics.class.getClassLoader()));
            } catch (ClassNotFoundException e) {
                throw new NoClassDefFoundError(name);
            }
        }

        /** Makes every mark and every unsettled class report its next use. */
        void watch() {
            mightSettle &= Slots.onOwnThread();
            if (mightSettle) {
                dependencies += Slots.collect() ? 1 : 0;
                synchronized (USED) {
                    USED.forEach(entry -> READY[entry.number] = false);
                }
                dependenciesBefore = dependencies;
                stepsBefore = Guard.left;
                Guard.left += LOAN;
                outer = innermost;
                innermost = this;
                watching = true;
            }
        }

        /** Ends the watch, and tells whether the class is settled. */
        boolean judge() {
            if (!watching) {
                return false;
            }
            watching = false;
            innermost = outer;
            dependencies += Slots.collect() ? 1 : 0;
            mightSettle &= dependencies == dependenciesBefore && !Guard.isStopped() && Immutable.statics(type());
            Guard.left = mightSettle ? stepsBefore : Guard.left - LOAN;
            return mightSettle;
        }

        void forget() {
            done = false;
            failed = false;
            unreported = null;
            READY[number] = false;
            if (type != null && type.isEnum()) {
                EnumCaches.clear(type);
            }
        }
    }
}
