package kettle;

/** Keeps a kettle from overflowing, from running dry and from boiling on. */
public aspect Safety {
    declare precedence: Safety, Meter;

    public static final int MINIMUM = 200;

    private int Kettle.spilt;

    public int Kettle.getSpilt() {
        return spilt;
    }

    void around(Kettle kettle, int amount): execution(void Kettle.addWater(int)) && this(kettle) && args(amount) {
        int room = Kettle.CAPACITY - kettle.getWater();
        if (amount > room) {
            kettle.spilt += amount - room;
            proceed(kettle, room);
        } else {
            proceed(kettle, amount);
        }
    }

    before(Kettle kettle): execution(void Kettle.switchOn()) && this(kettle) {
        if (kettle.getWater() < MINIMUM) {
            throw new IllegalStateException("too little water");
        }
    }

    after(Kettle kettle): (call(* Kettle.heat(..)) || execution(* Kettle.pour*(..))) && target(kettle) {
        if (kettle.getTemperature() >= Kettle.BOILING || kettle.getWater() < MINIMUM) {
            kettle.switchOff();
        }
    }
}
