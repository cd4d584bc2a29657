/** Hoare's selection. */
public final class Find {
    private Find() {}

    /** Reorders the array so that nothing before index f is greater than a[f], and nothing after it less. */
    public static int[] find(int[] a, int f) {
        int low = 0;
        int high = a.length - 1;
        while (low < high) {
            int pivot = a[f];
            int i = low;
            int j = high;
            while (i <= j) {
                while (a[i] < pivot) {
                    i++;
                }
                while (pivot < a[j]) {
                    j--;
                }
                if (i <= j) {
                    int held = a[i];
                    a[i] = a[j];
                    a[j] = held;
                    i++;
                    j--;
                }
            }
            if (f <= j) {
                high = j;
            } else if (i <= f) {
                low = i;
            } else {
                break;
            }
        }
        return a;
    }
}
