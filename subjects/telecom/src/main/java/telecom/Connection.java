package telecom;

/** A line between two customers. */
class Connection {
    final Customer caller;
    final Customer receiver;
    private boolean open;

    Connection(Customer caller, Customer receiver) {
        this.caller = caller;
        this.receiver = receiver;
    }

    void complete(int time) {
        open = true;
    }

    void drop(int time) {
        open = false;
    }

    boolean isOpen() {
        return open;
    }
}
