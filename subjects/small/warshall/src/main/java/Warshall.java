import java.util.Arrays;

/** The transitive closure of a graph, by Warshall's algorithm. */
public final class Warshall {
    private Warshall() {}

    /** The matrix of paths, as text. Node i has an edge to node j if bit j of rows[i] is set. */
    public static String closure(int[] rows) {
        int n = rows.length;
        boolean[][] path = new boolean[n][n];
        for (int from = 0; from < n; from++) {
            for (int to = 0; to < n; to++) {
                path[from][to] = (rows[from] >> to & 1) == 1;
            }
        }
        for (int k = 0; k < n; k++) {
            for (int i = 0; i < n; i++) {
                for (int j = 0; j < n; j++) {
                    if (path[i][k] && path[k][j]) {
                        path[i][j] = true;
                    }
                }
            }
        }
        return Arrays.deepToString(path);
    }
}
