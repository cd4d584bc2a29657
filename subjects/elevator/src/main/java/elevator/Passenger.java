package elevator;

/** Someone who wants to go from one floor to another. */
public record Passenger(int from, int to, int weight) {
    public Passenger {
        if (from == to || weight <= 0) {
            throw new IllegalArgumentException("no such trip");
        }
    }

    /** 1 for up, and -1 for down. */
    int direction() {
        return to > from ? 1 : -1;
    }
}
