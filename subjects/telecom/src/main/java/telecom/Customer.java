package telecom;

/** Someone with a telephone. */
public class Customer {
    private final int areaCode;

    public Customer(int areaCode) {
        this.areaCode = areaCode;
    }

    public boolean isLocalTo(Customer other) {
        return areaCode == other.areaCode;
    }

    /** Rings another customer. */
    public Call dial(Customer receiver) {
        return new Call(this, receiver);
    }
}
