// cvt, between any two of PTX's types.
#include "engine/passes/ptx/step.h"

namespace warplens::ptx {
namespace {

using namespace llvm;

/// How nvvm's conversions name a type: "f" and "ull" in f2ull.
std::string nvvmName(Type* type, bool isSigned = true) {
    if (type->isFloatingPointTy()) {
        return type->isDoubleTy() ? "d" : "f";
    }
    return std::string(isSigned ? "" : "u") + (type->isIntegerTy(64) ? "ll" : "i");
}

StringRef takeRounding(Step& step) {
    const StringRef mode = step.takeOneOf({"rn", "rz", "rm", "rp"});
    return mode.empty() ? "rn" : mode;
}

Value* atLeastSingle(Builder& ir, Value* real) {
    return real->getType()->is16bitFPTy() ? ir.CreateFPExt(real, ir.getFloatTy()) : real;
}

/// IR rounds to nearest. Where that went the wrong way, the neighbour is the answer.
Value* narrowed(Step& step, Value* real, Type* type) {
    Builder& ir = step.ir;
    const StringRef mode = takeRounding(step);
    Value* nearest = ir.CreateFPCast(real, type);
    if (mode == "rn") {
        return nearest;
    }
    Value* back = ir.CreateFPCast(nearest, real->getType());
    Value* isNegative = ir.CreateFCmpOLT(real, ConstantFP::get(real->getType(), 0));
    Value* goesDown = mode == "rz" ? ir.CreateNot(isNegative) : ir.getInt1(mode == "rm");
    Value* isWrong =
        ir.CreateSelect(goesDown, ir.CreateFCmpOGT(back, real), ir.CreateFCmpOLT(back, real));
    Type* bits = ir.getIntNTy(type->getPrimitiveSizeInBits());
    Value* change = ir.CreateSelect(ir.CreateXor(goesDown, isNegative),
                                    Constant::getAllOnesValue(bits), ConstantInt::get(bits, 1));
    Value* neighbour =
        ir.CreateBitCast(ir.CreateAdd(ir.CreateBitCast(nearest, bits), change), type);
    return ir.CreateSelect(isWrong, neighbour, nearest);
}

Value* realToReal(Step& step, Value* real, Type* type) {
    Builder& ir = step.ir;
    real = atLeastSingle(ir, real->getType()->isFloatTy() ? flushed(step, real) : real);
    const auto toWhole = StringSwitch<Intrinsic::ID>(step.takeOneOf({"rni", "rzi", "rmi", "rpi"}))
                             .Case("rni", Intrinsic::rint)
                             .Case("rzi", Intrinsic::trunc)
                             .Case("rmi", Intrinsic::floor)
                             .Case("rpi", Intrinsic::ceil)
                             .Default(Intrinsic::not_intrinsic);
    if (toWhole != Intrinsic::not_intrinsic) {
        real = ir.CreateUnaryIntrinsic(toWhole, real);
    }
    real = narrowed(step, real, type);
    return limitReal(step, type->isFloatTy() ? flushed(step, real) : real);
}

Value* realToInteger(Step& step, Value* real, Format to) {
    Builder& ir = step.ir;
    step.take("sat");
    real = flushed(step, atLeastSingle(ir, real));
    const bool isShort = to.bits() < 32;
    Value* whole =
        step.nvvm(nvvmName(real->getType()) + "2" + nvvmName(to.type, to.isSigned() || isShort) +
                      "." + step.takeOneOf({"rni", "rzi", "rmi", "rpi"}).take_front(2),
                  real);
    return isShort ? ir.CreateTrunc(step.clamp(whole, to.bits(), to.isSigned()), to.type) : whole;
}

Value* integerToReal(Step& step, Value* whole, Format from, Type* type) {
    Builder& ir = step.ir;
    if (from.bits() < 32) {
        whole = ir.CreateIntCast(whole, ir.getInt32Ty(), from.isSigned());
    }
    // A double holds a word exactly, and rounding twice in one direction is rounding once.
    Type* first = type->is16bitFPTy() ? ir.getDoubleTy() : type;
    Value* real = step.nvvm(nvvmName(whole->getType(), from.isSigned()) + "2" + nvvmName(first) +
                                "." + takeRounding(step),
                            whole);
    return limitReal(step, first == type ? real : narrowed(step, real, type));
}

Value* integerToInteger(Step& step, Value* whole, Format from, Format to) {
    Builder& ir = step.ir;
    if (step.take("sat")) {
        step.require(to.bits() < 64 && (from.bits() < 64 || from.isSigned()));
        whole = step.clamp(ir.CreateIntCast(whole, ir.getInt64Ty(), from.isSigned()), to.bits(),
                           to.isSigned());
    }
    return ir.CreateIntCast(whole, to.type, from.isSigned());
}

void convert(Step& step) {
    const Format to = step.format(0);
    const Format from = step.format(1);
    step.require(!from.type->isVectorTy());
    Value* value = step.in(1, from.type);
    if (to.type->isVectorTy()) {
        step.require(to.isReal() && from.isReal());
        const auto part = [&](size_t place) {
            return realToReal(step, step.in(place, from.type), to.type->getScalarType());
        };
        step.out(step.ir.CreateInsertElement(
            step.ir.CreateInsertElement(to.type, part(2), uint64_t{0}), part(1), 1));
    } else if (from.isReal()) {
        step.out(to.isReal() ? realToReal(step, value, to.type) : realToInteger(step, value, to));
    } else {
        step.out(to.isReal() ? integerToReal(step, value, from, to.type)
                             : integerToInteger(step, value, from, to));
    }
}

}  // namespace

void addConversionRules(Rules& rules) {
    rules.general["cvt"] = convert;
}

}  // namespace warplens::ptx
