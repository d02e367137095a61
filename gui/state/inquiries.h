// What views ask about the inside of the drawn launch. Asking starts a replay; the answer is null
// until Workbench::changed has told of it, and stays null where there is none to be had.
#pragma once

#include "gui/state/scene.h"

#include <array>
#include <functional>
#include <map>

namespace warplens {

class Workbench;

class Inquiries {
public:
    explicit Inquiries(Workbench& bench) : workbench(bench) {}

    /// It covers the step, where one is given, and else the thread's start.
    std::shared_ptr<const ThreadStory> story(ThreadRef thread, std::optional<uint64_t> step);
    /// These three need the emulator. While a finding is selected, a history keeps to its threads.
    std::shared_ptr<const History> history(const ElementRef& element);
    /// The history of the same element is to leave out so many accesses.
    void skipInHistory(uint64_t count) { skipped = count; }
    /// Of the write by `writer` that has so many of its own writes to the element before it.
    std::shared_ptr<const Origins> origins(const ElementRef& element, ThreadRef writer,
                                           uint64_t earlierWrites);
    std::shared_ptr<const Rounds> rounds(uint64_t block);

    /// The latest question of this purpose has not been answered yet.
    [[nodiscard]] bool awaits(Purpose purpose) const;

private:
    using Key = std::array<uint64_t, 6>;
    struct Question {
        Key key{};
        bool isOpen = true;
        std::shared_ptr<const void> answer;
    };

    template <typename Body>
    std::shared_ptr<const Body> ask(Purpose purpose, const Key& key,
                                    Body* (wire::BodyUnion::*part)(),
                                    const std::function<void(Request&)>& adjust);

    Workbench& workbench;
    std::shared_ptr<const Scene> scene;
    std::map<Purpose, Question> questions;
    uint64_t storyStart = 0;
    /// The element, and the finding that its history keeps to, counted from 1.
    std::pair<ElementRef, size_t> historySubject;
    uint64_t skipped = 0;
};

}  // namespace warplens
