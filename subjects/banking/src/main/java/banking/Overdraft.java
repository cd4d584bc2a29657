package banking;

import org.aspectj.lang.ProceedingJoinPoint;
import org.aspectj.lang.annotation.Around;
import org.aspectj.lang.annotation.Aspect;

/** Draws on an account's reserve, for a fee, before the rules can refuse a debit. A reserve's own reserve is not used. */
@Aspect
public class Overdraft {
    public static final int FEE = 2;

    @Around("execution(void banking.Account.debit(int)) && this(account) && args(amount) "
            + "&& !cflowbelow(call(* banking.Account.debit(..)) && within(Overdraft))")
    public Object cover(ProceedingJoinPoint debit, Account account, int amount) throws Throwable {
        int lacking = amount + Rules.MINIMUM - account.getBalance();
        if (lacking > 0 && account.getReserve() != null) {
            account.getReserve().debit(lacking + FEE);
            account.credit(lacking);
        }
        return debit.proceed();
    }
}
