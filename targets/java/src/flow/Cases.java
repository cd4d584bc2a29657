import java.io.IOException;
import java.util.function.IntSupplier;

class Cases {
    static void risky() throws IOException {}

    static void use(Object value) {}

    // Cases

    int assignedTwice(boolean a) {
        int x;
        x = 1;
        if (a) x = 2; else x = 3;
        return x;
    }

    int assignedInCondition(boolean a, boolean b) {
        int x;
        if (a && (x = 1) > 0) return x;
        if (!b || (x = 2) < 0) throw new Error();
        return x;
    }

    int endless(int n) {
        while (true) {
            if (n % 2 == 0) break;
            if (n > 9) break;
        }
        for (; n + 1 < 10; ) use(n);
        do { continue; } while (n < 0);
        return 0;
    }

    int labelled(boolean a, boolean b) {
        int x;
        outer:
        for (;;) {
            while (a) {
                if (b) continue outer;
                x = 1;
                break outer;
            }
            x = 2;
            break;
        }
        block: { if (a) break block; return x; }
        return 1;
    }

    int finals(boolean a) {
        final int x;
        while (true) {
            if (a) { x = 1; break; }
        }
        int y;
        if (a) { y = 1; return y; }
        y = 2;
        IntSupplier later = () -> { if (a) return x; return y; };
        return later.getAsInt();
    }

    int exceptions(boolean a) {
        int x;
        try {
            risky();
            if (a) throw new IOException();
            x = 1;
        } catch (IOException | IllegalStateException e) {
            return 0;
        } finally {
            use(a);
        }
        try { try { risky(); } catch (IOException e) { use(e); } risky(); } catch (IOException e) { x = 2; }
        try { return x; } finally { if (a) return 1; }
    }

    int switches(int n) {
        int x;
        switch (n) {
            case 0: int y = 1; x = y; break;
            case 1: y = 2; x = y;
            default: x = 3;
        }
        int z = switch (n) {
            case 0 -> 1;
            case 1 -> throw new Error();
            default -> { if (n > 2) yield x; yield 2; }
        };
        switch (n) {
            case 0 -> { return z; }
            default -> throw new Error();
        }
    }

    boolean bindings(Object o, boolean a) {
        if (o instanceof Integer i && a) use(i);
        if (!(o instanceof String s) || a) return false;
        while (!(o instanceof Long l)) use(a);
        use(l);
        return o instanceof Byte b && b != null && s != null;
    }

    Object nested(boolean a) {
        return new Object() {
            final int field;
            { int x; if (a) x = 1; else throw new Error(); field = x; }
        };
    }

    Object constants() {
        enum Sign {
            PLUS { int of(boolean a) { if (a) return 0; return 1; } },
            MINUS(Math.random() < 1) { int of(boolean a) { return -1; } };
            Sign() {}
            Sign(boolean a) {}
            abstract int of(boolean a);
        }
        return Sign.PLUS;
    }

    Object constructed() {
        class Local {
            final boolean field;
            Local(boolean a) {
                if (a) { this.field = true; return; }
                field = false;
                assert field || a : field;
            }
        }
        return new Local(true);
    }
}
