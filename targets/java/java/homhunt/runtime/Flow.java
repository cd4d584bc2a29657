package homhunt.runtime;

import java.util.Arrays;

/**
 * Follows the definitions in one call of a method, and marks a slot for each definition-use pair
 * that the call covers. The numbers are those of dataflow/probes.rs.
 *
 * <p>A variable's cell holds the number of its last definition. A decision has a range of cells, one
 * for each of its uses, that hold the use's slot until the edge is known.
 */
public final class Flow {
    private static final int TRUE = 0, FALSE = 1;
    /** In a decision's first cell: a pattern has been tried, and has not reported a match. */
    private static final int TRIED = -1;

    private final int[] cells;

    private Flow(int cells) {
        this.cells = new int[cells];
    }

    public static Flow start(int cells) {
        return new Flow(cells);
    }

    public Flow define(int variable, int definition) {
        cells[variable] = definition;
        return this;
    }

    /** A use in a computation. Each definition of the variable has a slot, from the first on. */
    public Flow use(int variable, int first) {
        Sites.at(first + cells[variable]);
        return this;
    }

    /** A use in a decision. Each definition has a slot for each edge. */
    public Flow hold(int variable, int first, int edges, int cell) {
        cells[cell] = first + cells[variable] * edges;
        return this;
    }

    /** Starts a decision, and forgets the uses of an evaluation that threw. */
    public Flow open(int from, int to) {
        if (cells[from] == TRIED) {
            return take(from, to, FALSE);
        }
        Arrays.fill(cells, from, to, 0);
        return this;
    }

    /** Ends a decision. A case that is then fallen into finds no uses left. */
    public Flow take(int from, int to, int edge) {
        for (int cell = from; cell < to; cell++) {
            if (cells[cell] > 0) {
                Sites.at(cells[cell] + edge);
            }
            cells[cell] = 0;
        }
        return this;
    }

    public boolean decide(int from, int to, boolean value) {
        take(from, to, value ? TRUE : FALSE);
        return value;
    }

    /**
     * Passes the operand of a pattern. Code that ran where the pattern fails would end the scope of its
     * bindings, so that edge is taken by the next {@link #open}, at the latest when the method ends.
     */
    public <T> T tried(int from, T operand) {
        cells[from] = TRIED;
        return operand;
    }

    public int select(int selector) {
        return selector;
    }

    public <T> T select(T selector) {
        return selector;
    }

    // An assignment keeps its type only with an overload for each primitive one.

    public boolean assigned(int variable, int definition, boolean value) {
        define(variable, definition);
        return value;
    }

    public byte assigned(int variable, int definition, byte value) {
        define(variable, definition);
        return value;
    }

    public short assigned(int variable, int definition, short value) {
        define(variable, definition);
        return value;
    }

    public char assigned(int variable, int definition, char value) {
        define(variable, definition);
        return value;
    }

    public int assigned(int variable, int definition, int value) {
        define(variable, definition);
        return value;
    }

    public long assigned(int variable, int definition, long value) {
        define(variable, definition);
        return value;
    }

    public float assigned(int variable, int definition, float value) {
        define(variable, definition);
        return value;
    }

    public double assigned(int variable, int definition, double value) {
        define(variable, definition);
        return value;
    }

    public <T> T assigned(int variable, int definition, T value) {
        define(variable, definition);
        return value;
    }
}
