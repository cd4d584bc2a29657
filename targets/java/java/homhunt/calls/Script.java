package homhunt.calls;

import java.lang.reflect.InvocationTargetException;
import java.util.Objects;
import java.util.Set;

/** A sequence of calls. It behaves as the JUnit test that generate/junit/ writes for it. */
public record Script(Step[] steps, long budget) {
    /** A member's number, literals and {@link Earlier} results for it, and what it should give. */
    public record Step(int member, Object[] operands, Object expected) {}

    /** The result of an earlier step. */
    public record Earlier(int step) {}

    /** A class literal. */
    public record Named(String type) {}

    /** The constant of an enum, from a member that is declared to give that enum. */
    public record Constant(String name) {}

    /** A value of which a test can assert only that it is not null. */
    public record Instance(int type) {}

    /** An exception. The message is null unless the project wrote it. */
    public record Threw(String type, String message) {}

    /** Steps with no value. As an expectation, {@code RETURNED} takes any value. */
    public enum Plain { RETURNED, SKIPPED }

    /** How a run ended. */
    public enum Ending { PASSED, FAILED, OVERRAN, UNCLEAR }

    private static final int LONGEST_TEXT = 1_000;

    /** The JVM words these itself, and in its own way in each version. */
    private static final Set<String> IMPLICIT = Set.of("java.lang.NullPointerException", "java.lang.ClassCastException",
            "java.lang.ArrayIndexOutOfBoundsException", "java.lang.ArrayStoreException", "java.lang.NegativeArraySizeException");

    /** One run. What it has seen so far can be read while it is stuck. */
    public static final class Run {
        /** What each step gave, if the run observes. Otherwise only the step that failed has it. */
        public final Object[] seen;
        /** The step that is running, or at which the run ended. */
        public int at;

        private final Script script;
        private final Linker linker;
        private final Object[] results;
        private final boolean observes;

        /** A run that observes skips the steps whose operands do not fit. Any other checks what is expected. */
        public Run(Script script, Linker linker, boolean observes) {
            this.script = script;
            this.linker = linker;
            this.observes = observes;
            seen = new Object[script.steps.length];
            results = new Object[script.steps.length];
        }

        /** Runs the steps. */
        public Ending run() {
            Ending ending = Ending.PASSED;
            for (; at < results.length; at++) {
                try {
                    ending = step(script.steps[at]);
                } catch (ReflectiveOperationException | RuntimeException | Error outsideTheCall) {
                    ending = outsideTheCall instanceof ExceptionInInitializerError ? threw(outsideTheCall, null) : Ending.UNCLEAR;
                }
                if (ending != Ending.PASSED || linker.control.stopped() != null) {
                    break;
                }
            }
            return ending;
        }

        private Ending step(Step step) throws ReflectiveOperationException {
            Linker.Linked member = linker.member(step.member);
            int first = member.hasReceiver ? 1 : 0;
            Object receiver = member.hasReceiver ? value(step.operands[0]) : null;
            Object[] arguments = new Object[step.operands.length - first];
            boolean absent = receiver == Plain.SKIPPED;
            for (int i = 0; i < arguments.length; i++) {
                arguments[i] = value(step.operands[first + i]);
                absent |= arguments[i] == Plain.SKIPPED;
            }
            results[at] = Plain.SKIPPED;
            Exception misfit = absent ? null : member.misfit(receiver, arguments);
            if (absent || misfit != null) {
                seen[at] = Plain.SKIPPED;
                return observes ? Ending.PASSED : absent || step.expected instanceof Threw ? Ending.UNCLEAR : threw(misfit, null);
            }
            try {
                results[at] = member.apply(receiver, arguments);
            } catch (InvocationTargetException thrown) {
                return threw(thrown.getCause(), step.expected);
            }
            if (!observes && meets(step.expected, results[at])) {
                return Ending.PASSED;
            }
            seen[at] = describe(member.result, results[at]);
            return observes ? Ending.PASSED : Ending.FAILED;
        }

        private Object value(Object operand) throws ClassNotFoundException {
            return operand instanceof Earlier earlier ? results[earlier.step]
                    : operand instanceof Named named ? linker.type(named.type) : operand;
        }

        private static boolean meets(Object expected, Object value) {
            return expected == Plain.RETURNED || (expected instanceof Instance ? value != null
                    : expected instanceof Constant constant ? value instanceof Enum<?> actual && actual.name().equals(constant.name)
                    : Objects.equals(expected, value));
        }

        private Ending threw(Throwable thrown, Object expected) {
            if (thrown instanceof VirtualMachineError) {
                return thrown instanceof StackOverflowError ? Ending.OVERRAN : Ending.UNCLEAR;
            }
            String type = thrown.getClass().getName();
            if (observes) {
                seen[at] = new Threw(type, message(thrown));
                // The number in an anonymous class's name is not the same in the rewritten program.
                return thrown instanceof Exception && !thrown.getClass().isAnonymousClass() ? Ending.PASSED : Ending.UNCLEAR;
            }
            boolean sameType = expected instanceof Threw wanted && wanted.type.equals(type);
            String wanted = sameType ? ((Threw) expected).message : null;
            if (sameType && (wanted == null || wanted.equals(thrown.getMessage()))) {
                return Ending.PASSED;
            }
            seen[at] = new Threw(type, sameType ? message(thrown) : null);
            return Ending.FAILED;
        }

        private String message(Throwable thrown) {
            if (IMPLICIT.contains(thrown.getClass().getName())) {
                return null;
            }
            StackTraceElement[] frames = thrown.getStackTrace();
            boolean own = frames.length > 0 && linker.isOwn(frames[0]) && thrown.getCause() == null;
            String message = own ? thrown.getMessage() : null;
            return message != null && isAssertable(message) && !message.equals("/ by zero") ? message : null;
        }

        private Object describe(Class<?> declared, Object value) {
            if (declared == void.class) {
                return Plain.RETURNED;
            }
            if (declared.isEnum() && value != null) {
                return new Constant(((Enum<?>) value).name());
            }
            boolean literal = value instanceof String text ? isAssertable(text)
                    : value == null || value instanceof Integer || value instanceof Boolean || value instanceof Double
                    || value instanceof Long || value instanceof Character || value instanceof Float
                    || value instanceof Byte || value instanceof Short;
            return literal ? value : new Instance(linker.number(value.getClass()));
        }

        /** Every identity hash is 1 where tests are made, and homhunt's name is in its paths and stack traces. */
        private static boolean isAssertable(String text) {
            if (text.length() > LONGEST_TEXT || text.contains("@1") || text.contains("homhunt") || text.contains("$$Lambda")) {
                return false;
            }
            for (int i = 0; i < text.length(); i += Character.charCount(text.codePointAt(i))) {
                if (Character.getType(text.codePointAt(i)) == Character.SURROGATE) {
                    return false;
                }
            }
            return true;
        }
    }
}
