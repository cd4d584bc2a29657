/** The kind of a triangle. */
public final class Trityp {
    public static final int SCALENE = 1;
    public static final int ISOSCELES = 2;
    public static final int EQUILATERAL = 3;
    public static final int NONE = 4;

    private Trityp() {}

    /** The kind of the triangle with these sides, each below 2^30. */
    public static int kind(int a, int b, int c) {
        if (a <= 0 || b <= 0 || c <= 0) {
            return NONE;
        }
        int equal = 0;
        if (a == b) {
            equal = equal + 1;
        }
        if (a == c) {
            equal = equal + 2;
        }
        if (b == c) {
            equal = equal + 3;
        }
        if (equal == 0) {
            return a + b <= c || b + c <= a || a + c <= b ? NONE : SCALENE;
        }
        if (equal > 3) {
            return EQUILATERAL;
        }
        if (equal == 1 && a + b > c || equal == 2 && a + c > b || equal == 3 && b + c > a) {
            return ISOSCELES;
        }
        return NONE;
    }
}
