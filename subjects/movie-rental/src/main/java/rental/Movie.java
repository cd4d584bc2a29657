package rental;

/** A title, and the copies of it on the shelf. */
public final class Movie {
    private final String title;
    private final Category category;
    private final int minimumAge;
    private int copies;

    public Movie(String title, Category category, int minimumAge, int copies) {
        this.title = title;
        this.category = category;
        this.minimumAge = minimumAge;
        this.copies = copies;
    }

    void take(int age) {
        if (age < minimumAge) {
            throw new IllegalStateException("too young for " + title);
        }
        if (copies == 0) {
            throw new IllegalStateException("no copy of " + title);
        }
        copies--;
    }

    void putBack() {
        copies++;
    }

    public String title() {
        return title;
    }

    public Category category() {
        return category;
    }

    public int copies() {
        return copies;
    }
}
