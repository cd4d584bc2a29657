package banking;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertNull;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;

import org.junit.Test;

public class AccountTest {
    private final Account account = new Account(100);
    private final Account other = new Account(300);

    @Test
    public void creditsAndDebitsAreOrders() {
        account.credit(40);
        account.debit(115);
        assertEquals(25, account.getBalance());
        assertEquals(2, account.getOrders());
        assertEquals(40, account.getTurnover());
    }

    @Test
    public void amountsArePositive() {
        assertThrows(IllegalArgumentException.class, () -> account.credit(0));
        assertThrows(IllegalArgumentException.class, () -> account.debit(-1));
        assertEquals(100, account.getBalance());
    }

    @Test
    public void twoRefusalsAreSuspect() {
        assertThrows(IllegalStateException.class, () -> account.debit(76));
        assertFalse(account.isSuspect());
        assertThrows(IllegalStateException.class, () -> account.transferTo(other, 90));
        assertTrue(account.isSuspect());
        assertEquals(300, other.getBalance());
    }

    @Test
    public void aTransferIsNoOrderOfEitherAccount() {
        account.transferTo(other, 30);
        assertEquals(70, account.getBalance());
        assertEquals(330, other.getBalance());
        assertEquals(0, other.getOrders());
    }

    @Test
    public void theReserveCoversAnOverdraftForAFee() {
        account.setReserve(other);
        account.debit(150);
        assertEquals(25, account.getBalance());
        assertEquals(223, other.getBalance());
        assertEquals(0, other.getOrders());
    }

    @Test
    public void theReserveOfAReserveIsNotUsed() {
        account.setReserve(other);
        other.setReserve(new Account(5000));
        assertThrows(IllegalStateException.class, () -> account.debit(1000));
        assertEquals(300, other.getBalance());
    }

    @Test
    public void anAccountIsNotItsOwnReserve() {
        account.setReserve(account);
        assertNull(account.getReserve());
    }

    @Test
    public void interestCompounds() {
        assertEquals(33, account.payInterest(10, 3));
        assertEquals(33, account.getTurnover());
        assertEquals(0, account.payInterest(0, 3));
    }
}
