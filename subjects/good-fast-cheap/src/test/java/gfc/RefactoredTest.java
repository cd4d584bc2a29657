package gfc;

import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertTrue;

import org.junit.Test;

/** The eight rows of the truth table, from t1 (all true) to t8 (all false). */
public class RefactoredTest {
    private static GoodFastCheap product(boolean good, boolean fast, boolean cheap) {
        GoodFastCheap product = new GoodFastCheap();
        product.good = good;
        product.fast = fast;
        product.cheap = cheap;
        return product;
    }

    @Test
    public void t1() {
        assertTrue(product(true, true, true).isSatisfactoryRefactored());
    }

    @Test
    public void t2() {
        assertTrue(product(true, true, false).isSatisfactoryRefactored());
    }

    @Test
    public void t3() {
        assertTrue(product(true, false, true).isSatisfactoryRefactored());
    }

    @Test
    public void t4() {
        assertFalse(product(true, false, false).isSatisfactoryRefactored());
    }

    @Test
    public void t5() {
        assertTrue(product(false, true, true).isSatisfactoryRefactored());
    }

    @Test
    public void t6() {
        assertFalse(product(false, true, false).isSatisfactoryRefactored());
    }

    @Test
    public void t7() {
        assertFalse(product(false, false, true).isSatisfactoryRefactored());
    }

    @Test
    public void t8() {
        assertFalse(product(false, false, false).isSatisfactoryRefactored());
    }
}
