package rental;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import org.junit.jupiter.api.Test;

class CustomerTest {
    private final Movie regular = new Movie("Drama", Category.REGULAR, 12, 4);
    private final Movie release = new Movie("Thriller", Category.NEW_RELEASE, 16, 1);
    private final Movie cartoon = new Movie("Cartoon", Category.CHILDRENS, 0, 2);
    private final Customer customer = new Customer("Member", 30);

    @Test
    void aRegularMovieIncludesTwoDays() {
        customer.rent(regular, 1, 2);
        assertEquals(200, customer.owed());
        assertEquals(1, customer.points());
    }

    @Test
    void aRegularMovieCostsMoreAfterwards() {
        customer.rent(regular, 1, 5);
        assertEquals(650, customer.owed());
        assertEquals(1, customer.points());
    }

    @Test
    void aNewReleaseForADayEarnsOnePoint() {
        customer.rent(release, 1, 1);
        assertEquals(300, customer.owed());
        assertEquals(1, customer.points());
    }

    @Test
    void aNewReleaseForLongerEarnsTwo() {
        customer.rent(release, 1, 3);
        assertEquals(900, customer.owed());
        assertEquals(2, customer.points());
    }

    @Test
    void aChildrensMovieIncludesThreeDays() {
        customer.rent(cartoon, 1, 1);
        assertEquals(150, customer.owed());
        assertEquals(1, customer.points());
    }

    @Test
    void aChildrensMovieCostsMoreAfterwards() {
        customer.rent(cartoon, 1, 14);
        assertEquals(1525, customer.owed());
        assertEquals(1, customer.points());
    }

    @Test
    void aRentalLastsFromADayToAFortnight() {
        assertThrows(IllegalArgumentException.class, () -> customer.rent(regular, 1, 0));
        assertThrows(IllegalArgumentException.class, () -> customer.rent(regular, 1, 15));
    }

    @Test
    void aChildCannotRentAnAdultsMovie() {
        assertThrows(IllegalStateException.class, () -> new Customer("Child", 15).rent(release, 1, 1));
    }

    @Test
    void theLastCopyGoesOnce() {
        new Customer("Teenager", 16).rent(release, 1, 1);
        assertThrows(IllegalStateException.class, () -> customer.rent(release, 1, 1));
    }

    @Test
    void aReturnedCopyIsBackOnTheShelf() {
        Rental rental = customer.rent(regular, 1, 2);
        assertEquals(3, regular.copies());
        customer.giveBack(rental, 3);
        assertEquals(4, regular.copies());
        assertEquals(200, customer.owed());
    }

    @Test
    void aThirdMovieIsCheaperAndAFourthIsRefused() {
        for (int i = 0; i < 3; i++) {
            customer.rent(regular, 1, 1);
        }
        assertEquals(580, customer.owed());
        assertThrows(IllegalStateException.class, () -> customer.rent(cartoon, 1, 1));
    }

    @Test
    void aSeniorPaysLess() {
        Customer senior = new Customer("Senior", 65);
        senior.rent(regular, 1, 3);
        assertEquals(280, senior.owed());
    }

    @Test
    void debtBlocksTheAccount() {
        customer.rent(release, 1, 7);
        assertThrows(IllegalStateException.class, () -> customer.rent(regular, 1, 1));
    }

    @Test
    void aLateReturnCostsAFineAndAPoint() {
        customer.giveBack(customer.rent(regular, 4, 2), 9);
        assertEquals(500, customer.owed());
        assertEquals(0, customer.points());
    }

    @Test
    void aLateNewReleaseCostsDouble() {
        customer.giveBack(customer.rent(release, 1, 2), 4);
        assertEquals(800, customer.owed());
    }

    @Test
    void aFineHasACeiling() {
        customer.giveBack(customer.rent(cartoon, 1, 1), 60);
        assertEquals(1650, customer.owed());
    }

    @Test
    void anEarlyReturnKeepsThePoint() {
        customer.giveBack(customer.rent(cartoon, 2, 3), 3);
        assertEquals(1, customer.points());
    }

    @Test
    void aMovieIsReturnedOnce() {
        Rental rental = customer.rent(regular, 1, 1);
        customer.giveBack(rental, 2);
        assertThrows(IllegalArgumentException.class, () -> customer.giveBack(rental, 2));
    }

    @Test
    void aPartPaymentLeavesADebt() {
        customer.rent(regular, 1, 1);
        assertEquals(0, customer.pay(150));
        assertEquals(50, customer.owed());
    }

    @Test
    void anOverpaymentGivesChange() {
        customer.rent(regular, 1, 1);
        assertEquals(300, customer.pay(500));
    }

    @Test
    void fivePointsBuyAReward() {
        for (int day = 0; day < 3; day++) {
            customer.giveBack(customer.rent(release, day, 2), day);
        }
        customer.redeem();
        assertEquals(1550, customer.owed());
        assertEquals(1, customer.points());
    }

    @Test
    void pointsAreKeptWhileLittleIsOwed() {
        for (int day = 0; day < 5; day++) {
            customer.giveBack(customer.rent(cartoon, day, 1), day);
        }
        customer.pay(600);
        customer.redeem();
        assertEquals(5, customer.points());
    }

    @Test
    void aStatementListsWhatIsOut() {
        customer.rent(regular, 2, 3);
        assertEquals("Member\nDrama due on day 5\nOwes 3.50", customer.statement());
    }

    @Test
    void aStatementPadsTheCents() {
        customer.giveBack(customer.rent(regular, 1, 1), 1);
        customer.pay(95);
        assertEquals("Member\nOwes 1.05", customer.statement());
    }
}
