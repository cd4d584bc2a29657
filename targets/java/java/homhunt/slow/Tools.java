package homhunt.slow;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.spi.ToolProvider;

/**
 * Runs the JDK's own javac, javap and jar, and AspectJ's ajc, on request, without a JVM's start-up each time.
 * A request is a line: the tool and its arguments. The answer is a line: the exit code and the
 * lines printed. NUL separates the fields of both.
 */
public final class Tools {
    private Tools() {}

    /** Serves until standard input ends. */
    public static void main(String[] args) throws IOException, ReflectiveOperationException {
        PrintStream answers = new PrintStream(System.out, true, StandardCharsets.UTF_8);
        // Annotation processors may print.
        System.setOut(System.err);
        BufferedReader requests = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        for (String request = requests.readLine(); request != null; request = requests.readLine()) {
            String[] words = request.split("\0", -1);
            StringWriter printed = new StringWriter();
            PrintWriter writer = new PrintWriter(printed);
            String[] arguments = Arrays.copyOfRange(words, 1, words.length);
            int code = words[0].equals("ajc") ? ajc(writer, arguments)
                    : ToolProvider.findFirst(words[0]).orElseThrow().run(writer, writer, arguments);
            writer.flush();
            answers.print(code + "\0" + printed.toString().replaceAll("\\R", "\0") + "\n");
            answers.flush();
        }
    }

    /** Exits as javac does: with 1 for a rejected program. ajc is on the class path only where it is needed. */
    private static int ajc(PrintWriter writer, String[] arguments) throws ReflectiveOperationException {
        List<String> complaints = new ArrayList<>();
        Class.forName("org.aspectj.tools.ajc.Main")
                .getMethod("bareMain", String[].class, boolean.class, List.class, List.class, List.class, List.class, List.class)
                .invoke(null, arguments, false, complaints, complaints, null, null, null);
        complaints.forEach(writer::println);
        return complaints.isEmpty() ? 0 : 1;
    }
}
