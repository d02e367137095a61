#include "engine/emulator/arithmetic.h"
#include "engine/emulator/lowering.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/IR/GetElementPtrTypeIterator.h>

#include <cfenv>

namespace warplens {

using namespace llvm;

Register Lowering::apply(const std::string& name, bool wide, Registers operands) {
    const Handler run = arithmetic(name);
    if (run == nullptr) {
        throw Missing{"the operation " + name};
    }
    return code.compute({run, std::move(operands)}, wide);
}

std::string Lowering::suffixOf(Type* type) const {
    if (type->isFloatTy() || type->isDoubleTy() || type->is16bitFPTy()) {
        return type->isFloatTy() ? ".f32" : ".f64";
    }
    if (!type->isIntOrPtrTy() || bitsOf(type) > 64) {
        std::string name;
        raw_string_ostream(name) << "arithmetic on the type " << *type;
        throw Missing{name};
    }
    return isWide(type) ? ".i64" : ".i32";
}

/// Fills the register's spare bits as the value's sign asks. A 16-bit real becomes a double.
Register Lowering::widened(const Value* value, bool isSigned) {
    const Register held = registerOf(value);
    if (value->getType()->is16bitFPTy()) {
        return apply(value->getType()->isHalfTy() ? "widen.f16" : "widen.bf16", true, {held});
    }
    const std::string suffix = suffixOf(value->getType());
    const unsigned spare = (held.wide ? 64 : 32) - bitsOf(value->getType());
    if (!isSigned || spare == 0) {
        return held;
    }
    const Register shift = code.constant(spare, held.wide);
    return apply("ashr" + suffix, held.wide,
                 {apply("shl" + suffix, held.wide, {held, shift}), shift});
}

Register Lowering::resized(const Value* value, bool isSigned, bool wide) {
    const Register held = widened(value, isSigned);
    if (held.wide == wide) {
        return held;
    }
    const char* extension = isSigned ? "sext" : "zext";
    return apply(wide ? extension : "trunc", wide, {held});
}

/// Clears the register's spare bits, or rounds a double to a 16-bit real.
Register Lowering::narrowed(Register value, Type* type) {
    if (type->is16bitFPTy()) {
        return apply(type->isHalfTy() ? "narrow.f16" : "narrow.bf16", false, {value});
    }
    const unsigned bits = bitsOf(type);
    if (bits == 32 || bits == 64) {
        return value;
    }
    return apply("and" + suffixOf(type), value.wide,
                 {value, code.constant(maskTrailingOnes<uint64_t>(bits), value.wide)});
}

Register Lowering::lowerOperation(const std::string& name, Type* type,
                                  ArrayRef<const Value*> operands) {
    const std::string suffix = suffixOf(type);
    const auto isOneOf = [&](std::initializer_list<StringRef> names) {
        return is_contained(names, name);
    };
    if (bitsOf(type) % 32 != 0 &&
        isOneOf({"ctlz", "cttz", "bitreverse", "bswap", "fshl", "fshr"})) {
        throw Missing{name + " on a narrow integer"};
    }
    const bool isSigned = isOneOf({"sdiv", "srem", "ashr", "smin", "smax", "abs"});
    Registers held;
    for (const Value* operand : operands) {
        held.push_back(widened(operand, isSigned));
    }
    const Register result = apply(name + suffix, suffix.ends_with("64"), held);
    return isOneOf({"and", "or", "xor"}) ? result : narrowed(result, type);
}

Register Lowering::lowerComparison(const CmpInst& comparison) {
    const bool inverts = CmpInst::isUnordered(comparison.getPredicate());
    const auto predicate = inverts ? comparison.getInversePredicate() : comparison.getPredicate();
    const std::string name = std::string(comparison.getOpcodeName()) + "." +
                             CmpInst::getPredicateName(predicate).str() +
                             suffixOf(comparison.getOperand(0)->getType());
    const Register result = apply(name, false,
                                  {widened(comparison.getOperand(0), comparison.isSigned()),
                                   widened(comparison.getOperand(1), comparison.isSigned())});
    return inverts ? apply("xor.i32", false, {result, code.constant(1, false)}) : result;
}

Register Lowering::lowerCast(const CastInst& cast) {
    const Value* source = cast.getOperand(0);
    Type* type = cast.getType();
    const unsigned opcode = cast.getOpcode();
    if (cast.isNoopCast(layout) || opcode == Instruction::AddrSpaceCast) {
        return registerOf(source);
    }
    const std::string suffixes = suffixOf(source->getType()) + suffixOf(type);
    if (type->isIntOrPtrTy() && source->getType()->isIntOrPtrTy()) {
        const Register result = resized(source, opcode == Instruction::SExt, isWide(type));
        return opcode == Instruction::ZExt ? result : narrowed(result, type);
    }
    const Register held = widened(source, opcode == Instruction::SIToFP);
    const bool isBetweenReals = isa<FPExtInst, FPTruncInst>(cast);
    return narrowed(apply((isBetweenReals ? "fpcast" : cast.getOpcodeName()) + suffixes,
                          suffixes.ends_with("64"), {held}),
                    type);
}

/// The scalarizer leaves only those that deal the same bits out anew.
Registers Lowering::lowerVectorCast(const CastInst& cast) {
    const unsigned from = cast.getSrcTy()->getScalarSizeInBits();
    const unsigned to = cast.getDestTy()->getScalarSizeInBits();
    if (!isa<BitCastInst>(cast) || bitsOf(cast.getType()) > 64) {
        throw Missing{"a cast of a vector"};
    }
    const Registers parts = registersOf(cast.getOperand(0));
    Register whole = code.constant(0, true);
    for (const auto [place, part] : enumerate(parts)) {
        const Register wide = part.wide ? part : apply("zext", true, {part});
        whole = apply("or.i64", true,
                      {whole, apply("shl.i64", true, {wide, code.constant(place * from, true)})});
    }
    Registers result;
    for (unsigned shift = 0; shift < bitsOf(cast.getType()); shift += to) {
        const Register part = apply("lshr.i64", true, {whole, code.constant(shift, true)});
        result.push_back(narrowed(to > 32 ? part : apply("trunc", false, {part}),
                                  Type::getIntNTy(cast.getContext(), to)));
    }
    return result;
}

/// `name` is such as "umul.with.overflow.i64".
Registers Lowering::lowerOverflow(const CallInst& call, StringRef name) {
    const SmallVector<const Value*> operands(call.args());
    return {lowerOperation(name.substr(1, 3).str(), operands[0]->getType(), operands),
            apply(name.str(), false, argumentsOf(call))};
}

Register Lowering::lowerAddress(const GetElementPtrInst& element) {
    SmallMapVector<Value*, APInt, 4> scaled;
    APInt fixed(64, 0);
    if (element.getType()->isVectorTy() || !element.collectOffset(layout, 64, scaled, fixed)) {
        throw Missing{"a vector of pointers"};
    }
    Register address = registerOf(element.getPointerOperand());
    int64_t constant = fixed.getSExtValue();
    for (const auto& [value, factor] : scaled) {
        const Value* index = value;
        const bool isSigned = !isa<ZExtInst>(index);
        if (isa<ZExtInst, SExtInst>(index)) {
            index = cast<CastInst>(index)->getOperand(0);
        }
        const int64_t scale = factor.getSExtValue();
        if (!isWide(index->getType()) && isUInt<31>(scale) && isInt<32>(constant)) {
            address = code.compute({indexHandler(isSigned),
                                    {address, widened(index, isSigned)},
                                    std::exchange(constant, 0) << 32 | scale},
                                   true);
        } else {
            address = apply(
                "add.i64", true,
                {address, apply("mul.i64", true,
                                {resized(index, isSigned, true), code.constant(scale, true)})});
        }
    }
    return constant == 0 ? address
                         : apply("add.i64", true, {address, code.constant(constant, true)});
}

Register Lowering::lowerRounded(const CallInst& call, StringRef name) {
    Type* type = call.getType();
    std::string plain = "nvvm";
    int mode = FE_TONEAREST;
    for (const StringRef part : split(name, '.')) {
        const int asked = StringSwitch<int>(part)
                              .Case("rz", FE_TOWARDZERO)
                              .Case("rm", FE_DOWNWARD)
                              .Case("rp", FE_UPWARD)
                              .Default(FE_TONEAREST);
        if (asked != FE_TONEAREST) {
            mode = asked;
        } else if (part != "rn" && part != "ftz") {
            plain += "." + part.str();
        }
    }
    const Handler run = arithmetic(plain);
    if (run == nullptr || !type->isSingleValueType()) {
        throw Missing{"the instruction " + name.str()};
    }
    const auto flushed = [&](Register value, Type* own) {
        return own->isFloatTy() && name.contains(".ftz") ? apply("flush", false, {value}) : value;
    };
    Registers operands;
    for (const Value* argument : call.args()) {
        operands.push_back(flushed(registerOf(argument), argument->getType()));
    }
    if (mode == FE_TONEAREST) {
        return flushed(code.compute({run, operands}, isWide(type)), type);
    }
    code.act({setRounding, {}, mode});
    const Register result = code.act({run, operands}, isWide(type));
    code.act({setRounding, {}, FE_TONEAREST});
    return flushed(result, type);
}

}  // namespace warplens
