import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import net.automatalib.alphabet.Alphabet;
import net.automatalib.alphabet.impl.Alphabets;
import net.automatalib.automaton.transducer.impl.CompactMealy;
import net.automatalib.util.automaton.conformance.WMethodTestsIterator;
import net.automatalib.util.automaton.conformance.WpMethodTestsIterator;
import net.automatalib.word.Word;

/**
 * Prints the median seconds that AutomataLib takes, once warm, to make a suite: first as a list,
 * then only streamed. The arguments are {@code w} or {@code wp}, and a model as the bench writes it.
 */
public final class AutomataLibTime {
    private static final double WARM_UP_SECONDS = 2;
    private static final int REPEATS = 3;

    private AutomataLibTime() {}

    public static void main(String[] args) throws IOException {
        CompactMealy<Integer, Integer> machine = read(Path.of(args[1]));
        // Streaming goes first, so that it does not pay for the garbage of the lists.
        double streamed = median(args[0], machine, false);
        System.out.println(median(args[0], machine, true));
        System.out.println(streamed);
    }

    private static double median(String method, CompactMealy<Integer, Integer> machine, boolean keep) {
        double spent = 0;
        while (spent < WARM_UP_SECONDS) {
            spent += seconds(method, machine, keep);
        }
        double[] times = new double[REPEATS];
        Arrays.setAll(times, repeat -> seconds(method, machine, keep));
        Arrays.sort(times);
        return times[REPEATS / 2];
    }

    private static double seconds(String method, CompactMealy<Integer, Integer> machine, boolean keep) {
        long start = System.nanoTime();
        Alphabet<Integer> inputs = machine.getInputAlphabet();
        Iterator<Word<Integer>> tests = method.equals("w")
                ? new WMethodTestsIterator<>(machine, inputs, 0)
                : new WpMethodTestsIterator<>(machine, inputs, 0);
        long symbols = 0;
        List<Word<Integer>> suite = new ArrayList<>();
        while (tests.hasNext()) {
            Word<Integer> test = tests.next();
            symbols += test.length();
            if (keep) {
                suite.add(test);
            }
        }
        if (symbols == 0 || keep && suite.isEmpty()) {
            throw new IllegalStateException("the suite is empty");
        }
        return (System.nanoTime() - start) / 1e9;
    }

    private static CompactMealy<Integer, Integer> read(Path path) throws IOException {
        // Each row is a state, its target, the input and the output.
        List<int[]> rows = Files.readAllLines(path).stream()
                .filter(line -> line.contains("->"))
                .map(line -> Arrays.stream(line.split("\\D+")).mapToInt(Integer::parseInt).toArray())
                .toList();
        int[] last = rows.get(rows.size() - 1);
        CompactMealy<Integer, Integer> machine = new CompactMealy<>(Alphabets.integers(0, last[2]));
        for (int state = 0; state <= last[0]; state++) {
            machine.addState();
        }
        machine.setInitialState(0);
        for (int[] row : rows) {
            machine.setTransition(row[0], row[2], row[1], Integer.valueOf(row[3]));
        }
        return machine;
    }
}
