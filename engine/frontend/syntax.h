// The walks over Clang's syntax tree that fill a Survey. Only files that need Clang include this.
#pragma once

#include "engine/frontend/survey.h"

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/STLFunctionalExtras.h>

namespace clang {
class Decl;
class FunctionDecl;
}  // namespace clang

namespace warplens {

using SymbolNamer = llvm::function_ref<std::string(const clang::FunctionDecl&)>;

/// Surveys the declarations of the file's top level, and all that they contain.
Survey surveyDeclarations(llvm::ArrayRef<const clang::Decl*> declarations, SymbolNamer symbolOf);

/// These two leave out the bodies of lambdas, which are functions of their own.
void surveySync(const clang::FunctionDecl& function, bool onDevice, SyncFacts& facts);
void surveyFormulas(const clang::FunctionDecl& function, Survey& survey);

void surveyLaunches(const clang::FunctionDecl& function, SymbolNamer symbolOf, Survey& survey);

}  // namespace warplens
