#include "gui/arrays/array_words.h"

#include "engine/model/regions.h"
#include "engine/model/values.h"
#include "gui/theme/words.h"

namespace warplens {
namespace {

const ArrayPicture* sourceOf(const Scene& scene, const ElementRef& origin) {
    const std::optional<uint32_t> place = origin.index >= 0 ? scene.placeOf(origin) : std::nullopt;
    return place ? &scene.array(*place) : nullptr;
}

}  // namespace

QString ArrayWords::slice(int64_t number) {
    return tr("slice %1").arg(number);
}

QString ArrayWords::shape(const ArrayPicture& array, Fold fold) {
    if (fold.rowLength == 0) {
        return {};
    }
    const uint64_t rows = divideUp(array.length, fold.rowLength);
    if (fold.sliceRows == 0 || fold.sliceRows >= rows) {
        return QString("%1 × %2").arg(rows).arg(fold.rowLength);
    }
    return QString("%1 × %2 × %3")
        .arg(divideUp(rows, fold.sliceRows))
        .arg(fold.sliceRows)
        .arg(fold.rowLength);
}

QString ArrayWords::facts(const Scene& scene, const ArrayPicture& array, Fold fold,
                          bool allCopies) {
    QStringList facts;
    const auto loaded = std::ranges::find_if(array.origins, [&](const ElementRef& origin) {
        return sourceOf(scene, origin) != nullptr;
    });
    if (loaded != array.origins.end()) {
        facts << tr("from %1").arg(QString::fromStdString(sourceOf(scene, *loaded)->name));
    } else if (fold.rowLength != 0) {
        facts << shape(array, fold);
    }
    facts << Words::arrayFacts(scene, array, allCopies);
    if (!array.expected.empty()) {
        facts << tr("expected values from %1").arg(QString::fromStdString(array.expectedFrom));
    }
    return facts.join(" · ");
}

QStringList ArrayWords::element(const Scene& scene, const ArrayPicture& array, Fold fold,
                                int64_t index, const ElementState& state) {
    const auto text = [&](const uint8_t* bytes) {
        return QString::fromStdString(elementText(*array.type, bytes));
    };
    const QString name = Words::element(array, index);
    QStringList lines;
    if (state.bytes != nullptr) {
        lines << name + " = " + text(state.bytes);
    } else if (state.unsetFields != 0) {
        lines << tr("%1 holds a value only in part").arg(name);
    } else {
        lines << (state.neverWritten ? tr("%1 holds no value").arg(name)
                                     : Words::elementWithValue(array, index));
    }
    if (state.expected != nullptr) {
        lines << tr("expected %1").arg(text(state.expected));
    }
    if (const auto width = static_cast<int64_t>(fold.rowLength); width != 0) {
        const int64_t line = rowOf(index, width);
        const auto depth = static_cast<int64_t>(fold.sliceRows);
        lines << (depth != 0 ? slice(rowOf(line, depth)) + ", " : QString()) +
                     tr("row %1, column %2")
                         .arg(depth != 0 ? columnOf(line, depth) : line)
                         .arg(columnOf(index, width));
    }
    if (state.writer && array.space != Space::Shared) {
        lines << tr("written by %1").arg(Words::block(scene.shape().grid, *state.writer));
    }
    if (!state.outside && index < std::ssize(array.origins) && scene.step() == nullptr) {
        if (const ArrayPicture* source = sourceOf(scene, array.origins[index])) {
            lines << tr("last loaded from %1")
                         .arg(Words::element(*source, array.origins[index].index));
        }
    }
    return lines;
}

}  // namespace warplens
