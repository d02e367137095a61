// Float and pointer variables are followed through debug records. A marker, as integers have, would
// count as a use of the value, and so change which products are fused and which branches are
// folded.
#include "engine/emulator/library_ops.h"
#include "engine/emulator/lowering.h"
#include "engine/emulator/source_types.h"

#include <llvm/IR/Constants.h>
#include <llvm/IR/DebugProgramInstruction.h>

namespace warplens {

using namespace llvm;

void Lowering::lowerRecords(const Instruction& instruction) {
    for (const DbgVariableRecord& record : filterDbgVars(instruction.getDbgRecordRange())) {
        if (!record.isDbgValue()) {
            continue;
        }
        const DILocalVariable* variable = record.getVariable();
        const Value* value = record.isKillLocation() ? nullptr : record.getValue();
        const bool isKnown =
            value != nullptr && record.getExpression()->getNumElements() == 0 &&
            (isa<ConstantFP, ConstantPointerNull>(value) || values.contains(value));
        const Scalar scalar = scalarOf(variable->getType());
        // No array lies at that address.
        Register bits = isKnown ? registerOf(value) : code.constant(UINT64_MAX, true);
        if (!bits.wide) {
            bits = apply("zext", true, {bits});
        }
        const DILocation* location = record.getDebugLoc();
        const bool isSilent = location->getLine() == 0;
        const uint32_t site =
            addSite(instruction, location,
                    {.scalar = isKnown || scalar == Scalar::Pointer ? scalar : Scalar::Opaque,
                     .refreshes = isSilent && !variable->isParameter(),
                     .name = variable->getName().str(),
                     .variableScope = variable->getScope()});
        if (isSilent) {
            program.sites[site].place = {};
        }
        code.act({ops::assigned, {bits}, 0, site});
    }
}

}  // namespace warplens
