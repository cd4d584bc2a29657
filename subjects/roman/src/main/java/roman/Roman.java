package roman;

/** A Roman numeral from I to MMMCMXCIX. */
public final class Roman implements Comparable<Roman> {
    private static final int LARGEST = 3999;
    private static final String LETTERS = "IVXLCDM";

    private final int value;

    public Roman(int value) {
        if (value < 1 || value > LARGEST) {
            throw new IllegalArgumentException("no numeral for " + value);
        }
        this.value = value;
    }

    /** Reads a numeral in either case. Only the standard, shortest form is accepted. */
    public static Roman parse(String text) {
        if (text == null || text.isEmpty()) {
            throw new NumberFormatException("empty numeral");
        }
        int total = 0;
        int previous = 0;
        for (int i = text.length() - 1; i >= 0; i--) {
            int current = valueOf(text.charAt(i));
            if (current < previous) {
                total -= current;
            } else {
                total += current;
            }
            previous = current;
        }
        if (total > LARGEST || !new Roman(total).toString().equalsIgnoreCase(text)) {
            throw new NumberFormatException("malformed numeral " + text);
        }
        return new Roman(total);
    }

    private static int valueOf(char letter) {
        int position = LETTERS.indexOf(Character.toUpperCase(letter));
        if (position < 0) {
            throw new NumberFormatException("no such letter: " + letter);
        }
        int worth = position % 2 == 0 ? 1 : 5;
        for (int power = 0; power < position / 2; power++) {
            worth *= 10;
        }
        return worth;
    }

    public int value() {
        return value;
    }

    public Roman plus(Roman other) {
        return new Roman(value + other.value);
    }

    public Roman minus(Roman other) {
        return new Roman(value - other.value);
    }

    public Roman times(Roman other) {
        return new Roman(value * other.value);
    }

    /** The numeral without subtractive pairs, as on clock faces: IIII for IV. */
    public String toAdditiveString() {
        return write(false);
    }

    @Override
    public String toString() {
        return write(true);
    }

    private String write(boolean subtractive) {
        StringBuilder text = new StringBuilder();
        int rest = value;
        int one = LETTERS.length() - 1;
        for (int unit = 1000; unit > 0; unit /= 10) {
            writeDigit(text, rest / unit, one, subtractive);
            rest %= unit;
            one -= 2;
        }
        return text.toString();
    }

    private static void writeDigit(StringBuilder text, int digit, int one, boolean subtractive) {
        if (subtractive && digit % 5 == 4) {
            text.append(LETTERS.charAt(one));
            text.append(LETTERS.charAt(digit == 4 ? one + 1 : one + 2));
            return;
        }
        if (digit >= 5) {
            text.append(LETTERS.charAt(one + 1));
        }
        for (int count = digit % 5; count > 0; count--) {
            text.append(LETTERS.charAt(one));
        }
    }

    @Override
    public int compareTo(Roman other) {
        return value - other.value;
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Roman numeral && numeral.value == value;
    }

    @Override
    public int hashCode() {
        return value;
    }
}
