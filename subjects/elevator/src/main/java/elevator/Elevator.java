package elevator;

import java.util.ArrayList;
import java.util.List;

/** A cabin that keeps its direction while it has a stop ahead. Each step opens, closes or moves. */
public final class Elevator {
    private final int capacity;
    private final boolean[] stops;
    private final List<Passenger> riders = new ArrayList<>();
    private int floor;
    private int direction;
    private int load;
    private int travelled;
    private boolean open;

    Elevator(int floors, int capacity, int floor) {
        this.stops = new boolean[floors];
        this.capacity = capacity;
        this.floor = floor;
    }

    void request(int stop) {
        stops[stop] = true;
    }

    void step() {
        if (open) {
            open = false;
        } else if (stops[floor]) {
            stops[floor] = false;
            open = true;
        } else {
            steer();
            floor += direction;
            travelled += Math.abs(direction);
        }
    }

    private void steer() {
        int preferred = direction == 0 ? 1 : direction;
        if (hasStopTowards(preferred)) {
            direction = preferred;
        } else if (hasStopTowards(-preferred)) {
            direction = -preferred;
        } else {
            direction = 0;
        }
    }

    private boolean hasStopTowards(int way) {
        for (int next = floor + way; next >= 0 && next < stops.length; next += way) {
            if (stops[next]) {
                return true;
            }
        }
        return false;
    }

    /** Lets out those who have arrived, and counts them. */
    int unload() {
        int count = 0;
        for (int i = riders.size() - 1; i >= 0; i--) {
            if (riders.get(i).to() == floor) {
                load -= riders.remove(i).weight();
                count++;
            }
        }
        return count;
    }

    boolean board(Passenger passenger) {
        if (load + passenger.weight() > capacity) {
            return false;
        }
        riders.add(passenger);
        load += passenger.weight();
        request(passenger.to());
        return true;
    }

    /** The floors that it is likely to travel before it can take this passenger. */
    int cost(Passenger passenger) {
        int gap = passenger.from() - floor;
        boolean onTheWay = gap * direction > 0 && direction == passenger.direction();
        if (direction == 0 || onTheWay) {
            return Math.abs(gap);
        }
        return Math.abs(gap) + stops.length;
    }

    boolean isIdle() {
        return !open && !stops[floor] && !hasStopTowards(1) && !hasStopTowards(-1);
    }

    public int floor() {
        return floor;
    }

    public int load() {
        return load;
    }

    public int travelled() {
        return travelled;
    }

    public boolean isOpen() {
        return open;
    }
}
