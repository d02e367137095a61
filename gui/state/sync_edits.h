// Sync options as edits of the source. An outline's edits fit only the text it was made from, so
// every click is composed anew on that text: clicks that outrun the compiler all count.
#pragma once

#include "engine/model/model.h"

#include <memory>
#include <set>

namespace warplens {

/// An edit that overlaps an earlier one or lies outside the text is left out.
std::string applyEdits(const std::string& text, std::vector<TextEdit> edits);

class SyncEdits {
public:
    SyncEdits() = default;
    SyncEdits(std::shared_ptr<const Outline> made, std::string source);

    /// Null before the first compilation.
    [[nodiscard]] const std::shared_ptr<const Outline>& outline() const { return base; }
    /// False once the text was changed in any other way.
    [[nodiscard]] bool fits(const std::string& text) const { return base && text == composed; }

    [[nodiscard]] bool isOn(size_t point) const;
    /// The places in Outline::barrierSlots that are not used yet; none unless `text` fits.
    [[nodiscard]] std::vector<size_t> openSlots(const std::string& text) const;
    /// The line that a slot lies below, in the composed text.
    [[nodiscard]] uint32_t lineAbove(size_t slot) const;

    /// Both give the new text.
    const std::string& toggle(size_t point);
    const std::string& addBarrier(size_t slot);

private:
    const std::string& compose();

    std::shared_ptr<const Outline> base;
    std::string baseText;
    std::string composed;
    std::set<size_t> toggled;
    std::set<size_t> added;
};

}  // namespace warplens
