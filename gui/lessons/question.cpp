#include "gui/lessons/question.h"

#include "engine/model/values.h"
#include "gui/theme/words.h"

#include <QRegularExpression>
#include <algorithm>

namespace warplens {
namespace {

/// A position with x alone may also be a linear number.
std::optional<uint64_t> linear(Dim3 position, Dim3 size) {
    const uint64_t number = position.x + (position.y + uint64_t{position.z} * size.y) * size.x;
    const bool plain = position.y == 0 && position.z == 0;
    const bool inside =
        number < size.count() && (plain || (position.x < size.x && position.y < size.y));
    return inside ? std::optional(number) : std::nullopt;
}

std::optional<uint32_t> placeOf(const Scene& scene, const Subject& subject) {
    for (const uint32_t place :
         scene.placesSeenFrom(linear(subject.block, scene.shape().grid).value_or(0))) {
        if (scene.array(place).name == subject.array) {
            return place;
        }
    }
    return std::nullopt;
}

}  // namespace

Focus locate(const Scene& scene, const Subject& subject) {
    Focus focus;
    const auto block = linear(subject.block, scene.shape().grid);
    const auto thread =
        subject.thread ? linear(*subject.thread, scene.shape().block) : std::nullopt;
    if (block && thread) {
        focus.threads = {{*block, static_cast<uint32_t>(*thread)}};
    }
    if (const auto place = placeOf(scene, subject); place && subject.index) {
        focus.elements = {scene.elementRef(*place, *subject.index)};
    }
    return focus;
}

Question::Question(const LessonStep& asked, const Scene& whole)
    : step(asked), scene(whole), subject(locate(whole, asked.subject)),
      place(placeOf(whole, asked.subject)), trouble(findProblem()) {
    if (trouble.isEmpty()) {
        solve();
    }
}

QString Question::example(Ask ask) {
    if (ask == Ask::Value) {
        return tr("Type the value");
    }
    return ask >= Ask::Readers ? tr("Click, or type block:thread") : tr("Click, or type 3, 5..8");
}

QString Question::rightAnswer() const {
    return step.ask == Ask::Value ? value : write(right);
}

Question::Verdict Question::judge(const QString& answer) const {
    if (!trouble.isEmpty()) {
        return {false, trouble};
    }
    if (step.ask == Ask::Value) {
        bool isNumber = false;
        const double actual = value.toDouble(&isNumber);
        bool isGiven = false;
        const double given = answer.toDouble(&isGiven);
        const double slack = value.contains('.') ? 1e-3 * std::abs(actual) : 0;
        const bool same =
            isNumber && isGiven ? std::abs(given - actual) <= slack : answer.simplified() == value;
        return {same, same ? tr("Right.") : tr("No, the run gives another value.")};
    }
    const std::optional<Cells> given = read(answer);
    if (!given) {
        return {false, wantsThreads()
                           ? tr("Write threads as block:thread, such as 0:3, 1:0..2, or “none”.")
                           : tr("Write indices such as 3, 5..8, or “none”.")};
    }
    if (*given == right) {
        return {true, tr("Right.")};
    }
    const auto hits =
        std::ranges::count_if(*given, [this](int64_t cell) { return right.contains(cell); });
    if (given->size() == 1 && right.size() == 1) {
        return {false, tr("No, not that one.")};
    }
    return {false, tr("Not yet: %1 right, %2 wrong, %3 missing.")
                       .arg(hits)
                       .arg(std::ssize(*given) - hits)
                       .arg(std::ssize(right) - hits)};
}

std::optional<Question::Cells> Question::read(const QString& answer) const {
    static const QRegularExpression gap(R"([\s,;]+)");
    static const QRegularExpression form(
        R"(^(?:(\d{1,6}):)?(-?\d{1,9})(?:(?:\.\.|-|–)(-?\d{1,9}))?$)");
    constexpr int64_t mostCells = 65'536;
    Cells cells;
    if (answer.trimmed().compare(tr("none"), Qt::CaseInsensitive) == 0) {
        return cells;
    }
    for (const QString& word : answer.split(gap, Qt::SkipEmptyParts)) {
        const QRegularExpressionMatch match = form.match(word);
        const int64_t first = match.captured(2).toLongLong();
        const int64_t last = match.hasCaptured(3) ? match.captured(3).toLongLong() : first;
        const bool fits = wantsThreads()
                              ? first >= 0 && (!match.hasCaptured(1) ||
                                               std::cmp_less(last, scene.threadsPerBlock()))
                              : !match.hasCaptured(1);
        if (!match.hasMatch() || !fits || last < first ||
            last - first + std::ssize(cells) > mostCells) {
            return std::nullopt;
        }
        for (int64_t cell = first; cell <= last; ++cell) {
            cells.insert(match.captured(1).toLongLong() * scene.threadsPerBlock() + cell);
        }
    }
    return cells;
}

std::vector<std::pair<int64_t, int64_t>> Question::runsOf(const Cells& cells) const {
    std::vector<std::pair<int64_t, int64_t>> runs;
    for (const int64_t cell : cells) {
        const bool opensBlock = wantsThreads() && cell % scene.threadsPerBlock() == 0;
        if (runs.empty() || runs.back().second + 1 != cell || opensBlock) {
            runs.emplace_back(cell, cell);
        }
        runs.back().second = cell;
    }
    return runs;
}

QString Question::write(const Cells& cells) const {
    const int64_t perBlock = scene.threadsPerBlock();
    const auto own = [&](int64_t cell) { return wantsThreads() ? cell % perBlock : cell; };
    QStringList words;
    for (const auto& [first, last] : runsOf(cells)) {
        words << (wantsThreads() ? QString("%1:").arg(first / perBlock) : QString()) +
                     QString::number(own(first)) +
                     (last != first ? QString("..%1").arg(own(last)) : QString());
    }
    return words.isEmpty() ? tr("none") : words.join(", ");
}

QString Question::answerInWords() const {
    if (step.ask == Ask::Value || right.empty()) {
        return rightAnswer();
    }
    const int64_t perBlock = scene.threadsPerBlock();
    const auto own = [&](int64_t cell) {
        return Words::position(scene.shape().block, cell % perBlock);
    };
    QStringList words;
    for (const auto& [first, last] : runsOf(right)) {
        if (!wantsThreads()) {
            words << (first == last ? QString::number(first) : tr("%1 to %2").arg(first).arg(last));
            continue;
        }
        const QString block = Words::block(scene.shape().grid, first / perBlock);
        words << (first == last ? tr("thread %1 of %2").arg(own(first), block)
                                : tr("threads %1 to %2 of %3").arg(own(first), own(last), block));
    }
    return words.join(", ");
}

std::optional<int64_t> Question::cellIn(const Focus& focus) const {
    if (step.ask == Ask::Value || focus.threads.size() + focus.elements.size() != 1) {
        return std::nullopt;
    }
    if (!focus.threads.empty()) {
        return wantsThreads() ? std::optional(numberOf(focus.threads.front())) : std::nullopt;
    }
    const ElementRef& element = focus.elements.front();
    return !wantsThreads() && place && scene.placeOf(element) == place
               ? std::optional(element.index)
               : std::nullopt;
}

Focus Question::focusOn(const Cells& cells) const {
    // Beside a thread, the map lights only one element.
    Focus focus = cells.size() > 1 ? Focus() : subject;
    for (const int64_t cell : cells) {
        if (!wantsThreads() && place) {
            focus.elements.push_back(scene.elementRef(*place, cell));
        } else if (wantsThreads() && std::cmp_less(cell, scene.shape().threads())) {
            focus.threads.push_back({static_cast<uint64_t>(cell) / scene.threadsPerBlock(),
                                     static_cast<uint32_t>(cell % scene.threadsPerBlock())});
        }
    }
    return focus;
}

QString Question::findProblem() const {
    if (step.subject.thread && subject.threads.empty()) {
        return tr("This launch does not have the thread that the question is about.");
    }
    if (!step.subject.array.empty() && !place) {
        return tr("This launch has no array named %1.")
            .arg(QString::fromStdString(step.subject.array));
    }
    const bool allDrawn =
        scene.picture().blocks.size() == scene.shape().grid.count() && !scene.picture().accessesCut;
    const bool allMarked = !place || scene.array(*place).marks.size() == scene.array(*place).length;
    const bool byMarks =
        step.ask == Ask::Unwritten || step.ask == Ask::Races || step.ask == Ask::Value;
    const bool isKnown = byMarks ? allMarked : allDrawn;
    return isKnown ? QString() : tr("This launch is too large for the question.");
}

void Question::solve() {
    const Ask ask = step.ask;
    for (uint32_t drawn = 0; drawn < scene.drawnThreads(); ++drawn) {
        if ((ask == Ask::Idle && scene.isIdle(drawn)) ||
            (ask == Ask::Strays && scene.strays(drawn))) {
            right.insert(numberOf(scene.threadRef(drawn)));
        }
    }
    if (!place) {
        return;
    }
    const ArrayPicture& array = scene.array(*place);
    const AccessKind unwanted =
        ask == Ask::Reads || ask == Ask::Readers ? AccessKind::Write : AccessKind::Read;
    for (const Access& access : scene.picture().accesses) {
        const ThreadRef thread = scene.threadRef(access.thread());
        if (access.array() != *place || access.kind() == unwanted) {
            continue;
        }
        if ((ask == Ask::Reads || ask == Ask::Writes) && thread == subject.threads.front()) {
            right.insert(access.index());
        } else if ((ask == Ask::Readers || ask == Ask::Writers) &&
                   access.index() == step.subject.index) {
            right.insert(numberOf(thread));
        }
    }
    for (int64_t index = 0; index < std::ssize(array.marks); ++index) {
        const ElementState state = elementState(array, index);
        if ((ask == Ask::Unwritten && !state.writer) || (ask == Ask::Races && state.race)) {
            right.insert(index);
        }
    }
    const uint8_t* bytes = elementState(array, step.subject.index.value_or(0)).bytes;
    value = bytes != nullptr ? QString::fromStdString(elementText(*array.type, bytes)) : tr("none");
}

int64_t Question::numberOf(ThreadRef thread) const {
    return static_cast<int64_t>(thread.block * scene.threadsPerBlock() + thread.thread);
}

}  // namespace warplens
