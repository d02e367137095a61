#include "engine/fixes/fixes.h"

#include "engine/fixes/task.h"

#include <map>
#include <memory>

namespace warplens {
namespace {

using namespace fixes;
using Kind = Remedy::Kind;

void write(Task& task) {
    static const auto writers = std::to_array<std::pair<Kind, void (*)(Task&)>>({
        {Kind::Guard, addGuard},
        {Kind::StrictBound, tightenBound},
        {Kind::IndexTerms, mendIndexTerms},
        {Kind::BlockIndex, addBlockIndex},
        {Kind::LoopStep, mendLoopStep},
        {Kind::Stride, mendStride},
        {Kind::Atomic, makeAtomic},
        {Kind::SplitStatement, splitStatement},
        {Kind::StartAtZero, startAtZero},
        {Kind::WiderProduct, widenProduct},
        {Kind::LoopEnd, endLoopAtZero},
        {Kind::Barrier, addBarrier},
        {Kind::LoopBarrier, addLoopBarrier},
        {Kind::CommonBarrier, takeBarrierOut},
        {Kind::SharedBytes, mendSharedBytes},
        {Kind::ElementCount, passElementCount},
        {Kind::RoundUp, roundGridUp},
        {Kind::SwapGrid, swapGrid},
        {Kind::SwapSizes, swapSizes},
        {Kind::SmallerBlocks, shrinkBlocks},
        {Kind::OtherGpu, reachOtherGpu},
        {Kind::DeviceCopy, passDeviceCopy},
        {Kind::ByReference, passByReference},
        {Kind::Managed, makeManaged},
        {Kind::ByteCount, mendByteCount},
        {Kind::Pitch, mendPitch},
        {Kind::Direction, mendDirection},
        {Kind::SwapEnds, swapEnds},
        {Kind::FreeWith, freeRightWay},
        {Kind::FreeLater, freeLater},
        {Kind::AddFree, addFree},
        {Kind::SymbolName, nameSymbol},
        {Kind::HostWait, addHostWait},
        {Kind::StreamWait, addStreamWait},
    });
    for (const auto& [kind, writer] : writers) {
        if (kind == task.remedy.kind) {
            writer(task);
        }
    }
}

}  // namespace

std::function<std::vector<Offer>(const Remedy&)> fixWriter(const SourceFile& source,
                                                           const Outline& outline) {
    // A run with no mistake never reads the text.
    return [&source, &outline, code = std::shared_ptr<const Code>()](const Remedy& given) mutable {
        if (given.place.file != source.path || given.place.line == 0) {
            return std::vector<Offer>();
        }
        code = code ? code : std::make_shared<const Code>(source.text);
        const size_t token = code->tokenAt(given.place);
        const Statement* statement = code->statementAt(token);
        if (statement == nullptr) {
            return std::vector<Offer>();
        }
        Remedy remedy = given;
        remedy.other = given.other.file == source.path ? given.other : Place();
        Task task{*code, outline, remedy, token, *statement};
        write(task);
        return std::move(task.offers);
    };
}

}  // namespace warplens
