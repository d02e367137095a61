// One remedy to write, and the writers: a function for each kind, which proposes its likeliest
// edits first, and none where the text is not of a form that it knows.
#pragma once

#include "engine/checks/remedy.h"
#include "engine/fixes/names.h"
#include "engine/fixes/patching.h"

namespace warplens::fixes {

struct Task {
    const Code& code;
    const Outline& outline;
    const Remedy& remedy;
    /// At the remedy's place.
    size_t token;
    const Statement& statement;
    std::vector<Offer> offers;

    void propose(std::string label, Edits edits) {
        offers.push_back({.label = std::move(label), .edits = std::move(edits)});
    }
};

void addGuard(Task& task);
void tightenBound(Task& task);
void mendIndexTerms(Task& task);
void addBlockIndex(Task& task);
void mendLoopStep(Task& task);
void mendStride(Task& task);

void startAtZero(Task& task);
void widenProduct(Task& task);
void endLoopAtZero(Task& task);

void makeAtomic(Task& task);
void splitStatement(Task& task);
void addBarrier(Task& task);
void addLoopBarrier(Task& task);
void takeBarrierOut(Task& task);
void addHostWait(Task& task);
void addStreamWait(Task& task);

void mendSharedBytes(Task& task);
void passElementCount(Task& task);
void roundGridUp(Task& task);
void swapGrid(Task& task);
void swapSizes(Task& task);
void shrinkBlocks(Task& task);

void reachOtherGpu(Task& task);
void passDeviceCopy(Task& task);
void passByReference(Task& task);
void makeManaged(Task& task);

void mendByteCount(Task& task);
void mendPitch(Task& task);
void mendDirection(Task& task);
void swapEnds(Task& task);
void freeRightWay(Task& task);
void freeLater(Task& task);
void addFree(Task& task);
void nameSymbol(Task& task);

}  // namespace warplens::fixes
