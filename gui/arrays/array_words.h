// How the map and the page of whole arrays describe an array's shape and its elements.
#pragma once

#include "gui/arrays/sheet.h"
#include "gui/state/scene.h"

#include <QCoreApplication>

namespace warplens {

class ArrayWords {
    Q_DECLARE_TR_FUNCTIONS(ArrayWords)
public:
    static QString slice(int64_t number);
    /// "48 × 64" for rows and columns, with the slices in front; empty without rows.
    static QString shape(const ArrayPicture& array, Fold fold);
    /// What stands after the name of an array on the map.
    static QString facts(const Scene& scene, const ArrayPicture& array, Fold fold, bool allCopies);
    /// A line each for the value, the place, the writer and what is amiss.
    static QStringList element(const Scene& scene, const ArrayPicture& array, Fold fold,
                               int64_t index, const ElementState& state);
};

}  // namespace warplens
