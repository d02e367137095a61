#include "gui/arrays/array_shelf.h"

#include "gui/state/workbench.h"
#include "gui/theme/theme.h"

namespace warplens {

ArrayShelf::ArrayShelf(Workbench& bench, QObject* parent) : QObject(parent), workbench(bench) {
    connect(&workbench, &Workbench::changed, this, &ArrayShelf::refresh);
    connect(&workbench, &Workbench::documentSwitched, this, [this] {
        folds.clear();
        colourings.clear();
    });
    theme::onChange(this, [this] {
        images.clear();
        emit changed();
    });
}

Fold ArrayShelf::foldOf(const ArrayPicture& array) const {
    const auto chosen = folds.find(array.name);
    const Fold fold =
        chosen != folds.end() ? chosen->second : Fold{array.rowLength, array.sliceRows};
    return fold.rowLength != 0 && fold.rowLength < array.length ? fold : Fold();
}

Colouring ArrayShelf::colouringOf(const ArrayPicture& array) const {
    const auto chosen = colourings.find(array.name);
    const bool applies = chosen != colourings.end() &&
                         (chosen->second.by != Colouring::By::Image || array.imageChannels != 0) &&
                         chosen->second.field < array.type->fields.size();
    return applies ? chosen->second : Colouring::usual(array);
}

void ArrayShelf::setFold(const ArrayPicture& array, Fold fold) {
    if (fold == Fold{array.rowLength, array.sliceRows}) {
        folds.erase(array.name);
    } else {
        folds[array.name] = fold;
    }
    images.clear();
    emit refolded();
    emit changed();
}

void ArrayShelf::setColouring(const ArrayPicture& array, Colouring colouring) {
    colourings[array.name] = colouring;
    images.clear();
    emit changed();
}

std::shared_ptr<const ArrayImage> ArrayShelf::image(uint32_t place) {
    if (whole != workbench.result().scene) {
        whole = workbench.result().scene;
        images.clear();
        isRefused = false;
    }
    if (!whole || place >= whole->picture().arrays.size()) {
        return nullptr;
    }
    const auto isCovered = [this](uint32_t at) {
        return whole->array(at).marks.size() == whole->array(at).length;
    };
    if (atStep != workbench.scene()) {
        atStep = workbench.scene();
        std::erase_if(images, [&](const auto& image) { return isCovered(image.first); });
    }
    std::shared_ptr<ArrayImage>& made = images[place];
    if (!made) {
        const ArrayPicture& array = whole->array(place);
        const bool follows = isCovered(place) && atStep && atStep->isSameLaunch(*whole);
        made = std::make_shared<ArrayImage>(follows ? atStep : whole, place, foldOf(array),
                                            colouringOf(array));
    }
    return made;
}

void ArrayShelf::sharpen(uint32_t place, const Camera& camera) {
    const std::shared_ptr<const ArrayImage> shown = image(place);
    // A patch would give away the marks that a class is to guess.
    if (!shown || awaited || isRefused || workbench.result().stale || !workbench.canReplay() ||
        workbench.hidden() != Hidden::Nothing) {
        return;
    }
    if (const std::optional<ArrayRegion> region = shown->missing(camera)) {
        fetch(*region, [this, place, shown](const auto& patch) {
            if (image(place) == shown) {
                isRefused = !patch || !images[place]->addPatch(patch);
            }
        });
    }
}

void ArrayShelf::fetch(const ArrayRegion& region,
                       std::function<void(std::shared_ptr<const Patch>)> take) {
    awaited = std::move(take);
    workbench.replay(
        Purpose::Patch,
        [&](Request& request) { request.region = std::make_unique<ArrayRegion>(region); },
        [this](wire::BodyUnion& body) {
            finish(body.AsPatch() != nullptr ? share(*body.AsPatch()) : nullptr);
        });
}

void ArrayShelf::open(uint32_t place) {
    emit opened(place);
    workbench.showView("arrays");
}

void ArrayShelf::refresh() {
    // A new run drops what was asked of the one before.
    if (awaited && workbench.isSettled()) {
        QTimer::singleShot(0, this, [this] {
            if (workbench.isSettled()) {
                finish(nullptr);
            }
        });
    }
}

void ArrayShelf::finish(std::shared_ptr<const Patch> patch) {
    if (const auto take = std::exchange(awaited, {})) {
        take(std::move(patch));
        emit changed();
    }
}

}  // namespace warplens
