package t;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.fail;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.*;
import p.Box;

abstract class Base {
    protected Box box;

    @Before
    void setUp() {
        box = make();
    }

    abstract Box make();

    // > Object[]("sub") Box(#0) put(#1,Null)
    @Test
    void inherited() {
        box.put(null);
    }
}

class Derived extends Base {
    @Override
    Box make() {
        return new Box("sub");
    }
}

class Plain {
    private static final int[][] ROWS = {{1, 2}, {3, 4}};
    private long field = 5;

    // > of(Long(-21),0.75,Char(98),Boolean(true)) put(#0,"a\0é😀-1x") put(#1,Byte(-1))
    @Test
    void computesWhatItCan() {
        int one = 1;
        char x = 'x';
        Box.of(-(field++ << 2) - one, one / 2f + 0.25, (char) ('a' + one), field > 5)
            .put("a\0\u00e9\ud83d\ude00" + -one + x)
            .put((byte) (-one >>> 24));
    }

    // > twice(3) twice(-1)
    @Test
    void followsTablesLoopsAndHelpers() {
        for (int[] row : ROWS) {
            check(row[0], row[1]);
        }
    }

    private static void check(int a, int b) {
        switch (a) {
            case 1 -> Box.twice(a + b);
            case 3 -> Box.twice(a - b);
            default -> Box.twice(0);
        }
    }

    // > Get:EMPTY() put(#0,1) equals(#0,#1) put(#0,2) put(#0,3) twice(4)
    @Test
    void dropsAssertionsAndKeepsTheirCalls() {
        Box box = Box.EMPTY;
        assertEquals(new StringBuilder("unused").toString(), box, box.put(1));
        assertThrows(RuntimeException.class, () -> box.put(2));
        try {
            box.put(3);
            fail();
        } catch (RuntimeException expected) {
            box.put("handler");
        }
        if (box.size != 0) {
            throw new AssertionError();
        }
        Box.twice(4);
    }

    // > Get:EMPTY() ArrayList() add(#1,"x") put(#0,#1) iterator(#3) hasNext(#4) next(#4) put(#0,#6) hasNext(#4)
    @Test
    void buildsCollectionsAndTakesAnUnknownLoopOnce() {
        List<String> list = new ArrayList<>();
        list.add("x");
        Box box = Box.EMPTY;
        for (String item : box.put(list)) {
            box.put(item);
        }
        list.add("too late to matter");
    }

    private record Row(int number) {}

    // > twice(5) twice(6) twice(5) twice(6)
    @Test
    void readsItsOwnLists() {
        List<Row> rows = new ArrayList<>(List.of(new Row(5)));
        rows.add(new Row(6));
        for (Row row : rows) {
            Box.twice(row.number());
        }
        rows.forEach(row -> Box.twice(row.number));
    }

    // > Get:EMPTY() int[](0,7) fill(#0,#1) SetElement:(#1,0,8) fill(#0,#1) Element:(#4,1) Set:size(#0,#5)
    @Test
    void sharesArrays() {
        int[] values = new int[2];
        values[1] += 7;
        Box box = Box.EMPTY;
        box.fill(values);
        values[0] = 8;
        box.size = box.fill(values)[1];
    }
}

class Tables {
    private static Box box;

    @BeforeAll
    static void setUp() {
        box = Box.EMPTY;
    }

    // > Get:EMPTY() put(#0,Char(97))
    // > Get:EMPTY() put(#0,Char(98))
    @ParameterizedTest
    @ValueSource(chars = {'a', 'b'})
    void values(char value) {
        box.put(value);
    }

    // > Get:EMPTY() put(#0,"a, b") put(#1,Long(2))
    @ParameterizedTest
    @CsvSource("2, 'a, b'")
    void lines(long number, String text) {
        box.put(text).put(number);
    }

    static Stream<Box> boxes() {
        return Stream.of(new Box(1), new Box(2));
    }

    // > Object[](1) Box(#0) put(#1,0)
    // > Object[](2) Box(#0) put(#1,0)
    @ParameterizedTest
    @MethodSource("boxes")
    void methods(Box given) {
        given.put(0);
    }
}

class Rows {
    private final int number;

    Rows(String name, int number) {
        this.number = number;
    }

    @Parameters
    static List<Object[]> rows() {
        return Arrays.asList(new Object[][] {{"a", 10}, {"b", 20}});
    }

    // > twice(10)
    // > twice(20)
    @Test
    void row() {
        Box.twice(number);
    }
}

class Old extends junit.framework.TestCase {
    private int number;

    protected void setUp() {
        number = 300;
    }

    // > twice(300)
    public void testByName() {
        Box.twice(number);
    }
}

class Outer {
    private int number;

    @Before
    void setUp() {
        number = 70_000;
    }

    class Inner {
        // > twice(70000)
        @Test
        void nested() {
            Box.twice(number);
        }
    }
}

class Endless {
    @Test
    void loops() {
        Box box = Box.EMPTY;
        for (int i = 0; ; i++) {
            box.put(i);
        }
    }
}
