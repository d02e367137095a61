// A step's question, put to a real run: the right answer is read off the run's picture.
#pragma once

#include "gui/lessons/lesson.h"
#include "gui/state/selection.h"

#include <set>

namespace warplens {

inline bool isQuestion(Ask ask) {
    return ask != Ask::Nothing && ask != Ask::Repair;
}

/// The subject's thread and element, where the launch has them.
Focus locate(const Scene& scene, const Subject& subject);

class Question {
    Q_DECLARE_TR_FUNCTIONS(Question)
public:
    /// Indices of the subject's array, or threads counted across the grid.
    using Cells = std::set<int64_t>;

    struct Verdict {
        bool isRight = false;
        QString text;
    };

    /// Both must outlive the question.
    Question(const LessonStep& asked, const Scene& whole);

    /// How an answer is typed.
    static QString example(Ask ask);

    /// Why this run cannot answer it; else empty.
    [[nodiscard]] const QString& problem() const { return trouble; }
    [[nodiscard]] const Cells& rightCells() const { return right; }
    /// As it is typed, and as it is told: "2:2..5", and "threads 2 to 5 of block 2".
    [[nodiscard]] QString rightAnswer() const;
    [[nodiscard]] QString answerInWords() const;
    [[nodiscard]] Verdict judge(const QString& answer) const;

    /// Empty where the text is no list of cells.
    [[nodiscard]] std::optional<Cells> read(const QString& answer) const;
    [[nodiscard]] QString write(const Cells& cells) const;
    /// The cell that a click selected, where it can be part of an answer.
    [[nodiscard]] std::optional<int64_t> cellIn(const Focus& focus) const;
    [[nodiscard]] Focus focusOn(const Cells& cells) const;

private:
    [[nodiscard]] bool wantsThreads() const {
        return step.ask >= Ask::Readers && step.ask <= Ask::Strays;
    }
    /// The first and the last cell of each unbroken run. None goes past the end of a block.
    [[nodiscard]] std::vector<std::pair<int64_t, int64_t>> runsOf(const Cells& cells) const;
    [[nodiscard]] QString findProblem() const;
    void solve();
    [[nodiscard]] int64_t numberOf(ThreadRef thread) const;

    const LessonStep& step;
    const Scene& scene;
    Focus subject;
    std::optional<uint32_t> place;
    QString trouble;
    Cells right;
    QString value;
};

}  // namespace warplens
