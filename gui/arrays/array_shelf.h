// What the map and the page of whole arrays share: how the user has folded and coloured each array,
// the images made from that, and the fetching of their detail from the engine.
#pragma once

#include "gui/arrays/array_image.h"

#include <QObject>
#include <functional>
#include <map>

namespace warplens {

class Workbench;

class ArrayShelf : public QObject {
    Q_OBJECT
public:
    ArrayShelf(Workbench& bench, QObject* parent);

    /// The user's choices go by an array's name, and outlast runs.
    [[nodiscard]] Fold foldOf(const ArrayPicture& array) const;
    [[nodiscard]] Colouring colouringOf(const ArrayPicture& array) const;
    void setFold(const ArrayPicture& array, Fold fold);
    void setColouring(const ArrayPicture& array, Colouring colouring);

    /// Of the workbench's scene, or null. An array that the picture does not cover is always as the
    /// launch left it.
    std::shared_ptr<const ArrayImage> image(uint32_t place);
    /// Asks for what the camera lacks, unless an answer is awaited; ask again on changed().
    void sharpen(uint32_t place, const Camera& camera);
    /// Takes the place of what is awaited. `take` gets null where the engine gives nothing.
    void fetch(const ArrayRegion& region, std::function<void(std::shared_ptr<const Patch>)> take);
    /// Brings the page of whole arrays to the front, on this array.
    void open(uint32_t place);

signals:
    /// An image is other than it was.
    void changed();
    void refolded();
    void opened(uint32_t place);

private:
    void refresh();
    void finish(std::shared_ptr<const Patch> patch);

    Workbench& workbench;
    std::map<std::string, Fold> folds;
    std::map<std::string, Colouring> colourings;
    std::shared_ptr<const Scene> whole;
    std::shared_ptr<const Scene> atStep;
    std::map<uint32_t, std::shared_ptr<ArrayImage>> images;
    std::function<void(std::shared_ptr<const Patch>)> awaited;
    /// The engine had no patch of this scene, so asking again is of no use.
    bool isRefused = false;
};

}  // namespace warplens
