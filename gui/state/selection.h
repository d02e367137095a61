// What the user is looking at. Every view reads and changes this one object, so that no view
// needs to know another.
#pragma once

#include "engine/model/model.h"

#include <QObject>
#include <optional>

namespace warplens {

/// The things that are lit.
struct Focus {
    /// A place in Report::findings.
    std::optional<size_t> finding;
    std::vector<ThreadRef> threads;
    std::vector<ElementRef> elements;
    uint32_t line = 0;
    /// Counts the user's choices, so that choosing a thing again brings it back into view.
    /// 0 where the window chose by itself.
    uint64_t click = 0;
    /// The one of the first thread's accesses that the user picked: a place in its story.
    std::optional<size_t> access;
    /// The step of the access to the first element that the user picked.
    std::optional<uint64_t> moment;

    /// The block whose shared arrays are shown.
    [[nodiscard]] uint64_t block() const;
    /// Whether an access is lit: any of the threads' or of the elements', and where the focus
    /// has both, as a finding does, those between them.
    [[nodiscard]] bool lights(ThreadRef thread, const ElementRef& element) const;
    bool operator==(const Focus&) const = default;
};

/// The part of the run that is drawn.
struct Page {
    uint32_t launch = 0;
    uint64_t firstBlock = 0;

    bool operator==(const Page&) const = default;
};

class Selection : public QObject {
    Q_OBJECT
public:
    [[nodiscard]] const Focus& focus() const { return lit; }
    [[nodiscard]] const Page& page() const { return shown; }
    /// The user chose this launch, or a finding leads to it.
    [[nodiscard]] bool asksForLaunch() const { return staying || lit.finding; }

    void select(std::vector<ThreadRef> threads, std::vector<ElementRef> elements,
                uint32_t line = 0);
    /// One access to an element; `step` is 0 where it is not known.
    void selectAccess(ThreadRef thread, ElementRef element, uint32_t line, uint64_t step);
    void selectFinding(const Report& report, size_t place);
    /// The story that is told is that of the first selected thread; this makes it the next one's.
    void leadWithNextThread();
    /// Moves the lit line alone.
    void pointAtLine(uint32_t line, std::optional<size_t> access = {});
    /// Also lights that launch's first error.
    void showLaunch(const Report& report, uint32_t launch);
    void showBlocksFrom(uint64_t block);
    /// From now on a new run's error in another launch does not take the view there.
    void stayOnLaunch() { staying = true; }

    /// After a run: keeps the user's choice where it still applies, else lights the first error.
    void follow(const Report& report, bool sameSource);
    void reset();

signals:
    void changed();

private:
    void light(const Report& report, size_t place);
    void lightFirstError(const Report& report);

    Focus lit;
    Page shown;
    bool staying = false;
    uint64_t clicks = 0;
    /// Kind and line, by which the next report's twin of the selected finding is known.
    std::pair<std::string, uint32_t> findingKey;
};

}  // namespace warplens
