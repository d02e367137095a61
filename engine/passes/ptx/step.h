// One PTX instruction while it is lifted: what a rule may ask of it, and the table of rules.
#pragma once

#include "engine/passes/ptx/parser.h"

#include <llvm/ADT/StringMap.h>
#include <llvm/Analysis/TargetFolder.h>
#include <llvm/IR/IRBuilder.h>

namespace warplens::ptx {

using Builder = llvm::IRBuilder<llvm::TargetFolder>;

/// Thrown to leave a whole asm statement as it is.
struct Obstacle {
    std::string what;
};

/// One of PTX's types.
struct Format {
    enum class Kind : uint8_t { Bits, Unsigned, Signed, Real };

    Kind kind = Kind::Bits;
    /// A vector for the packed ones, such as f16x2.
    llvm::Type* type = nullptr;

    [[nodiscard]] bool isSigned() const { return kind == Kind::Signed; }
    [[nodiscard]] bool isReal() const { return kind == Kind::Real; }
    [[nodiscard]] unsigned bits() const { return type->getPrimitiveSizeInBits(); }
};

std::optional<Format> formatNamed(llvm::StringRef name, llvm::LLVMContext& context);

/// The generic address, as a number, of a variable that stands for some memory of the driver's.
llvm::Value* driverArray(Builder& ir, llvm::StringRef name, unsigned space, uint64_t bytes);

/// What the instructions of one asm statement share.
struct Registers {
    enum class Carry : uint8_t { Unset, Unread, Read };

    std::vector<llvm::AllocaInst*> arguments;
    /// One for each open brace.
    std::vector<llvm::StringMap<llvm::AllocaInst*>> scopes{1};
    llvm::AllocaInst* carry = nullptr;
    Carry carryState = Carry::Unset;
};

/// A rule takes each modifier that it understands, and one that is left is an obstacle. So is
/// anything that a rule asks for and the instruction lacks.
class Step {
public:
    Step(const Statement& instruction, Registers& all, Builder& builder);

    void require(bool condition) const;
    [[nodiscard]] bool isUnderstood() const { return untaken.empty(); }

    bool take(llvm::StringRef modifier) { return !takeOneOf({modifier}).empty(); }
    /// Empty where it has none of them.
    llvm::StringRef takeOneOf(llvm::ArrayRef<llvm::StringRef> choices);
    /// Takes all that begin so.
    void ignore(llvm::StringRef prefix);
    /// The types, in the order of their modifiers.
    [[nodiscard]] Format format(size_t place = 0) const;
    [[nodiscard]] bool endsInReal() const { return !formats.empty() && formats.back().isReal(); }

    [[nodiscard]] size_t operandCount() const { return statement.operands.size(); }
    [[nodiscard]] const Operand& operand(size_t place) const;
    /// As a register holds it; a constant has the type that is given.
    llvm::Value* held(const Term& term, llvm::Type* type);
    /// A register that is wider than the type gives its low bits.
    llvm::Value* read(const Term& term, llvm::Type* type);
    /// With no type, that of the first format. The parts of `{a, b}` are joined.
    llvm::Value* in(size_t place, llvm::Type* type = nullptr);
    /// A register that is wider than the value is filled as `isSigned` says.
    void write(const Term& term, llvm::Value* value, bool isSigned = false);
    /// To the first operand, split where that is `{a, b}`; `second` goes to the `p` of `a|p`.
    void out(llvm::Value* value, llvm::Value* second = nullptr);

    /// Calls "llvm.nvvm." + name.
    llvm::Value* nvvm(const llvm::Twine& name, llvm::ArrayRef<llvm::Value*> arguments = {},
                      llvm::ArrayRef<llvm::Type*> overloads = {});
    /// Keeps the bits, and adds or drops high ones.
    llvm::Value* convert(llvm::Value* value, llvm::Type* type, bool isSigned = false);
    /// To the range of an integer of `bits`; the value is signed and wider.
    llvm::Value* clamp(llvm::Value* value, unsigned bits, bool isSigned);

    Builder& ir;
    Registers& registers;
    llvm::StringRef opcode;
    /// It has .ftz.
    bool flushes = false;

private:
    [[nodiscard]] llvm::AllocaInst* find(const Term& term) const;
    llvm::Value* special(llvm::StringRef name);

    const Statement& statement;
    llvm::SmallVector<llvm::StringRef> modifiers;
    llvm::SmallVector<llvm::StringRef> untaken;
    llvm::SmallVector<Format, 3> formats;
};

using Rule = void (*)(Step&);

/// By opcode. An instruction whose last type is a real looks in `forReals` first.
struct Rules {
    llvm::StringMap<Rule> general;
    llvm::StringMap<Rule> forReals;
};

// One file for each family.
void addBitRules(Rules& rules);
void addComparisonRules(Rules& rules);
void addConversionRules(Rules& rules);
void addIntegerRules(Rules& rules);
void addMemoryRules(Rules& rules);
void addRealRules(Rules& rules);
void addWarpRules(Rules& rules);

/// Takes a comparison's modifier, and compares.
llvm::Value* compare(Step& step, llvm::Value* a, llvm::Value* b, Format format);
/// Takes .sat and .relu, and applies them.
llvm::Value* limitReal(Step& step, llvm::Value* value);
/// Under .ftz it gives zero for a subnormal value. A double is left alone.
llvm::Value* flushed(Step& step, llvm::Value* value);

}  // namespace warplens::ptx
