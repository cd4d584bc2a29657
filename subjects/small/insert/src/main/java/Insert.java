/** Insertion sort. */
public final class Insert {
    private Insert() {}

    /** Sorts the array in ascending order, and returns it. */
    public static int[] sort(int[] a) {
        for (int i = 1; i < a.length; i++) {
            int key = a[i];
            int j = i - 1;
            while (j >= 0 && a[j] > key) {
                a[j + 1] = a[j];
                j = j - 1;
            }
            a[j + 1] = key;
        }
        return a;
    }
}
