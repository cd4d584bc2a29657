package homhunt.worker;

import java.io.EOFException;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;

/**
 * The pipes to homhunt, which worker/wire.rs describes. They are not the standard streams, so that
 * nothing a test or the JVM prints or reads can harm them.
 */
final class Wire {
    private final InputStream in = new FileInputStream("/dev/fd/3");
    private final OutputStream out = new FileOutputStream("/dev/fd/4");
    private final byte[] incoming = new byte[1 << 16];
    private final byte[] outgoing = new byte[1 << 16];
    private int read;
    private int available;
    private int written;

    Wire() throws IOException {}

    private int readByte() throws IOException {
        if (read == available) {
            read = 0;
            available = in.read(incoming);
            if (available <= 0) {
                throw new EOFException();
            }
        }
        return incoming[read++] & 0xff;
    }

    int readInt() throws IOException {
        return readByte() | readByte() << 8 | readByte() << 16 | readByte() << 24;
    }

    long readLong() throws IOException {
        return Integer.toUnsignedLong(readInt()) | (long) readInt() << 32;
    }

    int[] readInts() throws IOException {
        int[] values = new int[readInt()];
        for (int i = 0; i < values.length; i++) {
            values[i] = readInt();
        }
        return values;
    }

    String readText() throws IOException {
        byte[] bytes = new byte[readInt()];
        for (int i = 0; i < bytes.length; i++) {
            bytes[i] = (byte) readByte();
        }
        return new String(bytes, StandardCharsets.UTF_8);
    }

    void writeInt(int value) throws IOException {
        if (written + 4 > outgoing.length) {
            flush();
        }
        outgoing[written] = (byte) value;
        outgoing[written + 1] = (byte) (value >> 8);
        outgoing[written + 2] = (byte) (value >> 16);
        outgoing[written + 3] = (byte) (value >> 24);
        written += 4;
    }

    void writeLong(long value) throws IOException {
        writeInt((int) value);
        writeInt((int) (value >> 32));
    }

    void writeText(String text) throws IOException {
        byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
        writeInt(bytes.length);
        flush();
        out.write(bytes);
    }

    /** Writes the words of a bit set that are not empty, and clears them. */
    void writeFootprint(long[] words) throws IOException {
        for (int index = 0; index < words.length; index++) {
            if (words[index] != 0) {
                writeInt(index);
                writeLong(words[index]);
                words[index] = 0;
            }
        }
        writeInt(-1);
    }

    void flush() throws IOException {
        out.write(outgoing, 0, written);
        written = 0;
    }
}
