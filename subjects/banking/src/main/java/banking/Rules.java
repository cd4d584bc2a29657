package banking;

import org.aspectj.lang.annotation.Aspect;
import org.aspectj.lang.annotation.Before;
import org.aspectj.lang.annotation.Pointcut;

/** Amounts are positive, and an account keeps a minimum. */
@Aspect
public class Rules {
    public static final int MINIMUM = 25;

    @Pointcut("execution(void banking.Account.debit(int))")
    void debiting() {}

    @Before("(debiting() || execution(void banking.Account.credit(int))) && args(amount)")
    public void checkAmount(int amount) {
        if (amount <= 0) {
            throw new IllegalArgumentException("no amount");
        }
    }

    @Before("debiting() && this(account) "
            + "&& args(amount)")
    public void checkBalance(Account account, int amount) {
        if (account.getBalance() - amount < MINIMUM) {
            throw new IllegalStateException("below the minimum");
        }
    }
}
