// Tries a finding's fixes until one holds: the finding goes and no new mistake comes, at each size
// that is free to choose. Where an edit only uncovers a next recognised mistake, as rounding a grid
// up uncovers a missing guard, that one's fix is added.
#pragma once

#include "gui/state/background_runs.h"

#include <QStringList>
#include <optional>

namespace warplens {

struct Fix {
    /// One for each edit that it is made of.
    QStringList labels;
    /// The whole source, mended.
    std::string text;
    /// At how many sizes it has been seen to hold.
    int sizes = 0;
};

class FixTrial : public QObject {
    Q_OBJECT
public:
    /// `run` is the finished run of `asked`, and `finding` one of its report's.
    FixTrial(BackgroundRuns& engine, Request asked, RunResult run, const Finding& finding);
    ~FixTrial() override;

    [[nodiscard]] bool isOver() const { return over; }
    /// Empty until it is over, and where no fix holds.
    [[nodiscard]] const std::optional<Fix>& fix() const { return proven; }

signals:
    void ended();

private:
    void addCandidates(const Fix& base, const Finding& finding);
    void tryNext();
    void judge(const Report& after);
    void trySize(size_t size);
    void runText(Request sized, const std::string& text, std::function<void(const Report&)> then);
    /// The findings of a run of `text` that are the one to mend, or are not in `known`.
    [[nodiscard]] std::vector<const Finding*> leftovers(const Report& known, const Report& after,
                                                        const std::string& text) const;

    BackgroundRuns& runs;
    Request request;
    RunResult before;
    const Finding& target;
    std::vector<Request> otherSizes;
    std::deque<Fix> candidates;
    std::vector<std::string> seen;
    Fix current;
    std::optional<Fix> proven;
    bool over = false;
};

}  // namespace warplens
