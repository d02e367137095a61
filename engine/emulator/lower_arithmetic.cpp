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

std::string Lowering::suffixOf(Type* type, bool asBits) const {
    if (type->isFloatTy() || type->isDoubleTy()) {
        return (asBits ? ".i" : ".f") + std::to_string(bitsOf(type));
    }
    if (!type->isIntOrPtrTy() || bitsOf(type) > 64) {
        std::string name;
        raw_string_ostream(name) << "arithmetic on the type " << *type;
        throw Missing{name};
    }
    return isWide(type) ? ".i64" : ".i32";
}

/// Fills the register's spare bits as the value's sign asks.
Register Lowering::widened(const Value* value, bool isSigned) {
    const Register held = registerOf(value);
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

/// Clears the register's spare bits.
Register Lowering::narrowed(Register value, Type* type) {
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
    if (bitsOf(type) < 32 && isOneOf({"ctlz", "cttz", "bitreverse", "bswap", "fshl", "fshr"})) {
        throw Missing{name + " on a narrow integer"};
    }
    const bool isSigned = isOneOf({"sdiv", "srem", "ashr", "smin", "smax", "abs"});
    Registers held;
    for (const Value* operand : operands) {
        held.push_back(widened(operand, isSigned));
    }
    const Register result = apply(name + suffix, isWide(type), held);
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
        if (type->isVectorTy() || source->getType()->isVectorTy()) {
            throw Missing{"a cast of a vector"};
        }
        return registerOf(source);
    }
    const std::string suffixes = suffixOf(source->getType()) + suffixOf(type);
    if (type->isIntOrPtrTy() && source->getType()->isIntOrPtrTy()) {
        const Register result = resized(source, opcode == Instruction::SExt, isWide(type));
        return opcode == Instruction::ZExt ? result : narrowed(result, type);
    }
    return narrowed(apply(cast.getOpcodeName() + suffixes, isWide(type),
                          {widened(source, opcode == Instruction::SIToFP)}),
                    type);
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

Register Lowering::lowerRounded(StringRef name, Type* type, const Registers& operands) {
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
    if (mode == FE_TONEAREST) {
        return code.compute({run, operands}, isWide(type));
    }
    code.act({setRounding, {}, mode});
    const Register result = code.act({run, operands}, isWide(type));
    code.act({setRounding, {}, FE_TONEAREST});
    return result;
}

}  // namespace warplens
