#include "engine/picture/picture_recorder.h"

#include "engine/model/block_pages.h"
#include "engine/model/regions.h"
#include "engine/model/values.h"
#include "engine/picture/row_length.h"

#include <algorithm>

namespace warplens {
namespace {

constexpr uint64_t mostExtraBlocks = 8;
constexpr uint64_t accessesPerSite = 65'536;

bool isDrawn(const Array& array) {
    return !array.hidden && array.space != Space::Local;
}

/// As ArrayPicture::touchedFields.
uint8_t fieldsOf(const Touch& touch) {
    const ElementType& type = touch.array->type;
    const uint64_t start = static_cast<uint64_t>(touch.offset) % type.size;
    uint8_t fields = 0;
    for (size_t at = 0; at < std::min<size_t>(type.fields.size(), 8); ++at) {
        const Field& field = type.fields[at];
        const uint64_t end = field.offset + scalarSize(field.scalar);
        // An access can reach into the next element.
        const uint64_t from = field.offset + (end <= start ? type.size : 0);
        fields |= from < start + touch.bytes ? 1U << at : 0;
    }
    return fields;
}

}  // namespace

void PictureRecorder::began(const LaunchContext& context) {
    launch = &context;
    const uint64_t count = context.shape.grid.count();
    std::vector<uint64_t>& blocks = picture.blocks;
    blocks = BlockPages(context.shape).blocksFrom(request.firstBlock);
    const size_t fitting = blocks.size();
    for (const uint64_t block : request.extraBlocks) {
        if (block < count && !watches(block) && blocks.size() < fitting + mostExtraBlocks) {
            blocks.insert(std::ranges::upper_bound(blocks, block), block);
        }
    }
    mostPerSite = std::clamp<uint64_t>(
        accessesPerSite / (blocks.size() * context.shape.block.count()), 16, 1024);
}

int PictureRecorder::placeOfBlock(uint64_t block) const {
    const auto found = std::ranges::lower_bound(picture.blocks, block);
    return found != picture.blocks.end() && *found == block
               ? static_cast<int>(found - picture.blocks.begin())
               : -1;
}

uint32_t PictureRecorder::numberOf(ThreadRef thread) const {
    return placeOfBlock(thread.block) * launch->shape.block.count() + thread.thread;
}

PictureRecorder::Draft& PictureRecorder::draftOf(const Array& array, uint64_t block) {
    const auto number = static_cast<uint32_t>(drafts.size());
    const auto [draft, isNew] =
        drafts.try_emplace({array.id, array.space == Space::Shared ? block : 0});
    if (isNew) {
        draft->second.number = number;
    }
    return draft->second;
}

void PictureRecorder::touched(const Touch& touch, const uint8_t* value) {
    const Array& array = *touch.array;
    if (!isDrawn(array)) {
        return;
    }
    const uint64_t blockSize = launch->shape.block.count();
    const uint32_t thread = numberOf(touch.thread);
    if (value != nullptr && hasTiles) {
        origins.follow(*launch, thread, touch, value);
    }
    kept.resize(std::max<size_t>(kept.size(), touch.site + 1));
    kept[touch.site].resize(2 * picture.blocks.size() * blockSize);
    uint16_t& count = kept[touch.site][2 * thread + (value == nullptr ? 1 : 0)];
    if (count == mostPerSite) {
        picture.accessesCut = true;
        return;
    }
    ++count;
    const Site& site = launch->siteOf(touch);
    Draft& draft = draftOf(array, touch.thread.block);
    (site.kind == AccessKind::Read ? draft.read : draft.written) = true;
    for (int64_t index = array.indexAt(touch.offset);
         index <= array.indexAt(touch.offset + touch.bytes - 1); ++index) {
        picture.accesses.emplace_back(index, thread, site.place.line, draft.number, site.kind);
    }
    if (count == 1) {
        draft.sites.insert(touch.site);
    }
    if (value != nullptr) {
        draft.touchedFields |= fieldsOf(touch);
        draft.lowestDrawn = std::min(draft.lowestDrawn, array.indexAt(touch.offset));
    }
}

bool PictureRecorder::passesOver(const Array& array, uint32_t site, ThreadRef first,
                                 uint32_t lanes) {
    if (!picture.accessesCut || site >= kept.size() || kept[site].empty()) {
        return false;
    }
    const size_t start = numberOf(first);
    for (uint32_t left = lanes; left != 0; left &= left - 1) {
        if (kept[site][2 * (start + std::countr_zero(left))] != mostPerSite) {
            return false;
        }
    }
    return !hasTiles || origins.passesOver(array, start, lanes);
}

void PictureRecorder::flagged(const Touch& touch, Mark mark) {
    if (isDrawn(*touch.array) &&
        (touch.array->space != Space::Shared || watches(touch.thread.block))) {
        draftOf(*touch.array, touch.thread.block)
            .flags.add(*touch.array, touch.element().index, mark);
    }
}

void PictureRecorder::capture(const Array& array, uint64_t block, int32_t floor) {
    Draft& draft = draftOf(array, block);
    ArrayPicture& drawn = draft.picture.emplace();
    drawn.id = array.id;
    drawn.name = array.name;
    drawn.space = array.space;
    drawn.block = block;
    drawn.type = std::make_unique<ElementType>(array.type);
    drawn.length = array.length();
    const std::vector<uint64_t>& extents = array.extents;
    drawn.rowLength = extents.size() > 1 ? extents.back() : 0;
    drawn.sliceRows = extents.size() > 2 ? extents[extents.size() - 2] : 0;
    drawn.read = draft.read;
    drawn.written = draft.written;
    drawn.touchedFields = draft.touchedFields;
    if (std::cmp_greater_equal(draft.lowestDrawn, coveredElements / 2) &&
        draft.lowestDrawn != INT64_MAX && drawn.length > coveredElements) {
        drawn.first = std::min<uint64_t>(draft.lowestDrawn, drawn.length - coveredElements);
    }
    ArrayReader(array, draft.flags, floor).cover(drawn);
    drawn.overview = std::make_unique<Overview>();
    drawn.overview->outside = draft.flags.takeOutside();
    if (array.space == Space::Shared) {
        drawn.origins = origins.take(array, block);
    }
}

void PictureRecorder::blockEnded(uint64_t block, std::span<const Array* const> sharedArrays,
                                 int32_t floor) {
    for (const Array* array : sharedArrays) {
        if (drafts.contains({array->id, block})) {
            capture(*array, block, floor);
        }
    }
}

void PictureRecorder::ended(std::span<const Array* const> arrays, int32_t floor) {
    for (const Array* array : arrays) {
        if (isDrawn(*array)) {
            capture(*array, 0, floor);
        }
    }
    gatherArrays();
    inferRowLengths(picture, launch->shape);
    for (uint32_t place = 0; place < picture.arrays.size(); ++place) {
        ArrayPicture& drawn = picture.arrays[place];
        const Draft& draft = drafts.at({drawn.id, drawn.block});
        std::vector<IndexForm> indices;
        indices.reserve(draft.sites.size());
        for (const uint32_t site : draft.sites) {
            indices.push_back(launch->facts->indexAt(site));
        }
        inferFromIndices(drawn, launch->shape, indices);
        const auto array = std::ranges::find(arrays, drawn.id, &Array::id);
        if (array != arrays.end() && drawn.marks.size() < drawn.length) {
            const ArrayReader reader(**array, draft.flags, floor);
            reader.survey(drawn);
            drawn.uncovered = std::make_unique<Patch>(reader.patchOf(uncoveredIndices(place)));
        }
    }
}

std::vector<int64_t> PictureRecorder::uncoveredIndices(uint32_t place) const {
    const ArrayPicture& array = picture.arrays[place];
    std::vector<int64_t> indices;
    for (const Access& access : picture.accesses) {
        const auto index = static_cast<uint64_t>(access.index());
        if (access.array() == place && index < array.length &&
            index - array.first >= array.marks.size()) {
            indices.push_back(access.index());
        }
    }
    std::ranges::sort(indices);
    indices.erase(std::ranges::unique(indices).begin(), indices.end());
    return indices;
}

void PictureRecorder::gatherArrays() {
    // Memory that the kernel itself freed has no picture.
    std::vector<int64_t> places(drafts.size(), -1);
    for (auto& [key, draft] : drafts) {
        if (draft.picture) {
            places[draft.number] = std::ssize(picture.arrays);
            picture.arrays.push_back(std::move(*draft.picture));
        }
    }
    std::erase_if(picture.accesses,
                  [&](const Access& access) { return places[access.array()] < 0; });
    for (Access& access : picture.accesses) {
        access = {access.index(), access.thread(), access.line(),
                  static_cast<uint32_t>(places[access.array()]), access.kind()};
    }
}

Picture PictureRecorder::take(uint32_t number, const Launch& summary) {
    picture.launchNumber = number;
    picture.launch = std::make_unique<Launch>(summary);
    if (picture.arrays.empty()) {
        picture.accesses.clear();
    }
    return std::move(picture);
}

}  // namespace warplens
