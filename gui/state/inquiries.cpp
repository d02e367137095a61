#include "gui/state/inquiries.h"

#include "gui/state/workbench.h"

namespace warplens {
namespace {

/// A story that is fetched for a step reaches at least this far to either side of it.
constexpr uint64_t storyReach = 256;

}  // namespace

template <typename Body>
std::shared_ptr<const Body> Inquiries::ask(Purpose purpose, const Key& key,
                                           Body* (wire::BodyUnion::*part)(),
                                           const std::function<void(Request&)>& adjust) {
    if (scene != workbench.result().scene) {
        scene = workbench.result().scene;
        questions.clear();
    }
    if (const auto known = questions.find(purpose);
        known != questions.end() && known->second.key == key) {
        return std::static_pointer_cast<const Body>(known->second.answer);
    }
    if (scene && workbench.canReplay() && (purpose == Purpose::Thread || !workbench.isOnGpu())) {
        questions[purpose] = {key};
        workbench.replay(
            purpose,
            [&](Request& request) {
                request.steppedBlocks = scene->picture().blocks;
                adjust(request);
            },
            [this, purpose, part](wire::BodyUnion& body) {
                if (const auto question = questions.find(purpose); question != questions.end()) {
                    Body* answer = (body.*part)();
                    question->second.answer = answer != nullptr ? share(*answer) : nullptr;
                    question->second.isOpen = false;
                }
            });
    }
    return nullptr;
}

bool Inquiries::awaits(Purpose purpose) const {
    const auto question = questions.find(purpose);
    return question != questions.end() && question->second.isOpen;
}

std::shared_ptr<const ThreadStory> Inquiries::story(ThreadRef thread,
                                                    std::optional<uint64_t> step) {
    const auto fetch = [&] {
        return ask<ThreadStory>(Purpose::Thread, {thread.block, thread.thread, storyStart},
                                &wire::BodyUnion::AsThreadStory, [&](Request& request) {
                                    request.viewedThread = thread;
                                    request.afterStep = storyStart;
                                    request.stepCount = 2 * storyReach;
                                });
    };
    const auto question = questions.find(Purpose::Thread);
    if (!step || question == questions.end() || question->second.key[0] != thread.block ||
        question->second.key[1] != thread.thread || scene != workbench.result().scene) {
        storyStart = 0;
    }
    auto known = fetch();
    if (known && step && (*step < known->afterStep || *step > known->lastStep)) {
        storyStart = *step - std::min(*step, storyReach);
        known = fetch();
    }
    return known;
}

std::shared_ptr<const History> Inquiries::history(const ElementRef& element) {
    const Finding* finding = workbench.finding();
    const bool isNarrow = finding != nullptr && !finding->threads.empty();
    const std::pair subject(element, isNarrow ? workbench.focus().finding.value_or(0) + 1 : 0);
    if (std::exchange(historySubject, subject) != subject || scene != workbench.result().scene) {
        skipped = 0;
    }
    return ask<History>(Purpose::History,
                        {element.array, element.block, static_cast<uint64_t>(element.index),
                         skipped, subject.second},
                        &wire::BodyUnion::AsHistory, [&](Request& request) {
                            request.viewedElement = element;
                            request.viewedAccess = skipped;
                            if (isNarrow) {
                                request.historyThreads = finding->threads;
                            }
                        });
}

std::shared_ptr<const Origins> Inquiries::origins(const ElementRef& element, ThreadRef writer,
                                                  uint64_t earlierWrites) {
    return ask<Origins>(Purpose::Origins,
                        {element.array, element.block, static_cast<uint64_t>(element.index),
                         writer.block, writer.thread, earlierWrites},
                        &wire::BodyUnion::AsOrigins, [&](Request& request) {
                            request.viewedElement = element;
                            request.viewedThread = writer;
                            request.viewedAccess = earlierWrites;
                        });
}

std::shared_ptr<const Rounds> Inquiries::rounds(uint64_t block) {
    return ask<Rounds>(Purpose::Rounds, {block}, &wire::BodyUnion::AsRounds,
                       [&](Request& request) { request.viewedThread = {block, 0}; });
}

}  // namespace warplens
