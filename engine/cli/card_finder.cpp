#include "engine/cli/card_finder.h"

#include "engine/gpu/driver.h"
#include "engine/model/frames.h"
#include "engine/sandbox/child.h"

namespace warplens {
namespace {

constexpr int patienceMilliseconds = 30'000;

Card askDriver() {
    Child child(Child::Streams::Captured,
                [](int descriptor) { writeAll(descriptor, encodeFrame(gpu::findCard())); });
    Pipe::await(std::array{&child.messages}, patienceMilliseconds);
    FrameReader reader;
    reader.append(child.messages.take());
    return reader.next<Card>().value_or(Card{.problem = "The NVIDIA driver does not answer."});
}

}  // namespace

const Card& localCard() {
    static const Card card = askDriver();
    return card;
}

void aimAtCard(Request& request) {
    // Asked in any case: a first start of the driver may have to make its device files, which a
    // confined one cannot.
    if (request.onGpu && localCard().problem.empty() && request.arch.empty()) {
        request.arch = "sm_" + std::to_string(localCard().architecture);
    }
}

}  // namespace warplens
