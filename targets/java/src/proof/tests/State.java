import java.util.Arrays;
import java.util.Random;

/** What the methods under test work on, and a driver that compares them with their mutants. */
abstract class State {
    static int shared;
    int f;
    int g;
    char c;
    byte y;
    double r;
    long log;
    Object kept;

    abstract Object run(int a, int b, long l, double d, boolean p, Integer w, int[] u, int[] v, State o, String t);

    /** An effect that shows when it happened, changes a field, and may throw. */
    int noisy(int value) {
        log = log * 31 + value + 7L * f++ + 13L * g + shared;
        if (value == 3) {
            throw new IllegalStateException("three");
        }
        return value ^ g;
    }

    final int twice(int value) {
        return 2 * value + g;
    }

    String pick(int value) {
        return "int " + value;
    }

    String pick(char value) {
        return "char " + value;
    }

    String pick(long value) {
        return "long " + value;
    }

    String pick(Object value) {
        return "object " + value;
    }

    @Override
    public String toString() {
        return "state " + f;
    }
}

final class Driver {
    private static final int INPUTS = 1000;
    private static final int[] EXTREMES = {Integer.MIN_VALUE, Integer.MIN_VALUE + 1, Integer.MAX_VALUE,
        Integer.MAX_VALUE - 1, 127, -128, 65535, 32, 1 << 30, 1000};
    private static final double[] REALS = {0.0, -0.0, 1, -1, 2, 0.1, -0.1, Double.NaN, Double.POSITIVE_INFINITY,
        Double.NEGATIVE_INFINITY, 1e300, Double.MIN_VALUE};
    private static final String[] TEXTS = {null, "", "a", "-", "ab", "-a=", "=b", "a=b=c"};

    private Driver() {}

    /** Each argument is a mutant's class. Prints those that differ from their originals. */
    public static void main(String[] mutants) throws Exception {
        String original = "";
        long[] expected = null;
        for (String mutant : mutants) {
            if (!mutant.startsWith(original + "_")) {
                original = mutant.substring(0, mutant.indexOf('_'));
                expected = outcomes(original);
            }
            if (!Arrays.equals(expected, outcomes(mutant))) {
                System.out.println(mutant);
            }
        }
        System.exit(0);
    }

    /** Null if the class does not end. */
    private static long[] outcomes(String name) throws Exception {
        var constructor = Class.forName(name).getDeclaredConstructor();
        var task = new java.util.concurrent.FutureTask<>(() -> {
            long[] outcomes = new long[INPUTS];
            Random random = new Random(1);
            for (int input = 0; input < INPUTS; input++) {
                outcomes[input] = outcome((State) constructor.newInstance(), (State) constructor.newInstance(), random);
            }
            return outcomes;
        });
        new Thread(task).start();
        try {
            return task.get(1, java.util.concurrent.TimeUnit.MINUTES);
        } catch (java.util.concurrent.TimeoutException endless) {
            return null;
        }
    }

    private static int number(Random random) {
        return random.nextInt(4) == 0 ? EXTREMES[random.nextInt(EXTREMES.length)] : random.nextInt(8) - 3;
    }

    private static int[] array(Random random) {
        int[] array = random.nextInt(12) == 0 ? null : new int[random.nextInt(6)];
        for (int index = 0; array != null && index < array.length; index++) {
            array[index] = number(random);
        }
        return array;
    }

    private static long outcome(State self, State other, Random random) {
        State[] states = {self, other};
        for (State state : states) {
            state.f = number(random);
            state.g = number(random);
            state.c = (char) number(random);
            state.y = (byte) number(random);
            state.r = REALS[random.nextInt(REALS.length)];
        }
        State.shared = number(random);
        int[] u = array(random);
        int[] v = random.nextBoolean() ? u : array(random);
        Object result;
        try {
            result = self.run(number(random), number(random), (long) number(random) << 32 * random.nextInt(2),
                    REALS[random.nextInt(REALS.length)], random.nextBoolean(),
                    random.nextInt(8) == 0 ? null : Integer.valueOf(number(random)), u, v,
                    random.nextInt(8) == 0 ? null : states[random.nextInt(2)], TEXTS[random.nextInt(TEXTS.length)]);
        } catch (NullPointerException | ClassCastException failure) {
            // Their messages name variables and classes.
            result = failure.getClass();
        } catch (RuntimeException failure) {
            result = failure.toString();
        }
        long hash = Arrays.hashCode(new int[] {digest(result), State.shared, Arrays.hashCode(u), Arrays.hashCode(v)});
        for (State state : states) {
            for (long part : new long[] {state.f, state.g, state.c, state.y, Double.doubleToLongBits(state.r),
                state.log, digest(state.kept)}) {
                hash = (hash ^ part ^ hash >>> 29) * 0x9e3779b97f4a7c15L;
            }
        }
        return hash;
    }

    private static int digest(Object value) {
        return value == null ? 0 : value.hashCode() * 31 + value.getClass().hashCode();
    }
}
