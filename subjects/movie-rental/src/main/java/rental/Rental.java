package rental;

/** One movie, taken on a day for an agreed number of days. */
public record Rental(Movie movie, int start, int days) {
    private static final int FINE_PER_DAY = 100;
    private static final int LARGEST_FINE = 1500;

    public Rental {
        if (days < 1 || days > 14) {
            throw new IllegalArgumentException("a rental lasts 1 to 14 days");
        }
    }

    int charge() {
        return movie.category().charge(days);
    }

    int fine(int today) {
        int late = today - (start + days);
        if (late <= 0) {
            return 0;
        }
        int fine = late * FINE_PER_DAY;
        if (movie.category() == Category.NEW_RELEASE) {
            fine *= 2;
        }
        return Math.min(fine, LARGEST_FINE);
    }
}
