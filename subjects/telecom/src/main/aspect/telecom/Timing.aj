package telecom;

/** Times each connection, for both its ends. */
public aspect Timing {
    private int Connection.started;
    int Connection.duration;
    private int Customer.seconds;

    public int Customer.getSeconds() {
        return seconds;
    }

    pointcut dropping(Connection line): call(void Connection.drop(int)) && target(line);

    before(Connection line, int time): call(void Connection.complete(int)) && target(line) && args(time) {
        line.started = time;
    }

    after(Connection line, int time): dropping(line) && args(time) {
        line.duration = time - line.started;
        line.caller.seconds += line.duration;
        line.receiver.seconds += line.duration;
    }
}
