package telecom;

import java.util.ArrayList;
import java.util.List;

/** A call between two customers or more. It knows nothing of durations or prices: aspects add those. */
public class Call {
    private final List<Connection> connections = new ArrayList<>();
    private int clock;
    private boolean answered;

    Call(Customer caller, Customer receiver) {
        connections.add(new Connection(caller, receiver));
    }

    /** Lets some seconds pass. */
    public void talk(int seconds) {
        if (seconds > 0) {
            clock += seconds;
        }
    }

    public void pickUp() {
        if (!answered) {
            answered = true;
            connections.get(0).complete(clock);
        }
    }

    /** Brings in a further customer, on a line from the first caller. */
    public void invite(Customer guest) {
        if (openLines() == 0) {
            throw new IllegalStateException("not connected");
        }
        Connection line = new Connection(connections.get(0).caller, guest);
        connections.add(line);
        line.complete(clock);
    }

    /** Drops every line that a customer is on. */
    public void hangUp(Customer customer) {
        for (Connection line : connections) {
            if (line.isOpen() && (line.caller == customer || line.receiver == customer)) {
                line.drop(clock);
            }
        }
    }

    public int openLines() {
        int count = 0;
        for (Connection line : connections) {
            count += line.isOpen() ? 1 : 0;
        }
        return count;
    }
}
