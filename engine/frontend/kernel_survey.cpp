// Finds the user's functions in the syntax tree, and outlines the kernels among them.

#include "engine/frontend/syntax.h"

#include <clang/AST/ASTContext.h>
#include <clang/AST/Attr.h>
#include <clang/AST/DeclFriend.h>
#include <clang/AST/DeclTemplate.h>
#include <clang/AST/ExprCXX.h>
#include <clang/Basic/SourceManager.h>

namespace warplens {

namespace {

using llvm::dyn_cast;

bool isWritten(const clang::Attr* attribute) {
    return attribute != nullptr && !attribute->isImplicit();
}

std::vector<NamedConstant> parametersOf(const clang::FunctionDecl& function,
                                        const clang::PrintingPolicy& policy) {
    const clang::TemplateArgumentList* arguments = function.getTemplateSpecializationArgs();
    const clang::FunctionTemplateDecl* pattern = arguments != nullptr
                                                     ? function.getPrimaryTemplate()
                                                     : function.getDescribedFunctionTemplate();
    std::vector<NamedConstant> parameters;
    if (pattern == nullptr || pattern->getTemplateParameters()->hasParameterPack()) {
        return parameters;
    }
    for (const clang::NamedDecl* declared : *pattern->getTemplateParameters()) {
        const auto* number = dyn_cast<clang::NonTypeTemplateParmDecl>(declared);
        const auto* type = dyn_cast<clang::TemplateTypeParmDecl>(declared);
        NamedConstant parameter{
            {}, declared->getNameAsString(), ConstantOrigin::Template, ConstantKind::Type};
        if (number != nullptr) {
            parameter.kind =
                number->getType()->isBooleanType() ? ConstantKind::Flag : ConstantKind::Number;
        }
        llvm::raw_string_ostream written(parameter.written);
        if (arguments != nullptr) {
            arguments->get(parameters.size()).print(policy, written, false);
        } else if (number != nullptr && number->hasDefaultArgument()) {
            number->getDefaultArgument().getArgument().print(policy, written, false);
        } else if (type != nullptr && type->hasDefaultArgument()) {
            type->getDefaultArgument().getArgument().print(policy, written, false);
        }
        parameter.value = parameter.written;
        parameters.push_back(std::move(parameter));
    }
    return parameters;
}

class Surveyor {
public:
    explicit Surveyor(SymbolNamer namer) : symbolOf(namer) {}

    void visit(const clang::Decl& declaration) {
        const clang::SourceManager& sources = declaration.getASTContext().getSourceManager();
        if (declaration.isImplicit() || declaration.getLocation().isInvalid() ||
            sources.isInSystemHeader(declaration.getLocation()) ||
            !seen.insert(&declaration).second) {
            return;
        }
        if (const auto* function = dyn_cast<clang::FunctionDecl>(&declaration)) {
            visitFunction(*function, false);
        } else if (const auto* pattern = dyn_cast<clang::FunctionTemplateDecl>(&declaration)) {
            visitTemplate(*pattern);
        } else if (const auto* generic = dyn_cast<clang::ClassTemplateDecl>(&declaration)) {
            visitTemplate(*generic);
        } else if (const auto* variable = dyn_cast<clang::VarDecl>(&declaration)) {
            visitVariable(*variable);
        } else if (const auto* befriended = dyn_cast<clang::FriendDecl>(&declaration)) {
            if (befriended->getFriendDecl() != nullptr) {
                visit(*befriended->getFriendDecl());
            }
        } else if (const auto* scope = dyn_cast<clang::DeclContext>(&declaration)) {
            for (const clang::Decl* member : scope->decls()) {
                visit(*member);
            }
        }
    }

    Survey survey;

private:
    template <typename Template> void visitTemplate(const Template& pattern) {
        visit(*pattern.getTemplatedDecl());
        for (const clang::Decl* instance : pattern.specializations()) {
            visit(*instance);
        }
    }

    void visitVariable(const clang::VarDecl& variable) {
        if (variable.getIdentifier() == nullptr || !variable.hasInit() ||
            std::string_view(variable.getName()) != loneKernelVariable) {
            return;
        }
        const auto* name = dyn_cast<clang::DeclRefExpr>(variable.getInit()->IgnoreParenCasts());
        const auto* kernel = name != nullptr ? name->getDecl()->getAsFunction() : nullptr;
        if (kernel != nullptr && kernel->hasAttr<clang::CUDAGlobalAttr>()) {
            survey.instantiatedSymbol = symbolOf(*kernel);
        }
    }

    void visitFunction(const clang::FunctionDecl& function, bool insideDeviceCode) {
        if (!function.doesThisDeclarationHaveABody() || function.getBody() == nullptr ||
            function.isDefaulted()) {
            return;
        }
        survey.hasMain = survey.hasMain || function.isMain();
        const bool isKernel = function.hasAttr<clang::CUDAGlobalAttr>();
        if (isKernel) {
            outline(function);
        }
        const bool onDevice =
            insideDeviceCode || isKernel || isWritten(function.getAttr<clang::CUDADeviceAttr>());
        // A barrier would not compile in a function that the host runs as well.
        surveySync(function, onDevice && !isWritten(function.getAttr<clang::CUDAHostAttr>()),
                   survey.sync);
        if (onDevice && !function.isDependentContext()) {
            surveyFormulas(function, survey);
        }
        if (!onDevice && !function.isDependentContext()) {
            surveyLaunches(function, symbolOf, survey);
        }
        visitLambdas(*function.getBody(), onDevice);
    }

    void visitLambdas(const clang::Stmt& statement, bool onDevice) {
        if (const auto* lambda = dyn_cast<clang::LambdaExpr>(&statement)) {
            visitFunction(*lambda->getCallOperator(), onDevice);
            if (const auto* generic = lambda->getDependentCallOperator()) {
                for (const clang::FunctionDecl* instance : generic->specializations()) {
                    visitFunction(*instance, onDevice);
                }
            }
            return;
        }
        for (const clang::Stmt* child : statement.children()) {
            if (child != nullptr) {
                visitLambdas(*child, onDevice);
            }
        }
    }

    void outline(const clang::FunctionDecl& function) {
        const clang::FunctionTemplateDecl* pattern = function.getDescribedFunctionTemplate();
        if (pattern != nullptr &&
            llvm::any_of(pattern->specializations(),
                         [](const clang::FunctionDecl* instance) { return instance->hasBody(); })) {
            return;
        }
        const clang::ASTContext& context = function.getASTContext();
        clang::PrintingPolicy policy = context.getPrintingPolicy();
        policy.SuppressUnwrittenScope = true;
        SurveyedKernel& kernel = survey.kernels.emplace_back();
        llvm::raw_string_ostream name(kernel.outline.name);
        function.getNameForDiagnostic(name, policy, true);

        const clang::SourceManager& sources = context.getSourceManager();
        kernel.outline.line = sources.getExpansionLineNumber(function.getLocation());
        kernel.outline.lastLine = sources.getExpansionLineNumber(function.getBody()->getEndLoc());
        kernel.outline.needsTemplateArguments = function.isDependentContext();
        if (!function.isDependentContext()) {
            kernel.symbol = symbolOf(function);
        }
        kernel.parameters = parametersOf(function, policy);
        for (NamedConstant& parameter : kernel.parameters) {
            parameter.line = kernel.outline.line;
        }
    }

    SymbolNamer symbolOf;
    llvm::DenseSet<const clang::Decl*> seen;
};

}  // namespace

Survey surveyDeclarations(llvm::ArrayRef<const clang::Decl*> declarations, SymbolNamer symbolOf) {
    Surveyor surveyor(symbolOf);
    for (const clang::Decl* declaration : declarations) {
        surveyor.visit(*declaration);
    }
    return std::move(surveyor.survey);
}

}  // namespace warplens
