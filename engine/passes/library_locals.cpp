#include "engine/passes/device_steps.h"
#include "engine/passes/markers.h"

#include <llvm/Analysis/AssumptionCache.h>
#include <llvm/Analysis/TargetTransformInfo.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/PassInstrumentation.h>
#include <llvm/Transforms/Scalar/SROA.h>

namespace warplens {

using namespace llvm;

void dissolveLibraryLocals(Function& function) {
    // The user's own, from an inlined functor, stay whole by seeming to escape.
    SmallVector<Instruction*> pins;
    bool hasOthers = false;
    for (Instruction& instruction : function.getEntryBlock()) {
        if (isa<AllocaInst>(instruction) && instruction.hasMetadata(markers::variable)) {
            IRBuilder<> builder(function.getEntryBlock().getTerminator());
            pins.push_back(callMarker(builder, "warplens.pin", builder.getVoidTy(), &instruction));
        } else if (isa<AllocaInst>(instruction)) {
            hasOthers = true;
        }
    }
    if (hasOthers) {
        FunctionAnalysisManager analyses;
        analyses.registerPass([] { return PassInstrumentationAnalysis(); });
        analyses.registerPass([] { return DominatorTreeAnalysis(); });
        analyses.registerPass([] { return AssumptionAnalysis(); });
        analyses.registerPass([] { return TargetIRAnalysis(); });
        SROAPass(SROAOptions::PreserveCFG).run(function, analyses);
    }
    for (Instruction* pin : pins) {
        pin->eraseFromParent();
    }
}

}  // namespace warplens
