package rental;

/** How a movie is priced. All amounts are in cents. */
public enum Category {
    REGULAR, NEW_RELEASE, CHILDRENS;

    int charge(int days) {
        return switch (this) {
            case REGULAR -> 200 + extra(days, 2, 150);
            case NEW_RELEASE -> days * 300;
            case CHILDRENS -> 150 + extra(days, 3, 125);
        };
    }

    private static int extra(int days, int included, int perDay) {
        return days > included ? (days - included) * perDay : 0;
    }

    int points(int days) {
        return this == NEW_RELEASE && days > 1 ? 2 : 1;
    }
}
