#include "gui/map/highlight.h"

namespace warplens {

Highlight::Highlight(const Scene& scene, const Focus& focus) {
    for (const ThreadRef& thread : focus.threads) {
        if (const auto drawn = scene.drawnThread(thread)) {
            cells.insert({CellId::threads, *drawn});
        }
    }
    for (const ElementRef& element : focus.elements) {
        if (const auto place = scene.placeOf(element)) {
            cells.insert({*place, element.index});
            subject = subject.value_or(CellId{*place, element.index});
        }
        // A finding's further elements are lit below, where its own threads touch them.
        if (!focus.threads.empty()) {
            break;
        }
    }
    if (cells.empty()) {
        return;
    }
    for (const Access& access : scene.picture().accesses) {
        if (focus.lights(scene.threadRef(access.thread()),
                         scene.elementRef(access.array(), access.index()))) {
            links.insert({access.thread(), {access.array(), access.index()}});
        }
    }
    if (focus.finding && subject && !focus.threads.empty()) {
        const CellId named = *subject;
        // The element that the finding names is not to drown among the others.
        constexpr size_t fewLinks = 4;
        if (links.size() > fewLinks) {
            std::erase_if(links, [&](const Link& link) { return link.element != named; });
        }
        // An access that faults, or comes late in a long loop, is not among the picture's.
        for (const ThreadRef& thread : focus.threads) {
            if (const auto drawn = scene.drawnThread(thread)) {
                links.insert({*drawn, named});
            }
        }
    }
    for (const Link& link : links) {
        cells.insert({CellId::threads, link.thread});
        cells.insert(link.element);
    }
    // An element of a tile, chosen alone, also lights the one that it was loaded from.
    if (focus.threads.empty() && scene.step() == nullptr) {
        for (const ElementRef& element : focus.elements) {
            const auto place = scene.placeOf(element);
            if (const auto origin =
                    place ? originOf(scene, {*place, element.index}) : std::nullopt) {
                cells.insert(*origin);
            }
        }
    }
}

Highlight Highlight::ofStep(const Scene& scene) {
    Highlight touched;
    if (const StepState* step = scene.step()) {
        for (const Access& access : step->accesses) {
            const CellId element{access.array(), access.index()};
            touched.links.insert({access.thread(), element});
            touched.cells.insert(element);
        }
    }
    return touched;
}

Focus focusOn(const Scene& scene, CellId cell) {
    Focus focus;
    if (cell.isThread()) {
        focus.threads = {scene.threadRef(cell.index)};
    } else {
        focus.elements = {scene.elementRef(cell.place, cell.index)};
    }
    return focus;
}

}  // namespace warplens
