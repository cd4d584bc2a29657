package homhunt.compiler;

import com.sun.source.tree.ArrayAccessTree;
import com.sun.source.tree.AssertTree;
import com.sun.source.tree.AssignmentTree;
import com.sun.source.tree.CaseTree;
import com.sun.source.tree.CompoundAssignmentTree;
import com.sun.source.tree.ConditionalExpressionTree;
import com.sun.source.tree.DoWhileLoopTree;
import com.sun.source.tree.EnhancedForLoopTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.ForLoopTree;
import com.sun.source.tree.IfTree;
import com.sun.source.tree.LambdaExpressionTree;
import com.sun.source.tree.MemberReferenceTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.NewArrayTree;
import com.sun.source.tree.StatementTree;
import com.sun.source.tree.SwitchExpressionTree;
import com.sun.source.tree.SwitchTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.TryTree;
import com.sun.source.tree.VariableTree;
import com.sun.source.tree.WhileLoopTree;

/** Says what a tree is to its parent. The names are those of {@code Role} in syntax/node.rs. */
final class Roles {
    private Roles() {}

    static String of(Tree tree, Tree parent) {
        if (tree == condition(parent)) {
            return "Condition";
        } else if (tree == body(parent)) {
            return "Body";
        } else if (parent instanceof MemberSelectTree || parent instanceof MemberReferenceTree) {
            return "Receiver";
        } else if (parent instanceof VariableTree variable) {
            return tree == variable.getInitializer() ? "Value" : null;
        } else if (parent instanceof AssignmentTree assignment) {
            return tree == assignment.getVariable() ? "Assigned" : "Value";
        } else if (parent instanceof CompoundAssignmentTree assignment) {
            return tree == assignment.getVariable() ? "Assigned" : null;
        } else if (parent instanceof ArrayAccessTree access) {
            return tree == access.getIndex() ? "Index" : null;
        } else if (parent instanceof NewArrayTree array) {
            return array.getDimensions().contains(tree) ? "Index" : "Value";
        } else if (parent instanceof ForLoopTree loop) {
            return loop.getUpdate().contains(tree) ? "Update" : "Setup";
        } else if (parent instanceof TryTree attempt) {
            return tree == attempt.getFinallyBlock() ? "Finally"
                    : attempt.getResources().contains(tree) ? "Resource" : null;
        } else if (parent instanceof SwitchTree || parent instanceof SwitchExpressionTree) {
            return tree instanceof CaseTree ? null : "Selector";
        } else if (parent instanceof CaseTree branch) {
            return tree instanceof StatementTree ? null
                    : tree instanceof ExpressionTree && !branch.getExpressions().contains(tree)
                            ? "Guard" : "Label";
        }
        return parent.getKind().name().equals("CONSTANT_CASE_LABEL") ? "Label" : null;
    }

    private static Tree condition(Tree parent) {
        return switch (parent.getKind()) {
            case IF -> ((IfTree) parent).getCondition();
            case WHILE_LOOP -> ((WhileLoopTree) parent).getCondition();
            case DO_WHILE_LOOP -> ((DoWhileLoopTree) parent).getCondition();
            case FOR_LOOP -> ((ForLoopTree) parent).getCondition();
            case CONDITIONAL_EXPRESSION -> ((ConditionalExpressionTree) parent).getCondition();
            case ASSERT -> ((AssertTree) parent).getCondition();
            default -> null;
        };
    }

    private static Tree body(Tree parent) {
        return switch (parent.getKind()) {
            case WHILE_LOOP -> ((WhileLoopTree) parent).getStatement();
            case DO_WHILE_LOOP -> ((DoWhileLoopTree) parent).getStatement();
            case FOR_LOOP -> ((ForLoopTree) parent).getStatement();
            case ENHANCED_FOR_LOOP -> ((EnhancedForLoopTree) parent).getStatement();
            case LAMBDA_EXPRESSION -> ((LambdaExpressionTree) parent).getBody();
            case METHOD -> ((MethodTree) parent).getBody();
            case TRY -> ((TryTree) parent).getBlock();
            case CASE -> ((CaseTree) parent).getBody();
            default -> null;
        };
    }
}
