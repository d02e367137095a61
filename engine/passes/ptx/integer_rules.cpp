// Integer arithmetic: plain, with the carry flag, and on the parts of a word.
#include "engine/passes/ptx/step.h"

namespace warplens::ptx {
namespace {

using namespace llvm;

Value* source(Step& step, size_t place) {
    step.require(!step.format().isReal());
    return step.in(place);
}

/// Gives a + b or a - b, and deals with .cc, .sat and the carry that addc, subc and madc take.
Value* sum(Step& step, Value* a, Value* b, bool subtracts) {
    Builder& ir = step.ir;
    Registers& registers = step.registers;
    const auto combine = [&](Value* x, Value* y) {
        return subtracts ? ir.CreateSub(x, y) : ir.CreateAdd(x, y);
    };
    const auto carries = [&](Value* x, Value* result) {
        return subtracts ? ir.CreateICmpUGT(result, x) : ir.CreateICmpULT(result, x);
    };
    if (a->getType()->isIntegerTy(32) && step.take("sat")) {
        Value* exact =
            combine(ir.CreateSExt(a, ir.getInt64Ty()), ir.CreateSExt(b, ir.getInt64Ty()));
        return ir.CreateTrunc(step.clamp(exact, 32, true), a->getType());
    }
    Value* result = combine(a, b);
    Value* carry = carries(a, result);
    if (step.opcode.ends_with("c")) {
        step.require(registers.carryState != Registers::Carry::Unset &&
                     a->getType()->isIntegerTy());
        registers.carryState = Registers::Carry::Read;
        Value* partial = result;
        result = combine(
            partial, ir.CreateZExt(ir.CreateLoad(ir.getInt1Ty(), registers.carry), a->getType()));
        carry = ir.CreateOr(carry, carries(partial, result));
    }
    if (a->getType()->isIntegerTy() && step.take("cc")) {
        registers.carryState = Registers::Carry::Unread;
        ir.CreateStore(carry, registers.carry);
    }
    return result;
}

Value* product(Step& step) {
    Builder& ir = step.ir;
    const Format format = step.format();
    Value* a = source(step, 1);
    Value* b = source(step, 2);
    const StringRef half = step.takeOneOf({"lo", "hi", "wide"});
    step.require(!half.empty() && format.type->isIntegerTy());
    if (step.opcode.ends_with("24")) {
        step.require(half == "lo");
        return step.nvvm(format.isSigned() ? "mul24.i" : "mul24.ui", {a, b});
    }
    if (half == "lo") {
        return ir.CreateMul(a, b);
    }
    if (format.bits() == 64) {
        step.require(half == "hi");
        return step.nvvm(format.isSigned() ? "mulhi.ll" : "mulhi.ull", {a, b});
    }
    Type* wide = ir.getIntNTy(2 * format.bits());
    Value* whole = ir.CreateMul(ir.CreateIntCast(a, wide, format.isSigned()),
                                ir.CreateIntCast(b, wide, format.isSigned()));
    return half == "wide" ? whole
                          : ir.CreateTrunc(ir.CreateLShr(whole, format.bits()), format.type);
}

template <Instruction::BinaryOps Signed, Instruction::BinaryOps Unsigned> void divide(Step& step) {
    step.out(step.ir.CreateBinOp(step.format().isSigned() ? Signed : Unsigned, source(step, 1),
                                 source(step, 2)));
}

template <Intrinsic::ID Signed, Intrinsic::ID Unsigned> void extreme(Step& step) {
    Value* result = step.ir.CreateBinaryIntrinsic(step.format().isSigned() ? Signed : Unsigned,
                                                  source(step, 1), source(step, 2));
    if (step.take("relu")) {
        result = step.ir.CreateBinaryIntrinsic(Intrinsic::smax, result,
                                               Constant::getNullValue(result->getType()));
    }
    step.out(result);
}

Value* distance(Builder& ir, Value* a, Value* b) {
    return ir.CreateBinaryIntrinsic(Intrinsic::abs, ir.CreateSub(a, b), ir.getFalse());
}

/// One of the `count` parts of an operand's word, extended to a word.
Value* part(Step& step, size_t place, Format format, unsigned number, unsigned count) {
    Builder& ir = step.ir;
    const unsigned bits = 32 / count;
    Value* low = ir.CreateLShr(step.in(place, ir.getInt32Ty()), uint64_t{number} * bits);
    return ir.CreateIntCast(ir.CreateTrunc(low, ir.getIntNTy(bits)), ir.getInt32Ty(),
                            format.isSigned());
}

template <unsigned Count> void dotProduct(Step& step) {
    const unsigned first = Count == 2 && step.takeOneOf({"lo", "hi"}) == "hi" ? 2 : 0;
    Value* total = step.in(3, step.ir.getInt32Ty());
    for (unsigned number = 0; number < Count; ++number) {
        total = step.ir.CreateAdd(
            total, step.ir.CreateMul(part(step, 1, step.format(0), number, Count),
                                     part(step, 2, step.format(1), first + number, 4)));
    }
    step.out(total);
}

/// vadd4 and its kin, with the parts in their own order.
template <Value* (*Combine)(Step&, Value*, Value*)> void video(Step& step) {
    Builder& ir = step.ir;
    const unsigned count = step.opcode.back() - '0';
    const unsigned bits = 32 / count;
    const size_t first = step.opcode.starts_with("vset") ? 0 : 1;
    const bool accumulates = step.take("add");
    const bool saturates = step.take("sat");
    Value* total = accumulates ? step.in(3, ir.getInt32Ty()) : ir.getInt32(0);
    for (unsigned number = 0; number < count; ++number) {
        Value* result = Combine(step, part(step, 1, step.format(first), number, count),
                                part(step, 2, step.format(first + 1), number, count));
        if (saturates) {
            result = step.clamp(result, bits, step.format().isSigned());
        }
        if (!accumulates) {
            result = ir.CreateShl(ir.CreateAnd(result, maxUIntN(bits)), uint64_t{number} * bits);
        }
        total = ir.CreateAdd(total, result);
    }
    step.out(total);
}

template <Value* (*Combine)(Step&, Value*, Value*)>
void addVideo(Rules& rules, const std::string& name) {
    rules.general[name + "2"] = rules.general[name + "4"] = video<Combine>;
}

void addVideoRules(Rules& rules) {
    addVideo<[](Step& s, Value* a, Value* b) { return s.ir.CreateAdd(a, b); }>(rules, "vadd");
    addVideo<[](Step& s, Value* a, Value* b) { return s.ir.CreateSub(a, b); }>(rules, "vsub");
    addVideo<[](Step& s, Value* a, Value* b) { return distance(s.ir, a, b); }>(rules, "vabsdiff");
    addVideo<[](Step& s, Value* a, Value* b) {
        return s.ir.CreateBinaryIntrinsic(Intrinsic::smin, a, b);
    }>(rules, "vmin");
    addVideo<[](Step& s, Value* a, Value* b) {
        return s.ir.CreateBinaryIntrinsic(Intrinsic::smax, a, b);
    }>(rules, "vmax");
    addVideo<[](Step& s, Value* a, Value* b) {
        // Halves round away from zero.
        Value* total = s.ir.CreateAdd(a, b);
        Value* up = s.ir.CreateZExt(s.ir.CreateIsNotNeg(total), total->getType());
        return s.ir.CreateAShr(s.ir.CreateAdd(total, up), 1);
    }>(rules, "vavrg");
    addVideo<[](Step& s, Value* a, Value* b) {
        return s.ir.CreateZExt(compare(s, a, b, {Format::Kind::Signed, a->getType()}),
                               a->getType());
    }>(rules, "vset");
}

}  // namespace

void addIntegerRules(Rules& rules) {
    StringMap<Rule>& all = rules.general;
    all["add"] = all["addc"] = [](Step& s) { s.out(sum(s, source(s, 1), source(s, 2), false)); };
    all["sub"] = all["subc"] = [](Step& s) { s.out(sum(s, source(s, 1), source(s, 2), true)); };
    all["mul"] = all["mul24"] = [](Step& s) { s.out(product(s)); };
    all["mad"] = all["madc"] = all["mad24"] = [](Step& s) {
        Value* first = product(s);
        s.out(sum(s, first, s.in(3, first->getType()), false));
    };
    all["div"] = divide<Instruction::SDiv, Instruction::UDiv>;
    all["rem"] = divide<Instruction::SRem, Instruction::URem>;
    all["min"] = extreme<Intrinsic::smin, Intrinsic::umin>;
    all["max"] = extreme<Intrinsic::smax, Intrinsic::umax>;
    all["neg"] = [](Step& s) { s.out(s.ir.CreateNeg(source(s, 1))); };
    all["abs"] = [](Step& s) {
        s.out(distance(s.ir, source(s, 1), Constant::getNullValue(s.format().type)));
    };
    all["sad"] = [](Step& s) {
        s.out(s.nvvm(s.format().isSigned() ? "sad.i" : "sad.ui", {s.in(1), s.in(2), s.in(3)}));
    };
    all["dp2a"] = dotProduct<2>;
    all["dp4a"] = dotProduct<4>;
    addVideoRules(rules);
}

}  // namespace warplens::ptx
