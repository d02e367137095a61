// What the syntax tree says about the user's code, as plain values.
#pragma once

#include "engine/frontend/compiler.h"

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace warplens {

/// Bytes of the source that was compiled.
struct Span {
    uint32_t offset = 0;
    uint32_t end = 0;

    [[nodiscard]] uint32_t length() const { return end - offset; }
    auto operator<=>(const Span&) const = default;
};

struct SurveyedKernel {
    KernelOutline outline;
    /// Its name in the IR; empty for a template that nothing instantiates.
    std::string symbol;
    /// A template's, each with this instance's argument or else its default as `written`.
    std::vector<NamedConstant> parameters;
};

/// A call of a barrier or of a host wait.
struct WaitCall {
    SyncKind kind;
    Span call;
    /// It stands alone between braces, so that a comment can take its place.
    bool inBlock;
};

/// A statement that combines a value into an element of global or shared memory.
struct UpdateStatement {
    bool atomic;
    /// One of + - & | ^.
    char operation;
    /// Whether atomicSub takes the element's type.
    bool subtracts;
    Span whole;
    /// The element, or the address that an atomic call is given.
    Span target;
    /// Empty for ++ and --.
    Span operand;
};

/// A statement of device code, after which a barrier may go.
struct Statement {
    /// It may stop short of the semicolon.
    Span span;
    /// "inside the loop of line 21"; empty at a function's top level.
    std::string place;
    /// The last between its braces.
    bool isLast;
    /// For the body of a loop without braces: the loop up to its closing parenthesis.
    std::optional<Span> loopHead;
};

struct Body {
    Span span;
    bool onDevice;
};

/// Templates give their facts once for every instantiation.
struct SyncFacts {
    std::vector<WaitCall> waits;
    std::vector<UpdateStatement> updates;
    std::vector<Statement> statements;
    std::vector<Body> bodies;
};

struct Survey {
    bool hasMain = false;
    std::vector<SurveyedKernel> kernels;
    /// The symbol of the kernel whose address `loneKernelVariable` holds.
    std::string instantiatedSymbol;
    /// The first launch of each kernel, by its symbol.
    std::map<std::string, WrittenLaunch> launches;
    SyncFacts sync;
    std::vector<AccessFormula> accesses;
    std::vector<VariableFormula> variables;
};

/// Text appended to the source defines this, to instantiate a kernel template.
inline constexpr std::string_view loneKernelVariable = "__warplens_lone_kernel";

/// Barrier for "__syncthreads", HostWait for "cudaDeviceSynchronize", and so on.
std::optional<SyncKind> waitKind(std::string_view function);

}  // namespace warplens
