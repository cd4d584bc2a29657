package homhunt.compiler;

import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.EOFException;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;

/**
 * What a warm compiler is asked. A request is three lists of strings: the options, the files, and the
 * files whose trees are wanted. With none of the last it compiles. The answer is one line of JSON.
 */
public final class Requests {
    /** A compiler. Its answer has the fields of {@code Answer} in build/compiler.rs. */
    public interface Compiler {
        /** Carries out one request. */
        Json answer(List<String> options, List<String> paths, List<String> wanted) throws IOException;
    }

    private Requests() {}

    /** Answers requests until the input ends. */
    public static void serve(Compiler compiler) throws IOException {
        DataInputStream in = new DataInputStream(new BufferedInputStream(System.in));
        OutputStream out = new FileOutputStream(FileDescriptor.out);
        // Annotation processors may print.
        System.setOut(System.err);
        ProcessHandle.current().parent()
                .ifPresent(parent -> parent.onExit().thenRun(() -> Runtime.getRuntime().halt(1)));
        try {
            while (true) {
                Json answer = compiler.answer(strings(in), strings(in), strings(in));
                out.write((answer + "\n").getBytes(StandardCharsets.UTF_8));
            }
        } catch (EOFException done) {
            Runtime.getRuntime().halt(0);
        }
    }

    private static List<String> strings(DataInputStream in) throws IOException {
        List<String> strings = new ArrayList<>();
        for (int left = in.readInt(); left > 0; left--) {
            strings.add(new String(in.readNBytes(in.readInt()), StandardCharsets.UTF_8));
        }
        return strings;
    }
}
