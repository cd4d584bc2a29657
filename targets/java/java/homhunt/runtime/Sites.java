package homhunt.runtime;

/**
 * What rewritten sources call. A slot is both a switch, where 0 means the original, and a mark in
 * the footprint. The modes are those of schemata/switch.rs.
 */
public final class Sites {
    private static final int ADD = 1, SUBTRACT = 2, MULTIPLY = 3, DIVIDE = 4, REMAINDER = 5;
    private static final int AND = 6, OR = 7, XOR = 8, AND_THEN = 9, OR_ELSE = 10;
    private static final int SHIFT_LEFT = 11, SHIFT_RIGHT = 12, SHIFT_UNSIGNED = 13, LEFT = 14;
    private static final int NEGATE = 1, COMPLEMENT = 2;
    private static final int ZERO = 1, ONE = 2, NEXT = 3, PREVIOUS = 4;
    private static final int POSTFIX = 4;

    private Sites() {}

    public static int at(int slot) {
        int mode = Slots.STATE[slot];
        return mode >= 0 ? mode : Slots.reach(slot);
    }

    public static int at(int slot, int original) {
        int mode = at(slot);
        return mode == 0 ? original : mode;
    }

    public static boolean off(int slot) {
        return at(slot) == 0;
    }

    public static boolean is(int slot, int mode) {
        return at(slot) == mode;
    }

    /** Whether to take a copy. The next slot marks that some copy was taken. */
    public static boolean copy(int slot, int mode) {
        return at(slot) == mode && off(slot + 1);
    }

    /** Is never called. As an operand of {@code ?:} it stops numeric promotion of the other. */
    public static <T> T never() {
        throw new AssertionError();
    }

    public static boolean always() {
        return true;
    }

    public static boolean negate(int slot, boolean value) {
        return off(slot) == value;
    }

    /** Marks which value a variable had. */
    public static boolean seen(int slot, boolean value) {
        at(slot + (value ? 2 : 1));
        return value;
    }

    /** Marks how the operands relate; a mode has one bit for each relation that makes it true. */
    private static boolean relate(int slot, int original, int relation) {
        at(slot + 1 + relation);
        return (at(slot, original) >> relation & 1) != 0;
    }

    public static boolean compare(int slot, int original, int a, int b) {
        return relate(slot, original, a < b ? 0 : a == b ? 1 : 2);
    }

    public static boolean compare(int slot, int original, long a, long b) {
        return relate(slot, original, a < b ? 0 : a == b ? 1 : 2);
    }

    public static boolean compare(int slot, int original, float a, float b) {
        return compare(slot, original, (double) a, (double) b);
    }

    public static boolean compare(int slot, int original, double a, double b) {
        return relate(slot, original, a < b ? 0 : a == b ? 1 : a > b ? 2 : 3);
    }

    /** Packs a logical operator with the value of its left operand. */
    public static int left(int slot, int original, boolean value) {
        return at(slot, original) << 1 | (seen(slot, value) ? 1 : 0);
    }

    /** Stands for the int on top of the operand stack: the call is rewritten to {@code dup}. */
    public static native int top();

    public static boolean needsRight(int left) {
        return left != AND_THEN << 1 && left != (OR_ELSE << 1 | 1) && left >> 1 != LEFT;
    }

    public static boolean logic(int left, boolean right) {
        boolean value = (left & 1) != 0;
        return switch (left >> 1) {
            case AND, AND_THEN -> value & right;
            case OR, OR_ELSE -> value | right;
            case XOR -> value ^ right;
            case LEFT -> value;
            default -> right;
        };
    }

    public static String join(int mode, String a, String b) {
        return mode == ADD ? String.valueOf(a).concat(String.valueOf(b)) : mode == LEFT ? a : b;
    }

    // Java has no way to write the rest once for all numeric types. The mode stands between the
    // operands because that is the order on the stack in a compound assignment.

    public static int apply(int a, int mode, int b) {
        return switch (mode) {
            case ADD -> a + b;
            case SUBTRACT -> a - b;
            case MULTIPLY -> a * b;
            case DIVIDE -> a / b;
            case REMAINDER -> a % b;
            case AND -> a & b;
            case OR -> a | b;
            case XOR -> a ^ b;
            case SHIFT_LEFT -> a << b;
            case SHIFT_RIGHT -> a >> b;
            case SHIFT_UNSIGNED -> a >>> b;
            case LEFT -> a;
            default -> b;
        };
    }

    public static long apply(long a, int mode, long b) {
        return switch (mode) {
            case ADD -> a + b;
            case SUBTRACT -> a - b;
            case MULTIPLY -> a * b;
            case DIVIDE -> a / b;
            case REMAINDER -> a % b;
            case AND -> a & b;
            case OR -> a | b;
            case XOR -> a ^ b;
            case SHIFT_LEFT -> a << b;
            case SHIFT_RIGHT -> a >> b;
            case SHIFT_UNSIGNED -> a >>> b;
            case LEFT -> a;
            default -> b;
        };
    }

    public static float apply(float a, int mode, float b) {
        // A double holds these results closely enough that rounding twice changes none.
        return (float) apply((double) a, mode, (double) b);
    }

    public static double apply(double a, int mode, double b) {
        return switch (mode) {
            case ADD -> a + b;
            case SUBTRACT -> a - b;
            case MULTIPLY -> a * b;
            case DIVIDE -> a / b;
            case REMAINDER -> a % b;
            case LEFT -> a;
            default -> b;
        };
    }

    /** The type of a shift is that of its left operand alone. */
    public static int shift(int a, int mode, long b) {
        return apply(a, mode, (int) b);
    }

    public static long shift(long a, int mode, long b) {
        return apply(a, mode, b);
    }

    // In `x += compound(mode, y)`, this call and the addition are rewritten to one call of apply.

    public static native boolean compound(int mode, boolean operand);

    public static native int compound(int mode, int operand);

    public static native long compound(int mode, long operand);

    public static native float compound(int mode, float operand);

    public static native double compound(int mode, double operand);

    public static int unary(int mode, int a) {
        return mode == NEGATE ? -a : mode == COMPLEMENT ? ~a : a;
    }

    public static long unary(int mode, long a) {
        return mode == NEGATE ? -a : mode == COMPLEMENT ? ~a : a;
    }

    public static float unary(int mode, float a) {
        return mode == NEGATE ? -a : a;
    }

    public static double unary(int mode, double a) {
        return mode == NEGATE ? -a : a;
    }

    /** What {@code ++} or {@code --} adds: the low two bits of its mode, less 2. */
    public static int delta(int slot, int original) {
        return (at(slot, original) & 3) - 2;
    }

    /** The value of {@code ++} or {@code --}, given the variable's new value. */
    public static long stepped(int slot, int original, long value) {
        return (at(slot, original) & POSTFIX) == 0 ? value : value - delta(slot, original);
    }

    public static int literal(int slot, int c) {
        return off(slot) ? c : (int) changed(at(slot), c);
    }

    public static long literal(int slot, long c) {
        return off(slot) ? c : changed(at(slot), c);
    }

    public static float literal(int slot, float c) {
        return (float) literal(slot, (double) c);
    }

    public static double literal(int slot, double c) {
        return switch (at(slot)) {
            case 0 -> c;
            case ZERO -> 0;
            case ONE -> 1;
            case NEXT -> c + 1;
            case PREVIOUS -> c - 1;
            default -> -c;
        };
    }

    private static long changed(int mode, long c) {
        return switch (mode) {
            case ZERO -> 0;
            case ONE -> 1;
            case NEXT -> c + 1;
            case PREVIOUS -> c - 1;
            default -> -c;
        };
    }
}
