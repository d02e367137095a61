// Comparisons, and choices by them.
#include "engine/passes/ptx/step.h"

#include <array>

namespace warplens::ptx {
namespace {

using namespace llvm;

struct Relation {
    StringRef name;
    CmpInst::Predicate ofReals;
    CmpInst::Predicate ofSigned = CmpInst::BAD_ICMP_PREDICATE;
};

constexpr auto none = CmpInst::BAD_FCMP_PREDICATE;
constexpr auto relations = std::to_array<Relation>({
    {"eq", CmpInst::FCMP_OEQ, CmpInst::ICMP_EQ},
    {"ne", CmpInst::FCMP_ONE, CmpInst::ICMP_NE},
    {"lt", CmpInst::FCMP_OLT, CmpInst::ICMP_SLT},
    {"le", CmpInst::FCMP_OLE, CmpInst::ICMP_SLE},
    {"gt", CmpInst::FCMP_OGT, CmpInst::ICMP_SGT},
    {"ge", CmpInst::FCMP_OGE, CmpInst::ICMP_SGE},
    {"lo", none, CmpInst::ICMP_ULT},
    {"ls", none, CmpInst::ICMP_ULE},
    {"hi", none, CmpInst::ICMP_UGT},
    {"hs", none, CmpInst::ICMP_UGE},
    {"equ", CmpInst::FCMP_UEQ},
    {"neu", CmpInst::FCMP_UNE},
    {"ltu", CmpInst::FCMP_ULT},
    {"leu", CmpInst::FCMP_ULE},
    {"gtu", CmpInst::FCMP_UGT},
    {"geu", CmpInst::FCMP_UGE},
    {"num", CmpInst::FCMP_ORD},
    {"nan", CmpInst::FCMP_UNO},
});

Value* compareOperands(Step& step, Format format) {
    return compare(step, step.in(1, format.type), step.in(2, format.type), format);
}

/// With .and, .or or .xor, a fourth operand has its say.
Value* combined(Step& step, Value* truth) {
    const StringRef way = step.takeOneOf({"and", "or", "xor"});
    if (way.empty()) {
        return truth;
    }
    step.require(!truth->getType()->isVectorTy());
    return step.ir.CreateBinOp(StringSwitch<Instruction::BinaryOps>(way)
                                   .Case("and", Instruction::And)
                                   .Case("or", Instruction::Or)
                                   .Default(Instruction::Xor),
                               truth, step.in(3, truth->getType()));
}

void setPredicate(Step& step) {
    Builder& ir = step.ir;
    Value* truth = compareOperands(step, step.format());
    const bool isPacked = truth->getType()->isVectorTy();
    step.out(combined(step, isPacked ? ir.CreateExtractElement(truth, uint64_t{0}) : truth),
             combined(step, isPacked ? ir.CreateExtractElement(truth, 1) : ir.CreateNot(truth)));
}

void setValue(Step& step) {
    const Format result = step.format(0);
    const Format compared = step.format(1);
    Value* truth = combined(step, compareOperands(step, compared));
    if (result.isReal()) {
        step.require(result.type->isVectorTy() == compared.type->isVectorTy());
        step.out(step.ir.CreateSelect(truth, ConstantFP::get(result.type, 1),
                                      ConstantFP::get(result.type, 0)));
    } else {
        step.out(step.ir.CreateSExt(truth, truth->getType()->getWithNewBitWidth(
                                               compared.type->isVectorTy() ? 16 : result.bits())));
    }
}

}  // namespace

Value* compare(Step& step, Value* a, Value* b, Format format) {
    const auto* relation = find_if(relations, [&](const Relation& r) { return step.take(r.name); });
    step.require(relation != relations.end());
    if (format.isReal()) {
        step.require(relation->ofReals != none);
        return step.ir.CreateFCmp(relation->ofReals, flushed(step, a), flushed(step, b));
    }
    const CmpInst::Predicate predicate = relation->ofSigned;
    step.require(predicate != CmpInst::BAD_ICMP_PREDICATE);
    return step.ir.CreateICmp(
        format.isSigned() ? predicate : ICmpInst::getUnsignedPredicate(predicate), a, b);
}

void addComparisonRules(Rules& rules) {
    rules.general["setp"] = setPredicate;
    rules.general["set"] = setValue;
    rules.general["selp"] = [](Step& s) {
        s.out(s.ir.CreateSelect(s.in(3, s.ir.getInt1Ty()), s.in(1), s.in(2)));
    };
}

}  // namespace warplens::ptx
