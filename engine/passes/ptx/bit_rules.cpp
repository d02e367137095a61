// Logic, shifts and bit fields.
#include "engine/passes/ptx/step.h"

namespace warplens::ptx {
namespace {

using namespace llvm;

Value* integerSource(Step& step, size_t place) {
    step.require(step.format().type->isIntegerTy());
    return step.in(place);
}

/// A count or a position, which has 32 bits whatever the instruction's type.
Value* amount(Step& step, size_t place, uint32_t mask = UINT32_MAX) {
    return step.ir.CreateAnd(step.in(place, step.ir.getInt32Ty()), mask);
}

/// PTX shifts by any amount, and LLVM only by less than the width.
Value* shifted(Builder& ir, Instruction::BinaryOps shift, Value* value, Value* by) {
    Type* type = value->getType();
    Value* last = ir.getInt32(type->getIntegerBitWidth() - 1);
    Value* result = ir.CreateBinOp(
        shift, value,
        ir.CreateZExtOrTrunc(ir.CreateBinaryIntrinsic(Intrinsic::umin, by, last), type));
    return shift == Instruction::AShr
               ? result
               : ir.CreateSelect(ir.CreateICmpUGT(by, last), Constant::getNullValue(type), result);
}

Value* shiftedRight(Step& step, Value* value, Value* by) {
    return shifted(step.ir, step.format().isSigned() ? Instruction::AShr : Instruction::LShr, value,
                   by);
}

Value* lowOnes(Step& step, Value* count) {
    return step.ir.CreateNot(
        shifted(step.ir, Instruction::Shl, Constant::getAllOnesValue(step.format().type), count));
}

Value* merged(Builder& ir, Value* mask, Value* inside, Value* outside) {
    return ir.CreateOr(ir.CreateAnd(inside, mask), ir.CreateAnd(outside, ir.CreateNot(mask)));
}

void extractField(Step& step) {
    Builder& ir = step.ir;
    Value* field = shiftedRight(step, integerSource(step, 1), amount(step, 2, 255));
    Value* length = amount(step, 3, 255);
    Value* filling = Constant::getNullValue(field->getType());
    if (step.format().isSigned()) {
        Value* top = shiftedRight(step, field, ir.CreateSub(length, ir.getInt32(1)));
        filling =
            ir.CreateSelect(ir.CreateIsNull(length), filling, ir.CreateNeg(ir.CreateAnd(top, 1)));
    }
    step.out(merged(ir, lowOnes(step, length), field, filling));
}

void insertField(Step& step) {
    Value* field = integerSource(step, 1);
    const auto placed = [&](Value* value) {
        return shifted(step.ir, Instruction::Shl, value, amount(step, 3, 255));
    };
    step.out(merged(step.ir, placed(lowOnes(step, amount(step, 4, 255))), placed(field),
                    integerSource(step, 2)));
}

void makeMask(Step& step) {
    const uint32_t kept = step.takeOneOf({"clamp", "wrap"}) == "wrap" ? 31 : UINT32_MAX;
    step.require(step.format().type->isIntegerTy(32));
    step.out(shifted(step.ir, Instruction::Shl, lowOnes(step, amount(step, 2, kept)),
                     amount(step, 1, kept)));
}

Value* leadingZeros(Builder& ir, Value* value) {
    return ir.CreateZExtOrTrunc(ir.CreateBinaryIntrinsic(Intrinsic::ctlz, value, ir.getFalse()),
                                ir.getInt32Ty());
}

void findHighestBit(Step& step) {
    Builder& ir = step.ir;
    const unsigned last = step.format().bits() - 1;
    Value* value = integerSource(step, 1);
    if (step.format().isSigned()) {
        value = ir.CreateXor(value, ir.CreateAShr(value, last));
    }
    Value* zeros = leadingZeros(ir, value);
    step.out(
        ir.CreateSelect(ir.CreateIsNull(value), ir.getInt32(UINT32_MAX),
                        step.take("shiftamt") ? zeros : ir.CreateSub(ir.getInt32(last), zeros)));
}

void funnelShift(Step& step) {
    Builder& ir = step.ir;
    const bool goesLeft = step.takeOneOf({"l", "r"}) == "l";
    Value* low = integerSource(step, 1);
    Value* high = integerSource(step, 2);
    Value* by = integerSource(step, 3);
    Value* result = ir.CreateIntrinsic(goesLeft ? Intrinsic::fshl : Intrinsic::fshr,
                                       {low->getType()}, {high, low, by});
    if (step.takeOneOf({"clamp", "wrap"}) == "clamp") {
        result = ir.CreateSelect(ir.CreateICmpUGT(by, ConstantInt::get(by->getType(), 31)),
                                 goesLeft ? low : high, result);
    }
    step.out(result);
}

/// The last operand is a truth table, with the first operand as the highest bit of a row's number.
void lookUp(Step& step) {
    Builder& ir = step.ir;
    SmallVector<Value*, 8> rows;
    for (unsigned row = 0; row < 8; ++row) {
        rows.push_back(ir.CreateNeg(ir.CreateAnd(ir.CreateLShr(integerSource(step, 4), row), 1)));
    }
    for (size_t place = 1, half = 4; place <= 3; ++place, half /= 2) {
        for (size_t row = 0; row < half; ++row) {
            rows[row] = merged(ir, integerSource(step, place), rows[row + half], rows[row]);
        }
    }
    step.out(rows[0]);
}

template <Instruction::BinaryOps Operation> void logic(Step& step) {
    step.out(step.ir.CreateBinOp(Operation, integerSource(step, 1), integerSource(step, 2)));
}

}  // namespace

void addBitRules(Rules& rules) {
    StringMap<Rule>& all = rules.general;
    all["mov"] = [](Step& s) { s.out(s.in(1)); };
    all["and"] = logic<Instruction::And>;
    all["or"] = logic<Instruction::Or>;
    all["xor"] = logic<Instruction::Xor>;
    all["not"] = [](Step& s) { s.out(s.ir.CreateNot(integerSource(s, 1))); };
    all["cnot"] = [](Step& s) { s.out(s.ir.CreateIsNull(integerSource(s, 1))); };
    all["lop3"] = lookUp;
    all["shl"] = [](Step& s) {
        s.out(shifted(s.ir, Instruction::Shl, integerSource(s, 1), amount(s, 2)));
    };
    all["shr"] = [](Step& s) { s.out(shiftedRight(s, integerSource(s, 1), amount(s, 2))); };
    all["shf"] = funnelShift;
    all["popc"] = [](Step& s) {
        s.out(s.ir.CreateUnaryIntrinsic(Intrinsic::ctpop, integerSource(s, 1)));
    };
    all["clz"] = [](Step& s) { s.out(leadingZeros(s.ir, integerSource(s, 1))); };
    all["brev"] = [](Step& s) {
        s.out(s.ir.CreateUnaryIntrinsic(Intrinsic::bitreverse, integerSource(s, 1)));
    };
    all["bfind"] = findHighestBit;
    all["bfe"] = extractField;
    all["bfi"] = insertField;
    all["bmsk"] = makeMask;
    all["prmt"] =
        all["fns"] = [](Step& s) { s.out(s.nvvm(s.opcode, {s.in(1), s.in(2), s.in(3)})); };
}

}  // namespace warplens::ptx
