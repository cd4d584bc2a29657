/** The median of three numbers. */
public final class Mid {
    private Mid() {}

    /** The number that is neither below nor above both others. */
    public static int mid(int x, int y, int z) {
        int middle = z;
        if (y < z) {
            if (x < y) {
                middle = y;
            } else if (x < z) {
                middle = x;
            }
        } else if (x > y) {
            middle = y;
        } else if (x > z) {
            middle = x;
        }
        return middle;
    }
}
