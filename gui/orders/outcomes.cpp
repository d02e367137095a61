#include "gui/orders/outcomes.h"

#include "gui/hardware/differences.h"

#include <QSet>
#include <QStringList>
#include <deque>
#include <map>

namespace warplens {
namespace {

bool differs(const ArrayPicture& one, const ArrayPicture& other, int64_t index) {
    const uint8_t* first = elementState(one, index).bytes;
    const uint8_t* second = elementState(other, index).bytes;
    if (first == nullptr || second == nullptr) {
        return first != second;
    }
    return differenceOf(*one.type, first, second) == Difference::Real;
}

}  // namespace

Divergence divergence(const RunResult& one, const RunResult& other, const ElementRef& preferred) {
    Divergence found;
    bool isWhole = one.scene && other.scene;
    bool writes = false;
    for (size_t place = 0; one.scene && other.scene && place < one.scene->picture().arrays.size();
         ++place) {
        const ArrayPicture& array = one.scene->array(place);
        const std::optional<uint32_t> twinPlace = other.scene->placeOf({array.id});
        if (array.space == Space::Shared || !twinPlace) {
            continue;
        }
        const ArrayPicture& twin = other.scene->array(*twinPlace);
        if ((!array.written && !twin.written) || array.type->size != twin.type->size) {
            continue;
        }
        writes = true;
        isWhole = isWhole && array.marks.size() == array.length;
        const uint64_t end =
            std::min(array.first + array.marks.size(), twin.first + twin.marks.size());
        for (uint64_t index = std::max(array.first, twin.first); index < end; ++index) {
            const ElementRef element{array.id, 0, static_cast<int64_t>(index)};
            if (differs(array, twin, element.index) &&
                (++found.count == 1 || element == preferred)) {
                found.element = element;
            }
        }
    }
    found.otherwise = one.report->status != other.report->status ||
                      (!(isWhole && writes) && !ownLine(one, other).isEmpty());
    return found;
}

std::vector<bool> changedAccesses(const History& one, const History& other) {
    std::map<ThreadRef, std::deque<const ElementAccess*>> twins;
    for (const ElementAccess& access : other.accesses) {
        twins[access.thread].push_back(&access);
    }
    std::vector<bool> changed;
    for (const ElementAccess& access : one.accesses) {
        auto& own = twins[access.thread];
        changed.push_back(own.empty() ? other.accesses.size() == other.count
                                      : own.front()->value != access.value ||
                                            own.front()->unset != access.unset);
        if (!own.empty()) {
            own.pop_front();
        }
    }
    return changed;
}

QString ownLine(const RunResult& one, const RunResult& other) {
    const QStringList printed = QString::fromStdString(other.output).split('\n');
    const QSet<QString> common(printed.begin(), printed.end());
    for (const QString& line : QString::fromStdString(one.output).split('\n')) {
        if (!common.contains(line) && !line.trimmed().isEmpty()) {
            return line.trimmed();
        }
    }
    return {};
}

}  // namespace warplens
