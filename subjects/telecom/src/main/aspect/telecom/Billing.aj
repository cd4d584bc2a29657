package telecom;

/** Charges the caller for each minute begun. It needs the duration, so it runs after the timing. */
public aspect Billing {
    declare precedence: Billing, Timing;

    public static final int LOCAL_RATE = 3;
    public static final int DISTANT_RATE = 10;
    public static final int CONFERENCE_FEE = 20;
    public static final int CREDIT_LIMIT = 100;

    private int Customer.charge;

    public int Customer.getCharge() {
        return charge;
    }

    int Connection.rate() {
        return caller.isLocalTo(receiver) ? Billing.LOCAL_RATE : Billing.DISTANT_RATE;
    }

    after(Connection line): Timing.dropping(line) {
        int minutes = (line.duration + 59) / 60;
        line.caller.charge += minutes * line.rate();
    }

    after(Connection line) returning: execution(* Connection.complete(..)) && this(line) && cflow(execution(* Call.invite(..))) {
        line.caller.charge += CONFERENCE_FEE;
    }

    /** A customer in debt can make only local calls. */
    Call around(Customer caller, Customer receiver): execution(Call Customer.dial(Customer)) && this(caller) && args(receiver) {
        if (caller.charge > CREDIT_LIMIT && !caller.isLocalTo(receiver)) {
            throw new IllegalStateException("barred");
        }
        return proceed(caller, receiver);
    }
}
