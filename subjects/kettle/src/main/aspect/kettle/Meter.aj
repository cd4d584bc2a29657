package kettle;

/** Counts what a kettle uses. */
public aspect Meter {
    private int Kettle.energy;
    private int Kettle.drawn;
    private int Kettle.manualStarts;

    /** In kilojoules. */
    public int Kettle.getEnergy() {
        return energy;
    }

    /** The millilitres that went in. */
    public int Kettle.getDrawn() {
        return drawn;
    }

    public int Kettle.getManualStarts() {
        return manualStarts;
    }

    pointcut boiling(): execution(int Kettle.boil());

    before(Kettle kettle): execution(private void Kettle.heat(int)) && this(kettle) {
        kettle.energy += kettle.getTemperature() < 50 ? 25 : 27;
    }

    before(Kettle kettle, int level): set(int Kettle.water) && target(kettle) && args(level) {
        if (level > kettle.getWater()) {
            kettle.drawn += level - kettle.getWater();
        }
    }

    after(Kettle kettle) returning: execution(void Kettle.switchOn()) && this(kettle) && !cflow(boiling()) {
        kettle.manualStarts++;
    }
}
