// What the front end's tests share: a compiled side, and a folder for local headers.
#pragma once

#include "engine/frontend/compiler.h"
#include "tests/scratch.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <filesystem>
#include <string>

namespace warplens {

/// One source, named "test.cu".
Request requestFor(const std::string& text);

class Compiled {
public:
    explicit Compiled(const Request& request, Side side = Side::Device);
    explicit Compiled(const std::string& text, Side side = Side::Device);
    ~Compiled();

    /// The messages and explanations of all findings.
    [[nodiscard]] std::string said() const;
    [[nodiscard]] std::string ir() const;

    std::unique_ptr<llvm::LLVMContext> context;
    Translation translation;
    std::unique_ptr<llvm::Module> module;
};

/// Both sides give a module.
testing::AssertionResult compiles(const Request& request);
testing::AssertionResult compiles(const std::string& text);

}  // namespace warplens
