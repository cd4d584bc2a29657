package homhunt.worker;

import homhunt.calls.Describer;
import homhunt.calls.Linker;
import homhunt.calls.Salt;
import homhunt.calls.Script;
import homhunt.calls.Script.Ending;
import homhunt.runtime.Control;
import java.io.EOFException;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;

/** Makes a worker run call sequences from now on. The numbers are those of generate/wire.rs. */
final class Calls {
    private static final int DESCRIBE = 0, DEFINE = 1;
    private static final int OBSERVE = 1, UNTIL_FAILURE = 2, UNTIL_OVERRUN = 4, SHARE_STATE = 8, FLUSH = 16,
            FOOTPRINT = 32;
    private static final int ABANDONED = 4, DONE = 5, FAULT = 6;
    private static final int NULL = 0, BOOLEAN = 1, BYTE = 2, SHORT = 3, CHAR = 4, INT = 5, LONG = 6, FLOAT = 7, DOUBLE = 8,
            STRING = 9, CLASS = 10, EARLIER = 11, RETURNED = 12, CONSTANT = 13, INSTANCE = 14, THREW = 15, SKIPPED = 16;

    private static final int BUILDS_KEPT = 32;
    private static final long PATIENCE_MILLIS = 2_000;

    /** The copies of a build differ in their identity hashes and in their {@link Salt}. */
    private record Job(String folders, int copy, int flags, int[] switches, int[] scripts) {
        String key() {
            return folders.concat(Integer.toString(copy));
        }
    }

    private record Build(Image image, Linker linker) {}

    private final Wire wire;
    private final Globals globals;
    private final Watchdog watchdog = new Watchdog(this::abandon);
    private final Map<String, Build> builds = new LinkedHashMap<>(16, 0.75f, true);
    private Linker.Table table;

    Calls(Wire wire, Globals globals) {
        this.wire = wire;
        this.globals = globals;
    }

    void serve() throws IOException {
        watchdog.start();
        try {
            while (true) {
                switch (wire.readInt()) {
                    case DESCRIBE -> writeString(Describer.describe(new Image(wire.readText(), false), wire.readText()));
                    case DEFINE -> table = Linker.Table.read(wire.readText(), wire.readText());
                    default -> runAll();
                }
                wire.writeInt(DONE);
                wire.flush();
            }
        } catch (EOFException done) {
            throw done;
        } catch (IOException | ReflectiveOperationException | RuntimeException | LinkageError fault) {
            StringWriter trace = new StringWriter();
            fault.printStackTrace(new PrintWriter(trace));
            wire.writeInt(FAULT);
            writeString(trace.toString());
            wire.flush();
            throw new EOFException();
        }
    }

    /** Reads the whole batch first, so that neither side waits on a full pipe. */
    private void runAll() throws IOException, ReflectiveOperationException {
        Script[] scripts = new Script[wire.readInt()];
        for (int i = 0; i < scripts.length; i++) {
            Script.Step[] steps = new Script.Step[wire.readInt()];
            for (int j = 0; j < steps.length; j++) {
                int member = wire.readInt();
                Object[] operands = new Object[wire.readInt()];
                for (int k = 0; k < operands.length; k++) {
                    Object operand = readValue();
                    // The program may compare a literal with its own by identity.
                    operands[k] = operand instanceof String text ? text.intern() : operand;
                }
                steps[j] = new Script.Step(member, operands, readValue());
            }
            scripts[i] = new Script(steps, wire.readLong());
        }
        Job[] jobs = new Job[wire.readInt()];
        for (int i = 0; i < jobs.length; i++) {
            String folders = wire.readInt() == 0 ? jobs[i - 1].folders : wire.readText();
            jobs[i] = new Job(folders, wire.readInt(), wire.readInt(), wire.readInts(), wire.readInts());
        }
        for (Job job : jobs) {
            run(job, scripts);
        }
    }

    private void run(Job job, Script[] scripts) throws IOException, ReflectiveOperationException {
        Salt.set(job.copy);
        Build build = null;
        for (int i = 0; i < job.scripts.length; i++) {
            build = build != null ? build : build(job);
            Ending ending = run(job, build, scripts[job.scripts[i]]);
            boolean last = i + 1 == job.scripts.length || ending == Ending.FAILED && (job.flags & UNTIL_FAILURE) != 0
                    || ending == Ending.OVERRAN && (job.flags & UNTIL_OVERRUN) != 0;
            if ((last || (job.flags & SHARE_STATE) == 0) && !build.image.control.renew()) {
                builds.remove(job.key());
                build = null;
            }
            if (last) {
                break;
            }
        }
    }

    private Build build(Job job) throws IOException, ReflectiveOperationException {
        Build build = builds.get(job.key());
        if (build == null) {
            Image image = new Image(job.folders, false);
            build = new Build(image, new Linker(table, image, image.control));
            builds.put(job.key(), build);
            if (builds.size() > BUILDS_KEPT) {
                builds.remove(builds.keySet().iterator().next());
            }
        }
        Thread.currentThread().setContextClassLoader(build.image);
        return build;
    }

    private Ending run(Job job, Build build, Script script) throws IOException {
        Control control = build.image.control;
        boolean observes = (job.flags & OBSERVE) != 0;
        for (int i = 0; i < job.switches.length; i += 2) {
            control.set(job.switches[i], job.switches[i + 1]);
        }
        Script.Run run = new Script.Run(script, build.linker, observes);
        control.begin(script.budget());
        watchdog.begin(control, PATIENCE_MILLIS);
        Ending ending = run.run();
        watchdog.end();
        if (control.stopped() != null) {
            ending = control.stopped() == Control.Stop.STEPS ? Ending.OVERRAN : Ending.UNCLEAR;
        }
        long steps = script.budget() - control.stepsLeft();
        long[] footprint = control.footprint();
        wire.writeInt(ending.ordinal());
        wire.writeInt(run.at);
        wire.writeLong(steps);
        wire.writeInt(Arrays.hashCode(footprint));
        if (observes && ending == Ending.PASSED) {
            for (Object seen : run.seen) {
                writeValue(seen);
            }
            wire.writeFootprint(footprint);
        } else if (ending == Ending.FAILED) {
            writeValue(run.seen[run.at]);
        }
        if ((job.flags & FOOTPRINT) != 0) {
            wire.writeFootprint(footprint);
        }
        Arrays.fill(footprint, 0);
        for (int i = 0; i < job.switches.length; i += 2) {
            control.set(job.switches[i], 0);
        }
        globals.restore();
        if ((job.flags & FLUSH) != 0) {
            wire.flush();
        }
        return ending;
    }

    private Object readValue() throws IOException {
        return switch (wire.readInt()) {
            case NULL -> null;
            case BOOLEAN -> wire.readInt() != 0;
            case BYTE -> (byte) wire.readInt();
            case SHORT -> (short) wire.readInt();
            case CHAR -> (char) wire.readInt();
            case INT -> wire.readInt();
            case LONG -> wire.readLong();
            case FLOAT -> Float.intBitsToFloat(wire.readInt());
            case DOUBLE -> Double.longBitsToDouble(wire.readLong());
            case STRING -> wire.readText();
            case CLASS -> new Script.Named(wire.readText());
            case EARLIER -> new Script.Earlier(wire.readInt());
            case CONSTANT -> new Script.Constant(wire.readText());
            case INSTANCE -> new Script.Instance(wire.readInt());
            case THREW -> new Script.Threw(wire.readText(), (String) readValue());
            default -> Script.Plain.RETURNED;
        };
    }

    private void writeValue(Object value) throws IOException {
        if (value == null || value instanceof Script.Plain) {
            wire.writeInt(value == null ? NULL : value == Script.Plain.RETURNED ? RETURNED : SKIPPED);
        } else if (value instanceof Script.Instance instance) {
            write(INSTANCE, instance.type());
        } else if (value instanceof String text) {
            writeString(text);
        } else if (value instanceof Boolean truth) {
            write(BOOLEAN, truth ? 1 : 0);
        } else if (value instanceof Character letter) {
            write(CHAR, letter);
        } else if (value instanceof Float number) {
            write(FLOAT, Float.floatToIntBits(number));
        } else if (value instanceof Double || value instanceof Long) {
            wire.writeInt(value instanceof Long ? LONG : DOUBLE);
            wire.writeLong(value instanceof Double number ? Double.doubleToLongBits(number) : (Long) value);
        } else if (value instanceof Number number) {
            write(value instanceof Integer ? INT : value instanceof Short ? SHORT : BYTE, number.intValue());
        } else if (value instanceof Script.Constant constant) {
            wire.writeInt(CONSTANT);
            writeString(constant.name());
        } else {
            wire.writeInt(THREW);
            writeString(((Script.Threw) value).type());
            writeValue(((Script.Threw) value).message());
        }
    }

    private void write(int kind, int number) throws IOException {
        wire.writeInt(kind);
        wire.writeInt(number);
    }

    /** Unlike {@link Wire#writeText}, it does not flush. */
    private void writeString(String text) throws IOException {
        write(STRING, text.length());
        for (int i = 0; i < text.length(); i += 2) {
            wire.writeInt(text.charAt(i) | (i + 1 < text.length() ? text.charAt(i + 1) << 16 : 0));
        }
    }

    private void abandon() {
        try {
            wire.writeInt(ABANDONED);
            wire.flush();
        } catch (IOException homhuntIsGone) {
            Worker.quit();
        }
        Runtime.getRuntime().halt(0);
    }
}
