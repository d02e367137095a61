// Finds in a function what the sync options work on: barriers, waits, updates and statements.

#include "engine/frontend/syntax.h"

#include <clang/AST/ASTContext.h>
#include <clang/AST/Attr.h>
#include <clang/AST/ExprCXX.h>
#include <clang/AST/StmtCXX.h>
#include <clang/Basic/SourceManager.h>
#include <clang/Lex/Lexer.h>
#include <llvm/ADT/StringSwitch.h>

namespace warplens {

namespace {

using clang::BuiltinType;
using llvm::dyn_cast;
using llvm::isa;

/// Inside a template the callee may be no more than a name.
std::string calleeName(const clang::CallExpr& call) {
    if (const auto* name = dyn_cast<clang::UnresolvedLookupExpr>(call.getCallee())) {
        return name->getName().getAsString();
    }
    const clang::FunctionDecl* callee = call.getDirectCallee();
    return callee != nullptr ? callee->getNameAsString() : "";
}

/// Whether other threads may see it: anything behind a pointer, but no part of a local variable.
bool isCommonMemory(const clang::Expr& element) {
    const clang::Expr* bare = element.IgnoreParenImpCasts();
    if (const auto* subscript = dyn_cast<clang::ArraySubscriptExpr>(bare)) {
        const clang::Expr* base = subscript->getBase()->IgnoreParenImpCasts();
        return base->getType()->isPointerType() || isCommonMemory(*base);
    }
    if (const auto* member = dyn_cast<clang::MemberExpr>(bare)) {
        return !member->refersToBitField() && !member->isImplicitAccess() &&
               (member->isArrow() || isCommonMemory(*member->getBase()));
    }
    if (const auto* name = dyn_cast<clang::DeclRefExpr>(bare)) {
        return name->getDecl()->hasAttr<clang::CUDASharedAttr>() ||
               name->getDecl()->hasAttr<clang::CUDADeviceAttr>();
    }
    const auto* unary = dyn_cast<clang::UnaryOperator>(bare);
    return unary != nullptr && unary->getOpcode() == clang::UO_Deref;
}

bool isOneOf(clang::QualType type, std::initializer_list<BuiltinType::Kind> kinds) {
    return llvm::any_of(kinds, [&](auto kind) { return type->isSpecificBuiltinType(kind); });
}

bool hasAtomic(clang::QualType type, char operation) {
    if (type.isVolatileQualified()) {
        return false;
    }
    return isOneOf(type, {BuiltinType::Int, BuiltinType::UInt, BuiltinType::ULongLong}) ||
           ((operation == '+' || operation == '-') &&
            isOneOf(type, {BuiltinType::Float, BuiltinType::Double}));
}

/// 0 for an operator that no atomic function stands for.
char operationOf(const clang::BinaryOperator& binary) {
    const llvm::StringRef spelling = binary.getOpcodeStr();
    const bool isSingle = spelling.size() == (binary.isCompoundAssignmentOp() ? 2 : 1);
    return isSingle && llvm::StringRef("+-&|^").contains(spelling[0]) ? spelling[0] : '\0';
}

class SyncSurveyor {
public:
    SyncSurveyor(const clang::ASTContext& tree, bool isOnDevice, SyncFacts& found)
        : context(tree), sources(tree.getSourceManager()), onDevice(isOnDevice), facts(found) {}

    void visitBody(const clang::Stmt& body) {
        if (const std::optional<Span> span = spanOf(body.getSourceRange())) {
            facts.bodies.push_back({*span, onDevice});
        }
        visit(&body, false, "");
    }

private:
    void visit(const clang::Stmt* statement, bool inBlock, const std::string& place) {
        if (statement == nullptr || isa<clang::LambdaExpr>(statement)) {
            return;
        }
        if (const auto* block = dyn_cast<clang::CompoundStmt>(statement)) {
            for (const clang::Stmt* child : block->body()) {
                visitStatement(child, true, place);
                addStatement(*child, place, child == block->body_back(), std::nullopt);
            }
        } else if (const auto* counted = dyn_cast<clang::ForStmt>(statement)) {
            visitLoop(*counted, *counted->getBody(), counted->getRParenLoc());
        } else if (const auto* range = dyn_cast<clang::CXXForRangeStmt>(statement)) {
            visitLoop(*range, *range->getBody(), range->getRParenLoc());
        } else if (const auto* loop = dyn_cast<clang::WhileStmt>(statement)) {
            visitLoop(*loop, *loop->getBody(), loop->getRParenLoc());
        } else if (const auto* repeated = dyn_cast<clang::DoStmt>(statement)) {
            visitLoop(*repeated, *repeated->getBody(), repeated->getDoLoc());
        } else if (const auto* branch = dyn_cast<clang::IfStmt>(statement)) {
            visit(branch->getInit(), false, place);
            visit(branch->getCond(), false, place);
            visitStatement(branch->getThen(), false, inside("if", branch->getIfLoc()));
            visitStatement(branch->getElse(), false, inside("else", branch->getElseLoc()));
        } else if (const auto* choice = dyn_cast<clang::SwitchStmt>(statement)) {
            visit(choice->getBody(), false, inside("switch", choice->getSwitchLoc()));
        } else if (const auto* label = dyn_cast<clang::SwitchCase>(statement)) {
            visitStatement(label->getSubStmt(), false, place);
        } else {
            if (const auto* call = dyn_cast<clang::CallExpr>(statement)) {
                addWait(*call, inBlock);
            }
            for (const clang::Stmt* child : statement->children()) {
                visit(child, false, place);
            }
        }
    }

    /// For a place where a result would go unused.
    void visitStatement(const clang::Stmt* statement, bool inBlock, const std::string& place) {
        const auto* expression = llvm::dyn_cast_or_null<clang::Expr>(statement);
        if (expression != nullptr && onDevice && !expression->isInstantiationDependent()) {
            addUpdate(*expression->IgnoreImplicit());
        }
        visit(statement, inBlock, place);
    }

    void visitLoop(const clang::Stmt& loop, const clang::Stmt& body,
                   clang::SourceLocation headEnd) {
        const std::string place = inside("loop", loop.getBeginLoc());
        visitStatement(&body, false, place);
        const std::optional<Span> head = spanOf({loop.getBeginLoc(), headEnd});
        if (head && !isa<clang::CompoundStmt>(body) && headEnd.isFileID()) {
            addStatement(body, place, true, head);
        }
    }

    void addStatement(const clang::Stmt& statement, const std::string& place, bool isLast,
                      std::optional<Span> loopHead) {
        if (!onDevice || isa<clang::NullStmt, clang::ReturnStmt, clang::BreakStmt,
                             clang::ContinueStmt, clang::GotoStmt>(statement)) {
            return;
        }
        // The range of a statement under `#pragma unroll` begins inside the pragma.
        const auto* attributed = dyn_cast<clang::AttributedStmt>(&statement);
        const clang::Stmt& bare = attributed != nullptr ? *attributed->getSubStmt() : statement;
        const std::optional<Span> span = spanOf(bare.getSourceRange());
        if (span && !sources.isMacroArgExpansion(bare.getEndLoc())) {
            facts.statements.push_back({*span, place, isLast, loopHead});
        }
    }

    void addWait(const clang::CallExpr& call, bool inBlock) {
        const std::optional<SyncKind> kind = waitKind(calleeName(call));
        // A call that is a macro's whole body has no text here that could be recognised again.
        if (!kind || sources.isMacroBodyExpansion(call.getRParenLoc())) {
            return;
        }
        if (const std::optional<Span> span = spanOf(call.getSourceRange())) {
            facts.waits.push_back({*kind, *span, inBlock && call.getRParenLoc().isFileID()});
        }
    }

    void addUpdate(const clang::Expr& whole) {
        if (const auto* step = dyn_cast<clang::UnaryOperator>(&whole)) {
            if (step->isIncrementDecrementOp()) {
                addPlainUpdate(whole, *step->getSubExpr(), step->isIncrementOp() ? '+' : '-',
                               nullptr);
            }
        } else if (const auto* compound = dyn_cast<clang::CompoundAssignOperator>(&whole)) {
            addPlainUpdate(whole, *compound->getLHS(), operationOf(*compound), compound->getRHS());
        } else if (const auto* assignment = dyn_cast<clang::BinaryOperator>(&whole)) {
            // a[i] = a[i] + x
            const auto* value =
                dyn_cast<clang::BinaryOperator>(assignment->getRHS()->IgnoreImpCasts());
            if (assignment->getOpcode() == clang::BO_Assign && value != nullptr &&
                !value->isAssignmentOp() && areSame(*assignment->getLHS(), *value->getLHS())) {
                addPlainUpdate(whole, *assignment->getLHS(), operationOf(*value), value->getRHS());
            }
        } else if (const auto* call = dyn_cast<clang::CallExpr>(&whole)) {
            const char operation = llvm::StringSwitch<char>(calleeName(*call))
                                       .Case("atomicAdd", '+')
                                       .Case("atomicSub", '-')
                                       .Case("atomicAnd", '&')
                                       .Case("atomicOr", '|')
                                       .Case("atomicXor", '^')
                                       .Default(0);
            if (operation != 0 && call->getNumArgs() == 2 &&
                hasAtomic(call->getType(), operation)) {
                record({true, operation, false}, whole, *call->getArg(0), call->getArg(1));
            }
        }
    }

    void addPlainUpdate(const clang::Expr& whole, const clang::Expr& element, char operation,
                        const clang::Expr* operand) {
        if (operation != 0 && hasAtomic(element.getType(), operation) && isCommonMemory(element)) {
            const bool subtracts =
                isOneOf(element.getType(), {BuiltinType::Int, BuiltinType::UInt});
            record({false, operation, subtracts}, whole, *element.IgnoreParens(), operand);
        }
    }

    void record(UpdateStatement update, const clang::Expr& whole, const clang::Expr& target,
                const clang::Expr* operand) {
        const std::optional<Span> wholeSpan = spanOf(whole.getSourceRange());
        const std::optional<Span> targetSpan = spanOf(target.getSourceRange());
        const std::optional<Span> operandSpan =
            operand != nullptr ? spanOf(operand->getSourceRange()) : Span();
        if (wholeSpan && targetSpan && operandSpan && whole.getExprLoc().isFileID()) {
            update.whole = *wholeSpan;
            update.target = *targetSpan;
            update.operand = *operandSpan;
            facts.updates.push_back(update);
        }
    }

    [[nodiscard]] bool areSame(const clang::Expr& left, const clang::Expr& right) const {
        llvm::FoldingSetNodeID first;
        llvm::FoldingSetNodeID second;
        left.IgnoreParenImpCasts()->Profile(first, context, true);
        right.IgnoreParenImpCasts()->Profile(second, context, true);
        return first == second;
    }

    [[nodiscard]] std::string inside(const std::string& what, clang::SourceLocation start) const {
        return start.isInvalid() ? ""
                                 : "inside the " + what + " of line " +
                                       std::to_string(sources.getExpansionLineNumber(start));
    }

    /// Nothing for what is not written out in the source itself, like a part of a macro.
    [[nodiscard]] std::optional<Span> spanOf(clang::SourceRange tokens) const {
        const clang::CharSourceRange range = clang::Lexer::makeFileCharRange(
            clang::CharSourceRange::getTokenRange(tokens), sources, context.getLangOpts());
        if (range.isInvalid() || !sources.isWrittenInMainFile(range.getBegin())) {
            return std::nullopt;
        }
        return Span{sources.getFileOffset(range.getBegin()), sources.getFileOffset(range.getEnd())};
    }

    const clang::ASTContext& context;
    const clang::SourceManager& sources;
    bool onDevice;
    SyncFacts& facts;
};

}  // namespace

void surveySync(const clang::FunctionDecl& function, bool onDevice, SyncFacts& facts) {
    SyncSurveyor(function.getASTContext(), onDevice, facts).visitBody(*function.getBody());
}

}  // namespace warplens
