#include "tests/frontend/compiled.h"

#include <llvm/IR/Module.h>
#include <llvm/IR/Verifier.h>

#include <fstream>

namespace warplens {

Request requestFor(const std::string& text) {
    Request request;
    request.sources.push_back({{}, "test.cu", text});
    return request;
}

Compiled::Compiled(const Request& request, Side side)
    : context(std::make_unique<llvm::LLVMContext>()),
      module(compile(request, side, *context, translation)) {
    EXPECT_EQ(module != nullptr, translation.status == Status::Running);
    EXPECT_FALSE(module && llvm::verifyModule(*module, &llvm::errs()));
}

Compiled::Compiled(const std::string& text, Side side) : Compiled(requestFor(text), side) {}

Compiled::~Compiled() = default;

std::string Compiled::said() const {
    std::string text;
    for (const Finding& finding : translation.findings) {
        text += finding.message + "\n" + finding.explanation + "\n";
    }
    return text;
}

std::string Compiled::ir() const {
    std::string text;
    if (module) {
        llvm::raw_string_ostream(text) << *module;
    }
    return text;
}

testing::AssertionResult compiles(const Request& request) {
    for (const Side side : {Side::Device, Side::Host}) {
        const Compiled compiled(request, side);
        if (!compiled.module) {
            return testing::AssertionFailure() << compiled.said() << request.sources.front().text;
        }
    }
    return testing::AssertionSuccess();
}

testing::AssertionResult compiles(const std::string& text) {
    return compiles(requestFor(text));
}

TemporaryFolder::TemporaryFolder() {
    std::string name = std::filesystem::temp_directory_path() / "warplens-XXXXXX";
    path = mkdtemp(name.data());
}

TemporaryFolder::~TemporaryFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path, ignored);
}

void TemporaryFolder::write(const std::string& name, const std::string& text) const {
    std::filesystem::create_directories((path / name).parent_path());
    std::ofstream(path / name) << text;
}

}  // namespace warplens
