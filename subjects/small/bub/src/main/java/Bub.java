/** Bubble sort. */
public final class Bub {
    private Bub() {}

    /** Sorts the array in ascending order, and returns it. */
    public static int[] sort(int[] a) {
        int last = a.length - 1;
        boolean swapped = true;
        while (swapped) {
            swapped = false;
            for (int i = 0; i < last; i++) {
                if (a[i] > a[i + 1]) {
                    int held = a[i];
                    a[i] = a[i + 1];
                    a[i + 1] = held;
                    swapped = true;
                }
            }
            last = last - 1;
        }
        return a;
    }
}
