package banking;

/** A balance in whole units. The rules for it are in aspects. */
public class Account {
    private int balance;
    private Account reserve;

    public Account(int balance) {
        this.balance = balance;
    }

    public void credit(int amount) {
        balance += amount;
    }

    public void debit(int amount) {
        balance -= amount;
    }

    public void transferTo(Account other, int amount) {
        debit(amount);
        other.credit(amount);
    }

    /** Pays interest for some years, rounded down in each, and says how much. */
    public int payInterest(int percent, int years) {
        int before = balance;
        for (int year = 0; year < years && year < 50; year++) {
            int interest = balance * percent / 100;
            if (interest > 0) {
                credit(interest);
            }
        }
        return balance - before;
    }

    /** Names the account that makes up for what this one lacks. */
    public void setReserve(Account reserve) {
        this.reserve = reserve == this ? null : reserve;
    }

    public Account getReserve() {
        return reserve;
    }

    public int getBalance() {
        return balance;
    }
}
