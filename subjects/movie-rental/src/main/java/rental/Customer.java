package rental;

import java.util.ArrayList;
import java.util.List;

/** A member's rentals, debt and loyalty points. */
public final class Customer {
    private static final int MOST_AT_ONCE = 3;
    private static final int CREDIT = 2000;
    private static final int POINTS_PER_REWARD = 5;

    private final String name;
    private final int age;
    private final List<Rental> out = new ArrayList<>();
    private int owed;
    private int points;

    public Customer(String name, int age) {
        this.name = name;
        this.age = age;
    }

    public Rental rent(Movie movie, int today, int days) {
        if (out.size() >= MOST_AT_ONCE || owed > CREDIT) {
            throw new IllegalStateException("the account is at its limit");
        }
        Rental rental = new Rental(movie, today, days);
        movie.take(age);
        out.add(rental);
        owed += discounted(rental.charge());
        points += movie.category().points(days);
        return rental;
    }

    /** Seniors get a fifth off, and anyone else a tenth off a third movie. */
    private int discounted(int charge) {
        if (age >= 65) {
            return charge - charge / 5;
        }
        return out.size() == MOST_AT_ONCE ? charge - charge / 10 : charge;
    }

    public void giveBack(Rental rental, int today) {
        if (!out.remove(rental)) {
            throw new IllegalArgumentException("not rented");
        }
        rental.movie().putBack();
        int fine = rental.fine(today);
        owed += fine;
        if (fine > 0 && points > 0) {
            points--;
        }
    }

    /** Pays towards the debt, and returns the change. */
    public int pay(int cents) {
        int taken = cents < owed ? cents : owed;
        owed -= taken;
        return cents - taken;
    }

    /** Turns points into rewards of 2.50 each, as long as there is that much to pay. */
    public void redeem() {
        while (points >= POINTS_PER_REWARD && owed >= 250) {
            points -= POINTS_PER_REWARD;
            owed -= 250;
        }
    }

    public String statement() {
        StringBuilder text = new StringBuilder(name);
        for (Rental rental : out) {
            text.append("\n").append(rental.movie().title());
            text.append(" due on day ").append(rental.start() + rental.days());
        }
        text.append("\nOwes ").append(owed / 100).append(owed % 100 < 10 ? ".0" : ".").append(owed % 100);
        return text.toString();
    }

    public int owed() {
        return owed;
    }

    public int points() {
        return points;
    }
}
