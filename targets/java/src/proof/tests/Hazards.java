// A finally block and a catch clause see what a jump or a throw leaves.
class FinallyCase extends State {
    Object run(int a, int b, long l, double d, boolean p, Integer w, int[] u, int[] v, State o, String t) {
        int n = a;
        try {
            try {
                n = u[b] + n;
                if (n > 1) {
                    return n;
                }
                n = 1 / n;
            } finally {
                g = n;
            }
        } catch (ArithmeticException failure) {
            return a;
        }
        return b;
    }
}

// Labels, and a jump that passes through a finally block.
class JumpsCase extends State {
    Object run(int a, int b, long l, double d, boolean p, Integer w, int[] u, int[] v, State o, String t) {
        int n = 0;
        outer:
        for (int i = 0; i < 3; i++) {
            for (int j = 0; j < 2; j++) {
                try {
                    if (j == a) {
                        continue outer;
                    }
                    if (i == b) {
                        break outer;
                    }
                } finally {
                    n = n + i;
                }
            }
        }
        return n;
    }
}

// An edit changes a type, and with it a method, a box or the type of a choice.
class OverloadsCase extends State {
    Object run(int a, int b, long l, double d, boolean p, Integer w, int[] u, int[] v, State o, String t) {
        kept = pick(c) + pick(y + 0) + pick(a + 0L) + pick(w + 0);
        if (b > 0) {
            return p ? c : a * 0;
        }
        var copy = y * 1;
        return b == 0 ? (Object) copy : (Object) (l * 1.0);
    }
}

// Boxes and strings that are equal need not be the same.
class IdentityCase extends State {
    Object run(int a, int b, long l, double d, boolean p, Integer w, int[] u, int[] v, State o, String t) {
        Integer first = a;
        Integer second = first + 0;
        String text = t + "";
        kept = (first == second) + " " + (first + 0 == second) + (text == t) + ("a" + a * 0 == "a0");
        return w >= second && w <= second;
    }
}

// Two names for one object or array.
class AliasesCase extends State {
    Object run(int a, int b, long l, double d, boolean p, Integer w, int[] u, int[] v, State o, String t) {
        f = a;
        o.f = b;
        u[0] = f;
        v[0] = o.f - 1;
        g = u[0] + f;
        f = f + 0;
        return v[0];
    }
}

// What is evaluated before an exception or a call.
class OrderCase extends State {
    Object run(int a, int b, long l, double d, boolean p, Integer w, int[] u, int[] v, State o, String t) {
        u[f++] = noisy(g) + g;
        kept = o + " " + f + w;
        v[a] += a / b;
        return w + f++;
    }
}

// Falling through, and switches that give a value.
class SwitchesCase extends State {
    Object run(int a, int b, long l, double d, boolean p, Integer w, int[] u, int[] v, State o, String t) {
        int n = a;
        switch (b) {
            case 0:
                n = n + 1;
            default:
                n = n * 2;
                break;
            case 1:
                f = n;
        }
        switch (t) {
            case "a" -> g = n;
            case "" -> n = 0;
            default -> { }
        }
        return n + switch (a) {
            case 1, 2 -> n;
            default -> {
                n = a - 1;
                yield n;
            }
        };
    }
}

// A compact constructor stores its parameters after its last statement.
class RecordsCase extends State {
    record Pair(int low, int high) {
        Pair {
            if (low > high) {
                throw new IllegalArgumentException();
            }
        }

        int width() {
            return low <= high ? high - low : 0;
        }
    }

    Object run(int a, int b, long l, double d, boolean p, Integer w, int[] u, int[] v, State o, String t) {
        Pair pair = new Pair(a, b);
        return pair.low() * 3 + pair.high() + pair.width();
    }
}

// Lambdas and inner classes keep values and an enclosing instance.
class CapturesCase extends State {
    class Inner {
        int f = 1;

        int sum() {
            return f + g + CapturesCase.this.f;
        }
    }

    Object run(int a, int b, long l, double d, boolean p, Integer w, int[] u, int[] v, State o, String t) {
        int n = a + 0;
        java.util.function.IntUnaryOperator shift = x -> x + n;
        Object anonymous = new Object() {
            @Override
            public int hashCode() {
                return n - b;
            }
        };
        return shift.applyAsInt(1) + anonymous.hashCode() + new Inner().sum();
    }
}

// A private method is known by its calls, unless it is handed on.
class CallersCase extends State {
    private int clamp(int value) {
        return value > 3 ? 3 : value;
    }

    private static int halve(int value) {
        return value >= 0 ? value / 2 : 0;
    }

    private boolean odd(int value) {
        return value % 2 == 1;
    }

    Object run(int a, int b, long l, double d, boolean p, Integer w, int[] u, int[] v, State o, String t) {
        java.util.function.IntUnaryOperator handed = CallersCase::halve;
        return clamp(a & 3) + halve(b & 7) + handed.applyAsInt(a) + (odd(b & 7) ? 1 : 0);
    }
}

// What is known of strings.
class StringsCase extends State {
    Object run(int a, int b, long l, double d, boolean p, Integer w, int[] u, int[] v, State o, String t) {
        int at = t.indexOf('=', a);
        if (at == -1 || t.length() == 1) {
            return t.startsWith("-") && t.length() > 0 ? t.lastIndexOf("", b) : t.indexOf("", a) - a;
        }
        String rest = t.substring(at + 1);
        StringBuilder built = new StringBuilder().append(f++).append(rest);
        kept = built.length() > 0 && !"=b".equals(t) ? built.append(f).toString() : t.endsWith("c");
        return rest.length() > 0 && rest.charAt(0) >= 'b' ? rest : t.substring(0, at);
    }
}

// NaN, the two zeros, and rounding.
class RealsCase extends State {
    Object run(int a, int b, long l, double d, boolean p, Integer w, int[] u, int[] v, State o, String t) {
        r = d - r + 0;
        kept = d < r ? d * 1 : d >= r ? -d + d : 0.0;
        g = Math.signum(a) * Math.signum(d) < 0 && Math.round(d * d) > 0 ? Long.compareUnsigned(l, 1) : 2;
        float small = (float) d;
        return small + 0f == d || d != d ? Math.abs(d) / r : (int) d + a / 1.0;
    }
}

// Counters that overflow, or that skip their limit.
class CountersCase extends State {
    Object run(int a, int b, long l, double d, boolean p, Integer w, int[] u, int[] v, State o, String t) {
        int n = 0;
        for (int i = a; i >= a && i <= b && n < 5; i++) {
            n += i > 0 ? 1 : 2;
        }
        for (byte i = y; i > 0 && n < 9; i += 50) {
            n++;
        }
        for (int i = 0; i < u.length; i += 2) {
            n += u[i];
        }
        return n;
    }
}

// Fields that are final or private, and what can be known of them.
class FieldsCase extends State {
    private final int fixed;
    private int count;
    private int level = 1;
    private final java.util.List<Integer> list = new java.util.ArrayList<>();

    FieldsCase() {
        log = peek();
        fixed = 2;
        kept = fixed + peek();
    }

    int peek() {
        return fixed > 0 ? 1 : 0;
    }

    void raise(int by) {
        if (count < 2) {
            count++;
        }
        level = by > 0 ? by : 1;
        list.add(by);
    }

    Object run(int a, int b, long l, double d, boolean p, Integer w, int[] u, int[] v, State o, String t) {
        for (int i = 0; i < (a & 3); i++) {
            raise(b);
        }
        return (count > 1 ? 1 : 0) + (level > 0 ? 2 : 0) + (list.size() > 0 ? 4 : 0) + (list.isEmpty() ? 8 : fixed);
    }
}

// Patterns, casts and resources.
class PatternsCase extends State {
    Object run(int a, int b, long l, double d, boolean p, Integer w, int[] u, int[] v, State o, String t) {
        Object any = p ? t : w;
        int n = a;
        try (java.util.stream.IntStream letters = t.chars()) {
            n = letters.count() > 1 ? n + 1 : n;
        }
        if (any instanceof String text && text.length() > 0) {
            return text;
        }
        synchronized (o) {
            n = n + (Integer) any;
        }
        return n;
    }
}
