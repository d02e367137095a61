#include "tests/frontend/compiled.h"

#include <llvm/IR/Module.h>
#include <llvm/IR/Verifier.h>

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

}  // namespace warplens
