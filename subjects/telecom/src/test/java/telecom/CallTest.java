package telecom;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertThrows;

import org.junit.Test;

public class CallTest {
    private final Customer caller = new Customer(650);
    private final Customer neighbour = new Customer(650);
    private final Customer distant = new Customer(415);

    private Call talk(Customer receiver, int seconds) {
        Call call = caller.dial(receiver);
        call.talk(7);
        call.pickUp();
        call.talk(seconds);
        return call;
    }

    @Test
    public void theCallerPaysForEachMinuteBegun() {
        talk(neighbour, 61).hangUp(neighbour);
        assertEquals(6, caller.getCharge());
        assertEquals(0, neighbour.getCharge());
        assertEquals(61, neighbour.getSeconds());
    }

    @Test
    public void distanceCostsMore() {
        talk(distant, 120).hangUp(caller);
        assertEquals(20, caller.getCharge());
        assertEquals(120, caller.getSeconds());
    }

    @Test
    public void anUnansweredCallIsFree() {
        Call call = caller.dial(distant);
        call.talk(30);
        assertThrows(IllegalStateException.class, () -> call.invite(neighbour));
        call.hangUp(caller);
        assertEquals(0, caller.getCharge());
    }

    @Test
    public void aGuestHasALineAndAFeeOfItsOwn() {
        Call call = talk(neighbour, 60);
        call.invite(distant);
        assertEquals(2, call.openLines());
        call.talk(30);
        call.hangUp(distant);
        assertEquals(1, call.openLines());
        call.hangUp(caller);
        assertEquals(36, caller.getCharge());
        assertEquals(120, caller.getSeconds());
    }

    @Test
    public void pickingUpAgainDoesNotRestartTheTime() {
        Call call = talk(neighbour, 50);
        call.talk(-20);
        call.pickUp();
        call.hangUp(caller);
        assertEquals(50, caller.getSeconds());
    }

    @Test
    public void debtBarsDistantCallsOnly() {
        talk(distant, 600).hangUp(caller);
        talk(distant, 1).hangUp(caller);
        assertThrows(IllegalStateException.class, () -> caller.dial(distant));
        assertEquals(1, talk(neighbour, 1).openLines());
    }
}
