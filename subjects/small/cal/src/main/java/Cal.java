/** The number of days between two dates of one year. */
public final class Cal {
    private Cal() {}

    /** The days from the first date to the second, which is no earlier. Months count from 1. */
    public static int daysBetween(int month1, int day1, int month2, int day2, int year) {
        if (month1 == month2) {
            return day2 - day1;
        }
        int[] lengths = {31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31};
        if (year % 4 == 0 && (year % 100 != 0 || year % 400 == 0)) {
            lengths[1] = 29;
        }
        int days = lengths[month1 - 1] - day1 + day2;
        for (int month = month1 + 1; month < month2; month++) {
            days = days + lengths[month - 1];
        }
        return days;
    }
}
