// One whole array, ready to be drawn at any zoom. The cost of a frame follows the pixels and not
// the elements: far away it is a sample, nearer it is patches from the engine, and close up cells.
#pragma once

#include "gui/arrays/shading.h"
#include "gui/arrays/troubles.h"
#include "gui/map/cell_values.h"

#include <QImage>
#include <cmath>

namespace warplens {

class ArrayImage {
public:
    /// From this many pixels on, a cell has room for its value.
    static constexpr double legibleScale = 30;

    ArrayImage(std::shared_ptr<const Scene> drawn, uint32_t place, Fold fold, Colouring colouring);

    [[nodiscard]] const ArrayPicture& array() const { return picture; }
    [[nodiscard]] const Sheet& sheet() const { return plane; }
    [[nodiscard]] const Shading& shading() const { return shades; }
    [[nodiscard]] const std::vector<Trouble>& troubles() const { return found; }
    /// Its rows are the array's own, or the user's, and not just a way to fold it.
    [[nodiscard]] bool isMatrix() const { return hasRows; }
    /// The index is inside the array, or was touched outside it.
    [[nodiscard]] bool has(int64_t index) const;
    /// Nothing where the element's patch has not come.
    [[nodiscard]] std::optional<ElementState> stateOf(int64_t index) const;

    /// Every part can be drawn, if only coarsely.
    [[nodiscard]] bool hasOverview() const { return hasLayer(inside(), HUGE_VAL); }
    /// What to ask the engine for, so that the camera's view becomes sharp.
    [[nodiscard]] std::optional<ArrayRegion> missing(const Camera& camera) const;
    /// Takes only a patch that is cut for this array and fold, and drops old ones.
    bool addPatch(const std::shared_ptr<const Patch>& patch);

    /// Without `colours` it is plain but for its marks.
    void paint(QPainter& painter, const Camera& camera, bool colours = true) const;

private:
    /// A pixel for every `step`th cell of a range.
    struct Layer {
        CellRange cells;
        int64_t step = 1;
        QImage pixels;
        /// Null for the picture's own elements.
        std::shared_ptr<const Patch> patch;
    };

    void addCovered();
    [[nodiscard]] QRgb pixelOf(const ElementState& state) const;
    [[nodiscard]] bool hasLayer(const CellRange& cells, double step) const;
    [[nodiscard]] CellRange inside() const { return {0, plane.rows, 0, plane.columns}; }
    void paintLayers(QPainter& painter, const Camera& camera, const Sheet::Part& part) const;
    void paintTroubles(QPainter& painter, const Camera& camera, bool isExact) const;
    void paintCells(QPainter& painter, const Camera& camera, const Sheet::Part& part) const;
    [[nodiscard]] std::vector<CellValue> linesOf(int64_t index, const ElementState& state) const;

    std::shared_ptr<const Scene> scene;
    const ArrayPicture& picture;
    bool hasRows;
    Shading shades;
    std::vector<Trouble> found;
    Sheet plane;
    /// For each trouble.
    std::vector<std::vector<QRectF>> areas;
    /// In the order they came.
    std::vector<Layer> layers;
};

}  // namespace warplens
