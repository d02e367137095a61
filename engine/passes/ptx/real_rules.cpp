// Floating-point arithmetic. Singles and doubles go to nvvm's intrinsics, which carry the rounding
// mode; the 16-bit types round to nearest only, which plain IR does.
#include "engine/passes/ptx/step.h"

namespace warplens::ptx {
namespace {

using namespace llvm;
using Values = SmallVector<Value*, 3>;

bool isNarrow(const Step& step) {
    return step.format().type->getScalarSizeInBits() == 16;
}

Values sources(Step& step, size_t count) {
    step.require(step.operandCount() == count + 1);
    Values all;
    for (size_t place = 1; place <= count; ++place) {
        all.push_back(step.in(place));
    }
    return all;
}

/// For what no intrinsic flushes.
Values flushedSources(Step& step, size_t count) {
    Values all = sources(step, count);
    for (Value*& value : all) {
        value = flushed(step, value);
    }
    return all;
}

/// `operation` is nvvm's name, such as "add".
void viaIntrinsic(Step& step, StringRef operation, const Values& operands) {
    Type* type = step.format().type;
    StringRef mode = step.takeOneOf({"rn", "rz", "rm", "rp", "approx", "full"});
    mode = mode.empty() ? "rn" : mode;
    std::string name = (operation + "." + mode + (step.flushes ? ".ftz" : "")).str();
    if (mode != "full") {
        name += type->isFloatTy() ? ".f" : ".d";
    }
    step.out(limitReal(step, step.nvvm(name, operands, type)));
}

template <Instruction::BinaryOps Operation> void arithmetic(Step& step) {
    const bool isRounded = !step.takeOneOf({"rn"}).empty();
    if (isNarrow(step)) {
        const Values in = flushedSources(step, 2);
        const IRBuilderBase::FastMathFlagGuard guard(step.ir);
        // Only an explicit rounding mode keeps a product and a sum from being contracted.
        step.ir.getFastMathFlags().setAllowContract(!isRounded);
        step.out(limitReal(step, flushed(step, step.ir.CreateBinOp(Operation, in[0], in[1]))));
        return;
    }
    Values in = sources(step, 2);
    if (Operation == Instruction::FSub) {
        in[1] = step.ir.CreateFNeg(in[1]);
    }
    viaIntrinsic(step, Operation == Instruction::FMul ? "mul" : "add", in);
}

void multiplyAdd(Step& step) {
    if (isNarrow(step) && step.take("rn")) {
        const Values in = flushedSources(step, 3);
        step.out(limitReal(step, flushed(step, step.ir.CreateFMA(in[0], in[1], in[2]))));
    } else {
        viaIntrinsic(step, "fma", sources(step, 3));
    }
}

template <Intrinsic::ID Which> void extreme(Step& step) {
    Builder& ir = step.ir;
    const Values in = flushedSources(step, 2);
    Value* result = ir.CreateBinaryIntrinsic(Which, in[0], in[1]);
    if (step.take("NaN")) {
        Type* type = result->getType();
        Value* canonical =
            ConstantInt::get(type->getWithNewType(ir.getIntNTy(type->getScalarSizeInBits())),
                             maxIntN(type->getScalarSizeInBits()));
        result = ir.CreateSelect(ir.CreateFCmpUNO(in[0], in[1]), ir.CreateBitCast(canonical, type),
                                 result);
    }
    step.out(result);
}

/// Those that hardware has for singles, and that serve the 16-bit types too.
template <Intrinsic::ID Which> void approximation(Step& step) {
    Builder& ir = step.ir;
    Type* type = step.format().type;
    step.require(step.take("approx"));
    Value* single =
        ir.CreateFPCast(flushedSources(step, 1)[0], type->getWithNewType(ir.getFloatTy()));
    const auto apply = [&](Value* value) -> Value* {
        if (Which == Intrinsic::not_intrinsic) {
            return step.nvvm(step.opcode + (step.opcode == "ex2" ? ".approx" : ".approx.f"), value,
                             value->getType());
        }
        FastMathFlags flags;
        flags.setApproxFunc();
        return ir.CreateUnaryIntrinsic(Which, value, flags);
    };
    if (type->isVectorTy()) {
        for (const uint64_t place : {0, 1}) {
            single = ir.CreateInsertElement(single, apply(ir.CreateExtractElement(single, place)),
                                            place);
        }
    } else {
        single = apply(single);
    }
    step.out(flushed(step, ir.CreateFPCast(single, type)));
}

}  // namespace

Value* flushed(Step& step, Value* value) {
    Type* type = value->getType();
    if (!step.flushes || type->isDoubleTy()) {
        return value;
    }
    Builder& ir = step.ir;
    Value* least = ConstantFP::get(
        type, APFloat::getSmallestNormalized(type->getScalarType()->getFltSemantics()));
    return ir.CreateSelect(ir.CreateFCmpOLT(ir.CreateUnaryIntrinsic(Intrinsic::fabs, value), least),
                           ir.CreateCopySign(ConstantFP::get(type, 0), value), value);
}

Value* limitReal(Step& step, Value* value) {
    Builder& ir = step.ir;
    Value* zero = ConstantFP::get(value->getType(), 0);
    if (step.take("relu")) {
        return ir.CreateSelect(ir.CreateFCmpOLE(value, zero), zero, value);
    }
    if (step.take("sat")) {
        return ir.CreateMinNum(ir.CreateMaxNum(value, zero), ConstantFP::get(value->getType(), 1));
    }
    return value;
}

void addRealRules(Rules& rules) {
    StringMap<Rule>& all = rules.forReals;
    all["add"] = arithmetic<Instruction::FAdd>;
    all["sub"] = arithmetic<Instruction::FSub>;
    all["mul"] = arithmetic<Instruction::FMul>;
    all["fma"] = all["mad"] = multiplyAdd;
    all["div"] = [](Step& s) { viaIntrinsic(s, s.opcode, sources(s, 2)); };
    all["rcp"] = all["sqrt"] = all["rsqrt"] = [](Step& s) {
        // nvvm lacks this one form, which has an exact one's precision anyway.
        if (s.opcode == "rcp" && !s.flushes && s.take("approx")) {
            s.out(s.nvvm("rcp.rn.f", sources(s, 1)));
        } else {
            viaIntrinsic(s, s.opcode, sources(s, 1));
        }
    };
    all["min"] = extreme<Intrinsic::minnum>;
    all["max"] = extreme<Intrinsic::maxnum>;
    all["neg"] = [](Step& s) { s.out(s.ir.CreateFNeg(flushedSources(s, 1)[0])); };
    all["abs"] = [](Step& s) {
        s.out(s.ir.CreateUnaryIntrinsic(Intrinsic::fabs, flushedSources(s, 1)[0]));
    };
    all["copysign"] = [](Step& s) { s.out(s.ir.CreateCopySign(s.in(2), s.in(1))); };
    all["ex2"] = all["lg2"] = all["sin"] = all["cos"] = approximation<Intrinsic::not_intrinsic>;
    all["tanh"] = approximation<Intrinsic::tanh>;
}

}  // namespace warplens::ptx
