// Works out what is constant in the launches that host code makes.

#include "engine/frontend/syntax.h"
#include "engine/model/expression.h"

#include <clang/AST/ASTContext.h>
#include <clang/AST/ExprCXX.h>
#include <clang/Basic/SourceManager.h>
#include <fmt/format.h>

namespace warplens {
namespace {

using llvm::dyn_cast;

class LaunchSurveyor {
public:
    explicit LaunchSurveyor(const clang::ASTContext& owner) : context(owner) {}

    void collect(const clang::Stmt& statement) {
        const auto* binary = dyn_cast<clang::BinaryOperator>(&statement);
        const auto* unary = dyn_cast<clang::UnaryOperator>(&statement);
        if (const auto* launch = dyn_cast<clang::CUDAKernelCallExpr>(&statement)) {
            launches.push_back(launch);
        } else if (binary != nullptr && binary->isAssignmentOp()) {
            noteChange(*binary->getLHS());
        } else if (unary != nullptr &&
                   (unary->isIncrementDecrementOp() || unary->getOpcode() == clang::UO_AddrOf)) {
            noteChange(*unary->getSubExpr());
        } else if (const auto* call = dyn_cast<clang::CallExpr>(&statement)) {
            for (const clang::Expr* argument : call->arguments()) {
                if (argument->isLValue() && !argument->getType().isConstQualified()) {
                    noteChange(*argument);
                }
            }
        }
        for (const clang::Stmt* child : statement.children()) {
            if (child != nullptr) {
                collect(*child);
            }
        }
    }

    WrittenLaunch read(const clang::CUDAKernelCallExpr& call, const clang::FunctionDecl& kernel) {
        WrittenLaunch launch;
        launch.line = context.getSourceManager().getExpansionLineNumber(call.getBeginLoc());
        const clang::CallExpr& sizes = *call.getConfig();
        const std::optional<int64_t> shared = numberOf(*sizes.getArg(2));
        launch.shape = {extentOf(*sizes.getArg(0)), extentOf(*sizes.getArg(1)),
                        static_cast<uint64_t>(shared.value_or(0))};
        launch.sharedKnown = shared.has_value();
        for (unsigned place = 0; place < std::min(call.getNumArgs(), kernel.getNumParams());
             ++place) {
            const clang::Expr& argument = *call.getArg(place);
            const std::string name = kernel.getParamDecl(place)->getNameAsString();
            if (llvm::APFloat real(0.0); argument.getType()->isRealFloatingType() &&
                                         argument.EvaluateAsFloat(real, context)) {
                const bool isSingle = &real.getSemantics() == &llvm::APFloat::IEEEsingle();
                launch.scalars.push_back({{},
                                          name,
                                          isSingle ? fmt::format("{}", real.convertToFloat())
                                                   : fmt::format("{}", real.convertToDouble())});
            } else if (const std::optional<int64_t> number = numberOf(argument)) {
                launch.scalars.push_back({{}, name, std::to_string(*number)});
            }
        }
        return launch;
    }

    std::vector<const clang::CUDAKernelCallExpr*> launches;

private:
    void noteChange(const clang::Expr& target) {
        const clang::Expr* plain = target.IgnoreParenImpCasts();
        if (const auto* member = dyn_cast<clang::MemberExpr>(plain)) {
            noteChange(*member->getBase());
        } else if (const auto* name = dyn_cast<clang::DeclRefExpr>(plain)) {
            changed.insert(name->getDecl());
        }
    }

    /// Without casts, and for a variable that keeps its first value, that value.
    const clang::Expr* resolved(const clang::Expr& expression) {
        const clang::Expr* plain = expression.IgnoreParenCasts();
        const auto* name = dyn_cast<clang::DeclRefExpr>(plain);
        const auto* variable =
            name != nullptr ? dyn_cast<clang::VarDecl>(name->getDecl()) : nullptr;
        const bool isKept = variable != nullptr && variable->hasInit() &&
                            !changed.contains(variable) &&
                            (variable->isLocalVarDecl() || variable->getType().isConstQualified());
        return isKept && ++steps < 1000 ? resolved(*variable->getInit()) : plain;
    }

    std::optional<int64_t> numberOf(const clang::Expr& expression) {
        if (!expression.getType()->isIntegralOrEnumerationType()) {
            return std::nullopt;
        }
        const clang::Expr& plain = *resolved(expression);
        if (clang::Expr::EvalResult result;
            expression.EvaluateAsInt(result, context) || plain.EvaluateAsInt(result, context)) {
            return result.Val.getInt().tryExtValue();
        }
        if (const auto* member = dyn_cast<clang::MemberExpr>(&plain)) {
            const Dim3 extent = extentOf(*member->getBase());
            const std::string axis = member->getMemberDecl()->getNameAsString();
            const uint32_t across = axis == "y" ? extent.y : extent.z;
            return extent.x == 0 ? std::nullopt
                                 : std::optional<int64_t>(axis == "x" ? extent.x : across);
        }
        const auto* operation = dyn_cast<clang::BinaryOperator>(&plain);
        const auto one = operation != nullptr ? numberOf(*operation->getLHS()) : std::nullopt;
        const auto other = one ? numberOf(*operation->getRHS()) : std::nullopt;
        if (!one || !other) {
            return std::nullopt;
        }
        const auto value =
            plainValue(fmt::format("({}){}({})", *one, operation->getOpcodeStr().str(), *other));
        return value && std::abs(value->value) < 0x1p62L
                   ? std::optional(static_cast<int64_t>(value->value))
                   : std::nullopt;
    }

    Dim3 extentOf(const clang::Expr& expression) {
        const auto* made = dyn_cast<clang::CXXConstructExpr>(resolved(expression));
        if (made != nullptr && made->getNumArgs() == 1) {
            return extentOf(*made->getArg(0));
        }
        std::array<uint32_t, 3> sides{};
        for (unsigned axis = 0; made != nullptr && made->getNumArgs() == 3 && axis < 3; ++axis) {
            sides.at(axis) =
                std::clamp<int64_t>(numberOf(*made->getArg(axis)).value_or(0), 0, UINT32_MAX);
        }
        return {sides[1] == 0 || sides[2] == 0 ? 0 : sides[0], sides[1], sides[2]};
    }

    const clang::ASTContext& context;
    llvm::DenseSet<const clang::Decl*> changed;
    /// A variable may be initialised with itself.
    int steps = 0;
};

}  // namespace

void surveyLaunches(const clang::FunctionDecl& function, SymbolNamer symbolOf, Survey& survey) {
    LaunchSurveyor surveyor(function.getASTContext());
    surveyor.collect(*function.getBody());
    for (const clang::CUDAKernelCallExpr* call : surveyor.launches) {
        const clang::FunctionDecl* kernel = call->getDirectCallee();
        if (kernel != nullptr && call->getConfig() != nullptr &&
            call->getConfig()->getNumArgs() > 2) {
            const clang::FunctionDecl* definition = kernel->getDefinition();
            survey.launches.try_emplace(
                symbolOf(*kernel),
                surveyor.read(*call, definition != nullptr ? *definition : *kernel));
        }
    }
}

}  // namespace warplens
