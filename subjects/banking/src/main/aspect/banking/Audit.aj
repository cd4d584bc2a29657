package banking;

/** Keeps count of what customers ask of an account, and of what it is refused. */
public aspect Audit {
    declare precedence: Audit, Overdraft, Rules;

    private int Account.orders;
    private int Account.turnover;
    private int Account.refusals;

    public int Account.getOrders() {
        return orders;
    }

    public int Account.getTurnover() {
        return turnover;
    }

    public boolean Account.isSuspect() {
        return refusals >= 2 && refusals * 2 > orders;
    }

    pointcut internal(): within(Account) || within(Overdraft);

    after(Account account) returning: call(void Account.*it(int)) && target(account) && !internal() {
        account.orders++;
    }

    after(Account account, int amount) returning: execution(* Account.credit(*)) && this(account) && args(amount) {
        account.turnover += amount;
    }

    after(Account account) throwing (IllegalStateException refusal): execution(void Account.debit(int)) && this(account) {
        account.refusals++;
    }
}
