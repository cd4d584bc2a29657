package homhunt.worker;

import java.io.InputStream;
import java.io.PrintStream;
import java.util.Locale;
import java.util.Properties;
import java.util.TimeZone;

/** The JVM's own state that a test can change, as it was before any test ran. */
final class Globals {
    /** Notes each change, which is far cheaper than comparing the properties after each run. */
    private static final class Watched extends Properties {
        private static final long serialVersionUID = 1;

        private boolean changed;

        @Override
        public synchronized Object put(Object key, Object value) {
            changed = true;
            return super.put(key, value);
        }

        @Override
        public synchronized void putAll(java.util.Map<?, ?> more) {
            changed = true;
            super.putAll(more);
        }

        @Override
        public synchronized Object remove(Object key) {
            changed = true;
            return super.remove(key);
        }
    }

    private final TimeZone zone = TimeZone.getDefault();
    private final Properties properties = (Properties) System.getProperties().clone();
    private final Locale locale = Locale.getDefault();
    private final Locale display = Locale.getDefault(Locale.Category.DISPLAY);
    private final Locale format = Locale.getDefault(Locale.Category.FORMAT);
    private final Thread thread = Thread.currentThread();
    private Watched current = new Watched();
    private InputStream in;
    private PrintStream out;
    private PrintStream err;

    /** Remembers the state, and silences the standard streams. */
    Globals() {
        restore();
    }

    void restore() {
        if (current.changed || System.getProperties() != current || current.size() != properties.size()) {
            current = new Watched();
            current.putAll(properties);
            current.changed = false;
            System.setProperties(current);
        }
        if (Locale.getDefault() != locale || Locale.getDefault(Locale.Category.DISPLAY) != display
                || Locale.getDefault(Locale.Category.FORMAT) != format) {
            Locale.setDefault(locale);
            Locale.setDefault(Locale.Category.DISPLAY, display);
            Locale.setDefault(Locale.Category.FORMAT, format);
        }
        TimeZone.setDefault(zone);
        if (System.in != in || System.out != out || System.err != err || out.checkError() || err.checkError()) {
            System.setIn(in = new java.io.ByteArrayInputStream(new byte[0]));
            System.setOut(out = new PrintStream(java.io.OutputStream.nullOutputStream()));
            System.setErr(err = new PrintStream(java.io.OutputStream.nullOutputStream()));
        }
        if (!thread.getName().equals("main")) {
            thread.setName("main");
        }
        Thread.interrupted();
    }
}
