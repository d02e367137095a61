// Reads the text of an asm statement, as LLVM holds it, into PTX statements. It knows PTX's
// syntax, and nothing of what instructions mean.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace warplens::ptx {

struct Term {
    /// An argument is one of the asm statement's operands, `$2`. A real is held as a double,
    /// but for the exact bits of a single, `0f3F800000`.
    enum class Kind : uint8_t { Name, Argument, Integer, Single, Double };

    Kind kind = Kind::Name;
    std::string name;
    /// An argument's number, or a constant's bits.
    uint64_t value = 0;
    /// `!p`
    bool isInverted = false;
};

struct Operand {
    /// `a` or `a|p`, `{a, b}`, and `[a + 4]`, whose terms add up.
    enum class Kind : uint8_t { Plain, Vector, Address };

    Kind kind = Kind::Plain;
    /// Never empty.
    std::vector<Term> terms;
};

struct Statement {
    enum class Kind : uint8_t { Open, Close, Label, Declaration, Instruction };

    Kind kind = Kind::Instruction;
    /// A label, or an opcode with its modifiers: "ld.global.u32", and "reg.b32" for `.reg .b32`.
    std::string name;
    /// `@p`
    std::optional<Term> guard;
    /// A declaration has one for each register.
    std::vector<Operand> operands;
};

/// Nothing where the text is not understood. Braces are balanced in what it gives.
std::optional<std::vector<Statement>> parse(std::string_view text);

}  // namespace warplens::ptx
