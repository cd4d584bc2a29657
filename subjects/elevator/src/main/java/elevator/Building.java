package elevator;

import java.util.ArrayList;
import java.util.List;

/** Floors, the people waiting on them, and the elevators that are sent to them. */
public final class Building {
    private final int floors;
    private final int capacity;
    private final List<Elevator> elevators = new ArrayList<>();
    private final List<Passenger> waiting = new ArrayList<>();
    private int delivered;
    private int waited;

    public Building(int floors, int capacity) {
        if (floors < 2) {
            throw new IllegalArgumentException("too few floors");
        }
        this.floors = floors;
        this.capacity = capacity;
    }

    public Elevator install(int floor) {
        check(floor);
        Elevator elevator = new Elevator(floors, capacity, floor);
        elevators.add(elevator);
        return elevator;
    }

    public void call(Passenger passenger) {
        check(passenger.from());
        check(passenger.to());
        if (passenger.weight() > capacity) {
            throw new IllegalArgumentException("too heavy");
        }
        waiting.add(passenger);
        dispatch(passenger);
    }

    private void check(int floor) {
        if (floor < 0 || floor >= floors) {
            throw new IllegalArgumentException("no floor " + floor);
        }
    }

    private void dispatch(Passenger passenger) {
        Elevator best = elevators.get(0);
        for (Elevator elevator : elevators) {
            if (elevator.cost(passenger) < best.cost(passenger)) {
                best = elevator;
            }
        }
        best.request(passenger.from());
    }

    public void run(int steps) {
        for (int step = 0; step < steps; step++) {
            for (Elevator elevator : elevators) {
                elevator.step();
                if (elevator.isOpen()) {
                    exchange(elevator);
                }
            }
            waited += waiting.size();
            // Whoever a full cabin left behind calls again once all is quiet.
            if (!waiting.isEmpty() && isQuiet()) {
                dispatch(waiting.get(0));
            }
        }
    }

    private void exchange(Elevator elevator) {
        delivered += elevator.unload();
        waiting.removeIf(passenger -> passenger.from() == elevator.floor() && elevator.board(passenger));
    }

    public boolean isQuiet() {
        return elevators.stream().allMatch(Elevator::isIdle);
    }

    public int delivered() {
        return delivered;
    }

    /** The steps that passengers have spent on landings, in all. */
    public int waited() {
        return waited;
    }
}
