#include "engine/frontend/clang_unit.h"

#include "engine/frontend/slips.h"
#include "engine/frontend/source_file_system.h"
#include "engine/frontend/syntax.h"

#include <clang/AST/GlobalDecl.h>
#include <clang/Basic/DiagnosticFrontend.h>
#include <clang/Basic/Version.h>
#include <clang/CodeGen/ModuleBuilder.h>
#include <clang/Driver/CreateInvocationFromArgs.h>
#include <clang/Frontend/CompilerInstance.h>
#include <clang/Frontend/FrontendAction.h>
#include <clang/Frontend/MultiplexConsumer.h>
#include <clang/Lex/PreprocessorOptions.h>
#include <clang/Sema/Sema.h>
#include <clang/Serialization/ASTWriter.h>
#include <llvm/Support/BuryPointer.h>
#include <llvm/Support/JSON.h>

namespace warplens {

namespace {

/// Files that exist only in memory.
constexpr const char* ownFolder = "/warplens/";
constexpr const char* basePath = "/warplens/base.h";
constexpr const char* continuationPath = "/warplens/continuation.h";
constexpr const char* headerPath = "/warplens/header.h";

bool isUserFile(const clang::SourceManager& sources, clang::SourceLocation place) {
    const llvm::StringRef name = sources.getFilename(place);
    return !name.empty() && !name.starts_with(ownFolder) && !sources.isInSystemHeader(place);
}

/// Turns Clang's errors into findings, with their notes as the explanation.
class ErrorCollector : public clang::DiagnosticConsumer {
public:
    explicit ErrorCollector(Unit& result) : unit(result) {}

    void HandleDiagnostic(clang::DiagnosticsEngine::Level level,
                          const clang::Diagnostic& diagnostic) override {
        DiagnosticConsumer::HandleDiagnostic(level, diagnostic);
        const unsigned id = diagnostic.getID();
        if (level != clang::DiagnosticsEngine::Note) {
            followsWarning = level < clang::DiagnosticsEngine::Error;
        }
        if (level == clang::DiagnosticsEngine::Warning) {
            addSlip(diagnostic);
        } else if (level >= clang::DiagnosticsEngine::Error &&
                   id != clang::diag::fatal_too_many_errors) {
            unit.headerRefused |=
                id == clang::diag::err_fe_unable_to_load_ast_file ||
                (id >= clang::diag::DIAG_START_SERIALIZATION && id < clang::diag::DIAG_START_LEX);
            Finding& error = unit.errors.emplace_back();
            error.kind = "compile-error";
            error.severity = Severity::Error;
            error.message = textOf(diagnostic);
            errorIsInLibrary = !locate(diagnostic, error);
            notes = 0;
        } else if (level == clang::DiagnosticsEngine::Note && !followsWarning &&
                   !unit.errors.empty()) {
            addNote(diagnostic, unit.errors.back());
        }
    }

private:
    static std::string textOf(const clang::Diagnostic& diagnostic) {
        llvm::SmallString<200> text;
        diagnostic.FormatDiagnostic(text);
        return llvm::json::isUTF8(text) ? text.str().str() : llvm::json::fixUTF8(text);
    }

    /// True where the diagnostic lies in the user's own text. One in a system header gets the
    /// place of the include.
    static bool locate(const clang::Diagnostic& diagnostic, Finding& finding) {
        if (!diagnostic.hasSourceManager() || diagnostic.getLocation().isInvalid()) {
            return false;
        }
        const clang::SourceManager& sources = diagnostic.getSourceManager();
        const clang::SourceLocation start = sources.getFileLoc(diagnostic.getLocation());
        for (clang::SourceLocation place = start; place.isValid();
             place = sources.getIncludeLoc(sources.getFileID(place))) {
            if (isUserFile(sources, place)) {
                finding.file = sources.getFilename(place);
                finding.line = sources.getSpellingLineNumber(place);
                finding.column = sources.getSpellingColumnNumber(place);
                return place == start;
            }
        }
        return false;
    }

    void addSlip(const clang::Diagnostic& diagnostic) {
        constexpr size_t mostSlips = 20;
        std::optional<Finding> slip = slipNote(diagnostic.getID(), textOf(diagnostic));
        if (slip && locate(diagnostic, *slip) && unit.slips.size() < mostSlips &&
            std::ranges::count(unit.slips, slip->line, &Finding::line) == 0) {
            unit.slips.push_back(std::move(*slip));
        }
    }

    void addNote(const clang::Diagnostic& diagnostic, Finding& error) {
        Finding note;
        const bool isOwn = locate(diagnostic, note);
        const std::string text = textOf(diagnostic);
        // An error inside a library's template belongs to the line that asked for it.
        if (isOwn && errorIsInLibrary) {
            error.file = note.file;
            error.line = note.line;
            error.column = note.column;
            errorIsInLibrary = false;
        }
        constexpr unsigned libraryNotes = 3;
        constexpr unsigned allNotes = 8;
        const bool isNoise =
            !isOwn && (text.starts_with("in instantiation") || text.ends_with("declared here"));
        if (isNoise || notes >= (isOwn ? allNotes : libraryNotes)) {
            return;
        }
        error.explanation += notes++ == 0 ? "" : "\n";
        if (isOwn) {
            error.explanation += note.file == error.file ? "Line " : note.file + ", line ";
            error.explanation += std::to_string(note.line) + ": ";
        }
        error.explanation += isOwn ? text : "In a library header: " + text;
        if (isOwn && note.file == error.file && note.line != error.line) {
            error.relatedLines.push_back(note.line);
        }
    }

    Unit& unit;
    unsigned notes = 0;
    bool errorIsInLibrary = false;
    bool followsWarning = false;
};

/// Runs after the code generator, whose symbols it asks for.
class UnitConsumer : public clang::ASTConsumer {
public:
    UnitConsumer(const UnitInput& given, clang::CodeGenerator& code, Unit& result)
        : input(given), generator(code), unit(result) {}

    bool HandleTopLevelDecl(clang::DeclGroupRef group) override {
        declarations.insert(declarations.end(), group.begin(), group.end());
        return true;
    }

    void HandleInterestingDecl(clang::DeclGroupRef /*ofPrecompiledHeader*/) override {}

    void HandleTranslationUnit(clang::ASTContext& context) override {
        if (context.getDiagnostics().hasErrorOccurred()) {
            return;
        }
        if (input.wantsSurvey) {
            unit.survey = surveyDeclarations(declarations, [&](const clang::FunctionDecl& kernel) {
                return generator.GetMangledName({&kernel, clang::KernelReferenceKind::Kernel})
                    .str();
            });
        }
        const clang::SourceManager& sources = context.getSourceManager();
        for (unsigned i = 0; i < sources.local_sloc_entry_size(); ++i) {
            const clang::SrcMgr::SLocEntry& entry = sources.getLocalSLocEntry(i);
            const auto start = clang::SourceLocation::getFromRawEncoding(entry.getOffset());
            if (entry.isFile() && isUserFile(sources, start)) {
                unit.userFiles.emplace_back(entry.getFile().getName());
            }
        }
        unit.module = generator.ReleaseModule();
    }

private:
    const UnitInput& input;
    clang::CodeGenerator& generator;
    Unit& unit;
    std::vector<const clang::Decl*> declarations;
};

/// Generates IR without Clang's back end, which would only be told to run no pass.
class UnitAction : public clang::ASTFrontendAction {
public:
    UnitAction(const UnitInput& given, llvm::LLVMContext& owner, Unit& result)
        : input(given), context(owner), unit(result) {}

protected:
    std::unique_ptr<clang::ASTConsumer> CreateASTConsumer(clang::CompilerInstance& compiler,
                                                          llvm::StringRef file) override {
        auto generator = clang::CreateLLVMCodeGen(compiler, file, context);
        auto consumer = std::make_unique<UnitConsumer>(input, *generator, unit);
        std::vector<std::unique_ptr<clang::ASTConsumer>> consumers;
        consumers.push_back(std::move(generator));
        consumers.push_back(std::move(consumer));
        return std::make_unique<clang::MultiplexConsumer>(std::move(consumers));
    }

private:
    const UnitInput& input;
    llvm::LLVMContext& context;
    Unit& unit;
};

/// Leaves out two lists whose thousands of members Clang would read back for every source: the
/// functions whose errors wait until they are called, which it reaches from their callers anyway,
/// and the unused ones, which serve only a warning.
class LeanGenerator : public clang::PCHGenerator {
public:
    using PCHGenerator::PCHGenerator;

    void InitializeSema(clang::Sema& analysis) override {
        PCHGenerator::InitializeSema(analysis);
        sema = &analysis;
    }

    void HandleTranslationUnit(clang::ASTContext& context) override {
        sema->DeclsToCheckForDeferredDiags.clear();
        auto& unused = sema->UnusedFileScopedDecls;
        unused.erase(unused.begin(nullptr, true), unused.end());
        PCHGenerator::HandleTranslationUnit(context);
    }

private:
    clang::Sema* sema = nullptr;
};

class PrecompileAction : public clang::ASTFrontendAction {
public:
    std::shared_ptr<clang::PCHBuffer> buffer = std::make_shared<clang::PCHBuffer>();

    clang::TranslationUnitKind getTranslationUnitKind() override { return clang::TU_Prefix; }

protected:
    std::unique_ptr<clang::ASTConsumer> CreateASTConsumer(clang::CompilerInstance& compiler,
                                                          llvm::StringRef /*file*/) override {
        return std::make_unique<LeanGenerator>(
            compiler.getPreprocessor(), compiler.getModuleCache(), "-", "", buffer,
            compiler.getCodeGenOpts(), compiler.getFrontendOpts().ModuleFileExtensions);
    }
};

/// Has the driver find the system's headers. Null where it refuses the arguments.
std::shared_ptr<clang::CompilerInvocation> invocationFor(const std::vector<std::string>& arguments,
                                                         const std::string& path,
                                                         ErrorCollector& errors) {
    std::vector<const char*> words;
    words.reserve(arguments.size() + 1);
    for (const std::string& argument : arguments) {
        words.push_back(argument.c_str());
    }
    words.push_back(headerPath);
    clang::DiagnosticOptions diagnosticOptions;
    diagnosticOptions.IgnoreWarnings = true;
    clang::CreateInvocationOptions options;
    options.Diags = clang::CompilerInstance::createDiagnostics(*llvm::vfs::getRealFileSystem(),
                                                               diagnosticOptions, &errors, false);
    std::shared_ptr invocation = clang::createInvocation(words, options);
    if (invocation) {
        clang::FrontendInputFile& file = invocation->getFrontendOpts().Inputs.front();
        file = clang::FrontendInputFile(path, file.getKind());
        invocation->getFrontendOpts().DisableFree = true;
        invocation->getCodeGenOpts().MainFileName = llvm::sys::path::filename(path);
        // Otherwise Clang prints a count of the errors.
        invocation->getDiagnosticOpts().ShowCarets = false;
    }
    return invocation;
}

/// Gives the repairs of the local headers that were read.
std::vector<Adjustment> execute(std::shared_ptr<clang::CompilerInvocation> invocation,
                                const std::vector<SourceFile>& texts, ErrorCollector& errors,
                                clang::FrontendAction& action) {
    std::vector<std::string> systemFolders;
    for (const auto& entry : invocation->getHeaderSearchOpts().UserEntries) {
        if (entry.Group != clang::frontend::Angled) {
            systemFolders.push_back(entry.Path + "/");
        }
    }
    if (const std::string& header = invocation->getPreprocessorOpts().ImplicitPCHInclude;
        !header.empty()) {
        systemFolders.push_back(llvm::sys::path::parent_path(header).str() + "/");
    }
    const auto files = llvm::makeIntrusiveRefCnt<SourceFileSystem>(texts, systemFolders);
    auto compiler = std::make_unique<clang::CompilerInstance>(std::move(invocation));
    compiler->setVirtualFileSystem(files);
    compiler->createDiagnostics(&errors, false);
    compiler->ExecuteAction(action);
    llvm::BuryPointer(std::move(compiler));
    return files->adjustments();
}

}  // namespace

Unit compileUnit(const UnitInput& input, llvm::LLVMContext& context) {
    Unit unit;
    ErrorCollector errors(unit);
    if (auto invocation = invocationFor(input.arguments, input.source.path, errors)) {
        invocation->getLangOpts().SpellChecking = input.wantsSuggestions;
        invocation->getPreprocessorOpts().ImplicitPCHInclude = input.precompiledHeader;
        invocation->getPreprocessorOpts().Includes.emplace_back(headerPath);
        UnitAction action(input, context, unit);
        const std::vector<SourceFile> texts{
            input.source, {{}, headerPath, "#pragma clang system_header\n" + input.header}};
        unit.adjustments = execute(std::move(invocation), texts, errors, action);
    }
    if (!unit.errors.empty()) {
        unit.module.reset();
    }
    return unit;
}

std::string precompile(const std::vector<std::string>& arguments, const std::string& base,
                       const std::string& text) {
    const char* path = base.empty() ? basePath : continuationPath;
    Unit unit;
    ErrorCollector errors(unit);
    auto invocation = invocationFor(arguments, path, errors);
    if (!invocation) {
        return {};
    }
    invocation->getPreprocessorOpts().ImplicitPCHInclude = base;
    invocation->getLangOpts().SpellChecking = false;
    invocation->getLangOpts().CompilingPCH = true;
    invocation->getLangOpts().PCHInstantiateTemplates = true;
    // The text goes into the precompiled header, so that reading that needs no other file.
    invocation->getPreprocessorOpts().addRemappedFile(
        path, llvm::MemoryBuffer::getMemBufferCopy(text).release());
    PrecompileAction action;
    execute(std::move(invocation), {{{}, path, text}}, errors, action);
    if (!unit.errors.empty() || !action.buffer->IsComplete) {
        return {};
    }
    return {action.buffer->Data.begin(), action.buffer->Data.end()};
}

std::string precompilerVersion() {
    return clang::getClangFullVersion() + ", warplens format 1";
}

}  // namespace warplens
