// Spells out the index expressions and integer and pointer assignments of device code, term by
// term, at the places that Clang's debug information gives their loads and stores.

#include "engine/frontend/syntax.h"

#include <clang/AST/ASTContext.h>
#include <clang/AST/Attr.h>
#include <clang/AST/ExprCXX.h>
#include <clang/Basic/SourceManager.h>
#include <clang/Lex/Lexer.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/JSON.h>

namespace warplens {

namespace {

using llvm::dyn_cast;
using llvm::isa;

/// Whether it names memory, as opposed to a variable of the thread's own.
bool isElement(const clang::Expr& expression) {
    const clang::Expr* bare = expression.IgnoreParenImpCasts();
    if (const auto* member = dyn_cast<clang::MemberExpr>(bare)) {
        return member->isArrow() || isElement(*member->getBase());
    }
    if (const auto* name = dyn_cast<clang::DeclRefExpr>(bare)) {
        const auto* variable = dyn_cast<clang::VarDecl>(name->getDecl());
        return variable != nullptr &&
               (variable->hasGlobalStorage() || variable->getType()->isReferenceType());
    }
    const auto* unary = dyn_cast<clang::UnaryOperator>(bare);
    return isa<clang::ArraySubscriptExpr>(bare) ||
           (unary != nullptr && unary->getOpcode() == clang::UO_Deref);
}

/// "threadIdx.x" and its kin, which Clang's headers declare as properties; else empty.
std::string builtinName(const clang::Expr& expression) {
    const auto* pseudo = dyn_cast<clang::PseudoObjectExpr>(&expression);
    const auto* property =
        pseudo != nullptr
            ? dyn_cast<clang::MSPropertyRefExpr>(pseudo->getSyntacticForm()->IgnoreParens())
            : nullptr;
    if (property == nullptr) {
        return {};
    }
    const clang::Expr* base = property->getBaseExpr();
    if (const auto* opaque = dyn_cast<clang::OpaqueValueExpr>(base)) {
        base = opaque->getSourceExpr();
    }
    const auto* name = dyn_cast<clang::DeclRefExpr>(base->IgnoreParenImpCasts());
    return name == nullptr ? ""
                           : name->getDecl()->getNameAsString() + "." +
                                 property->getPropertyDecl()->getNameAsString();
}

class TermWriter {
public:
    explicit TermWriter(const clang::ASTContext& tree) : context(tree) {}

    /// On one line. What a macro hides is printed from the tree.
    [[nodiscard]] std::string textOf(const clang::Expr& expression) const {
        std::string text = writtenText(expression).str();
        if (text.empty()) {
            llvm::raw_string_ostream stream(text);
            expression.printPretty(stream, nullptr, context.getPrintingPolicy());
        }
        llvm::SmallVector<llvm::StringRef> words;
        llvm::SplitString(text, words);
        const std::string line = llvm::join(words, " ");
        return llvm::json::isUTF8(line) ? line : llvm::json::fixUTF8(line);
    }

    void write(const clang::Expr& written, Formula& formula) const {
        const clang::Expr& expression = *written.IgnoreImplicit();
        if (std::string value = constantValue(expression); !value.empty()) {
            add(formula, TermKind::Constant, textOf(expression), std::move(value));
        } else if (const auto* group = dyn_cast<clang::ParenExpr>(&expression)) {
            add(formula, TermKind::Text, "(");
            write(*group->getSubExpr(), formula);
            add(formula, TermKind::Text, ")");
        } else if (std::string name = builtinName(expression); !name.empty()) {
            add(formula, TermKind::Builtin, std::move(name));
        } else if (isElement(expression)) {
            add(formula, TermKind::Element, textOf(expression));
        } else if (const auto* variable = dyn_cast<clang::DeclRefExpr>(&expression)) {
            add(formula, TermKind::Variable, variable->getDecl()->getNameAsString());
        } else if (isa<clang::MemberExpr>(expression)) {
            add(formula, TermKind::Variable, textOf(expression));
        } else {
            writeOperation(expression, formula);
        }
    }

    static void add(Formula& formula, TermKind kind, std::string text, std::string value = {}) {
        formula.terms.push_back({{}, kind, std::move(text), std::move(value)});
    }

private:
    void writeOperation(const clang::Expr& expression, Formula& formula) const {
        const auto* unary = dyn_cast<clang::UnaryOperator>(&expression);
        const auto* call = dyn_cast<clang::CallExpr>(&expression);
        if (const auto* binary = dyn_cast<clang::BinaryOperator>(&expression)) {
            write(*binary->getLHS(), formula);
            add(formula, TermKind::Text, binary->getOpcodeStr().str());
            write(*binary->getRHS(), formula);
        } else if (unary != nullptr && !unary->isIncrementDecrementOp()) {
            add(formula, TermKind::Text,
                clang::UnaryOperator::getOpcodeStr(unary->getOpcode()).str());
            if (unary->getOpcode() == clang::UO_AddrOf) {
                writePlace(*unary->getSubExpr(), formula);
            } else {
                write(*unary->getSubExpr(), formula);
            }
        } else if (const auto* choice = dyn_cast<clang::ConditionalOperator>(&expression)) {
            write(*choice->getCond(), formula);
            add(formula, TermKind::Text, "?");
            write(*choice->getTrueExpr(), formula);
            add(formula, TermKind::Text, ":");
            write(*choice->getFalseExpr(), formula);
        } else if (const auto* plain = dyn_cast<clang::CStyleCastExpr>(&expression)) {
            add(formula, TermKind::Text, "(" + typeName(*plain) + ")");
            write(*plain->getSubExpr(), formula);
        } else if (const auto* cast = dyn_cast<clang::ExplicitCastExpr>(&expression)) {
            const auto* named = dyn_cast<clang::CXXNamedCastExpr>(cast);
            const std::string type = typeName(*cast);
            writeCall(named != nullptr ? named->getCastName() + ("<" + type + ">") : type,
                      cast->getSubExpr(), formula);
        } else if (call != nullptr && call->getStmtClass() == clang::Stmt::CallExprClass) {
            writeCall(textOf(*call->getCallee()), {call->getArgs(), call->getNumArgs()}, formula);
        } else if (const auto* list = dyn_cast<clang::InitListExpr>(&expression);
                   list != nullptr && list->getNumInits() == 1) {
            write(*list->getInit(0), formula);
        } else {
            add(formula, TermKind::Text, textOf(expression));
        }
    }

    /// What follows an `&` is not read, so its index has a value and it has none.
    void writePlace(const clang::Expr& place, Formula& formula) const {
        const clang::Expr& bare = *place.IgnoreParenImpCasts();
        if (const auto* subscript = dyn_cast<clang::ArraySubscriptExpr>(&bare)) {
            writePlace(*subscript->getBase(), formula);
            add(formula, TermKind::Text, "[");
            write(*subscript->getIdx(), formula);
            add(formula, TermKind::Text, "]");
        } else {
            add(formula,
                isa<clang::DeclRefExpr>(bare) && bare.getType()->isPointerType()
                    ? TermKind::Variable
                    : TermKind::Text,
                textOf(bare));
        }
    }

    void writeCall(const std::string& name, llvm::ArrayRef<const clang::Expr*> arguments,
                   Formula& formula) const {
        add(formula, TermKind::Text, name + "(");
        for (const clang::Expr* argument : arguments) {
            if (isa<clang::CXXDefaultArgExpr>(argument)) {
                break;
            }
            if (argument != arguments.front()) {
                add(formula, TermKind::Text, ",");
            }
            write(*argument, formula);
        }
        add(formula, TermKind::Text, ")");
    }

    /// The number of a literal, a named constant or a whole macro; `2 * N` stays three terms.
    [[nodiscard]] std::string constantValue(const clang::Expr& expression) const {
        const llvm::StringRef text = writtenText(expression);
        const bool isMacro =
            expression.getBeginLoc().isMacroID() && !text.empty() &&
            llvm::all_of(text, [](char c) { return llvm::isAlnum(c) || c == '_'; });
        const bool isSingle =
            isa<clang::IntegerLiteral, clang::CharacterLiteral, clang::DeclRefExpr,
                clang::MemberExpr, clang::SubstNonTypeTemplateParmExpr,
                clang::UnaryExprOrTypeTraitExpr>(expression);
        clang::Expr::EvalResult result;
        if ((!isMacro && !isSingle) || !expression.EvaluateAsInt(result, context)) {
            return {};
        }
        return llvm::toString(result.Val.getInt(), 10);
    }

    [[nodiscard]] llvm::StringRef writtenText(const clang::Expr& expression) const {
        return clang::Lexer::getSourceText(
            clang::CharSourceRange::getTokenRange(expression.getSourceRange()),
            context.getSourceManager(), context.getLangOpts());
    }

    [[nodiscard]] std::string typeName(const clang::ExplicitCastExpr& cast) const {
        return cast.getTypeAsWritten().getAsString(context.getPrintingPolicy());
    }

    const clang::ASTContext& context;
};

class FormulaSurveyor {
public:
    FormulaSurveyor(const clang::ASTContext& tree, Survey& found)
        : sources(tree.getSourceManager()), writer(tree), survey(found) {}

    void visit(const clang::Stmt* statement) {
        if (statement == nullptr ||
            isa<clang::LambdaExpr, clang::PseudoObjectExpr, clang::UnaryExprOrTypeTraitExpr>(
                statement)) {
            return;
        }
        for (const clang::Stmt* child : statement->children()) {
            visit(child);
        }
        if (const auto* cast = dyn_cast<clang::ImplicitCastExpr>(statement)) {
            if (cast->getCastKind() == clang::CK_LValueToRValue) {
                addLoad(*cast->getSubExpr());
            }
        } else if (const auto* binary = dyn_cast<clang::BinaryOperator>(statement)) {
            if (binary->isAssignmentOp()) {
                addAssignment(*binary, *binary->getLHS(), binary->getOpcodeStr().drop_back(),
                              binary->getRHS());
            }
        } else if (const auto* unary = dyn_cast<clang::UnaryOperator>(statement)) {
            if (unary->isIncrementDecrementOp()) {
                addAssignment(*unary, *unary->getSubExpr(), unary->isIncrementOp() ? "+" : "-",
                              nullptr);
            }
        } else if (const auto* copy = dyn_cast<clang::CXXConstructExpr>(statement)) {
            if (copy->getConstructor()->isCopyOrMoveConstructor()) {
                addAccess(*copy->getArg(0), AccessKind::Read, copy->getExprLoc());
            }
        } else if (const auto* call = dyn_cast<clang::CallExpr>(statement)) {
            visitCall(*call);
        } else if (const auto* declarations = dyn_cast<clang::DeclStmt>(statement)) {
            for (const clang::Decl* declaration : declarations->decls()) {
                const auto* variable = dyn_cast<clang::VarDecl>(declaration);
                if (variable != nullptr && variable->hasInit()) {
                    addVariable(*variable, variable->getLocation(), "", variable->getInit());
                }
            }
        }
    }

private:
    void visitCall(const clang::CallExpr& call) {
        const clang::FunctionDecl* callee = call.getDirectCallee();
        if (callee == nullptr || call.getNumArgs() < 2) {
            return;
        }
        if (callee->getOverloadedOperator() == clang::OO_Equal) {
            addAccess(*call.getArg(1), AccessKind::Read, call.getExprLoc());
            addAccess(*call.getArg(0), AccessKind::Write, call.getExprLoc());
        } else if (callee->getNameAsString().starts_with("atomic") &&
                   call.getArg(0)->getType()->isPointerType()) {
            const clang::Expr& address = *call.getArg(0)->IgnoreParenCasts();
            const auto* unary = dyn_cast<clang::UnaryOperator>(&address);
            if (unary != nullptr && unary->getOpcode() == clang::UO_AddrOf) {
                addAccess(*unary->getSubExpr(), AccessKind::Atomic, call.getExprLoc());
                return;
            }
            const std::string text = writer.textOf(address);
            AccessFormula& access = add(survey.accesses, call.getExprLoc());
            access.kind = AccessKind::Atomic;
            access.expression =
                isa<clang::BinaryOperator>(address) ? "*(" + text + ")" : "*" + text;
            addOffset(address, access);
        }
    }

    void addLoad(const clang::Expr& value) {
        const clang::Expr& bare = *value.IgnoreParens();
        // Clang loads in each arm of `c ? a[i] : b[i]`.
        if (const auto* choice = dyn_cast<clang::ConditionalOperator>(&bare)) {
            addLoad(*choice->getTrueExpr());
            addLoad(*choice->getFalseExpr());
        } else {
            addAccess(bare, AccessKind::Read, bare.getExprLoc());
        }
    }

    /// `operation` is empty for a plain assignment, and `value` null for ++ and --.
    void addAssignment(const clang::Expr& whole, const clang::Expr& target,
                       llvm::StringRef operation, const clang::Expr* value) {
        if (!operation.empty()) {
            addAccess(target, AccessKind::Read, whole.getExprLoc());
        }
        addAccess(target, AccessKind::Write, whole.getExprLoc());
        if (const auto* name = dyn_cast<clang::DeclRefExpr>(target.IgnoreParens())) {
            if (const auto* variable = dyn_cast<clang::VarDecl>(name->getDecl())) {
                addVariable(*variable, whole.getExprLoc(), operation, value);
            }
        }
    }

    void addVariable(const clang::VarDecl& variable, clang::SourceLocation place,
                     llvm::StringRef operation, const clang::Expr* value) {
        const clang::QualType type = variable.getType();
        if (!variable.hasLocalStorage() ||
            !(type->isIntegralOrEnumerationType() || type->isPointerType())) {
            return;
        }
        VariableFormula& entry = add(survey.variables, place);
        entry.name = variable.getNameAsString();
        entry.formula = std::make_unique<Formula>();
        Formula& formula = *entry.formula;
        if (!operation.empty()) {
            TermWriter::add(formula, TermKind::Variable, entry.name);
            TermWriter::add(formula, TermKind::Text, operation.str());
        }
        if (value == nullptr) {
            TermWriter::add(formula, TermKind::Constant, "1", "1");
            return;
        }
        const clang::Expr* bare = value->IgnoreImplicit();
        const auto* binary = dyn_cast<clang::BinaryOperator>(bare);
        const bool bindsTighter = binary != nullptr && binary->isMultiplicativeOp() &&
                                  (operation == "+" || operation == "-");
        const bool needsParentheses = !operation.empty() && !bindsTighter &&
                                      isa<clang::BinaryOperator, clang::ConditionalOperator>(bare);
        if (needsParentheses) {
            TermWriter::add(formula, TermKind::Text, "(");
        }
        writer.write(*value, formula);
        if (needsParentheses) {
            TermWriter::add(formula, TermKind::Text, ")");
        }
    }

    void addAccess(const clang::Expr& element, AccessKind kind, clang::SourceLocation place) {
        if (isElement(element)) {
            AccessFormula& access = add(survey.accesses, place);
            access.kind = kind;
            access.expression = writer.textOf(*element.IgnoreParenImpCasts());
            addIndices(element, access);
        }
    }

    void addIndices(const clang::Expr& element, AccessFormula& access) const {
        const clang::Expr* bare = element.IgnoreParenImpCasts();
        if (const auto* subscript = dyn_cast<clang::ArraySubscriptExpr>(bare)) {
            addIndices(*subscript->getBase(), access);
            writer.write(*subscript->getIdx(), access.indices.emplace_back());
        } else if (const auto* member = dyn_cast<clang::MemberExpr>(bare)) {
            addIndices(*member->getBase(), access);
        } else if (const auto* unary = dyn_cast<clang::UnaryOperator>(bare)) {
            addOffset(*unary->getSubExpr(), access);
        }
    }

    /// What is added to the pointer in `*(p + i + 1)` is its index.
    void addOffset(const clang::Expr& address, AccessFormula& access) const {
        const auto* sum = dyn_cast<clang::BinaryOperator>(address.IgnoreParenImpCasts());
        if (sum == nullptr || !sum->isAdditiveOp() || !sum->getLHS()->getType()->isPointerType()) {
            return;
        }
        addOffset(*sum->getLHS(), access);
        if (access.indices.empty()) {
            access.indices.emplace_back();
        }
        Formula& index = access.indices.back();
        if (!index.terms.empty() || sum->getOpcode() == clang::BO_Sub) {
            TermWriter::add(index, TermKind::Text, sum->getOpcodeStr().str());
        }
        writer.write(*sum->getRHS(), index);
    }

    template <typename Entry> Entry& add(std::vector<Entry>& entries, clang::SourceLocation place) {
        Entry& entry = entries.emplace_back();
        const clang::PresumedLoc presumed = sources.getPresumedLoc(sources.getFileLoc(place));
        if (presumed.isValid()) {
            entry.file = presumed.getFilename();
            entry.line = presumed.getLine();
            entry.column = presumed.getColumn();
        }
        return entry;
    }

    const clang::SourceManager& sources;
    TermWriter writer;
    Survey& survey;
};

}  // namespace

void surveyFormulas(const clang::FunctionDecl& function, Survey& survey) {
    FormulaSurveyor(function.getASTContext(), survey).visit(function.getBody());
}

}  // namespace warplens
