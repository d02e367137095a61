#include "engine/picture/picture_recorder.h"

#include "engine/picture/row_length.h"

#include <algorithm>

namespace warplens {
namespace {

constexpr uint64_t mostThreads = 4096;
constexpr uint64_t mostExtraBlocks = 8;
constexpr uint64_t mostElements = 65'536;
constexpr uint64_t accessesPerSite = 65'536;

bool isDrawn(const Array& array) {
    return !array.hidden && array.space != Space::Local;
}

uint8_t bit(Mark mark) {
    return static_cast<uint8_t>(mark);
}

}  // namespace

void PictureRecorder::began(const LaunchContext& context) {
    launch = &context;
    const uint64_t count = context.shape.grid.count();
    const uint64_t fitting = std::max<uint64_t>(mostThreads / context.shape.block.count(), 1);
    const uint64_t first = std::min(request.firstBlock, count - 1);
    std::vector<uint64_t>& blocks = picture.blocks;
    for (uint64_t block = first; block < std::min(count, first + fitting); ++block) {
        blocks.push_back(block);
    }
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
    const auto thread =
        static_cast<uint32_t>(placeOfBlock(touch.thread.block) * blockSize + touch.thread.thread);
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
    if (value != nullptr) {
        draft.lowestDrawn = std::min(draft.lowestDrawn, array.indexAt(touch.offset));
    }
}

void PictureRecorder::flagged(const Touch& touch, Mark mark) {
    if (isDrawn(*touch.array) &&
        (touch.array->space != Space::Shared || watches(touch.thread.block))) {
        draftOf(*touch.array, touch.thread.block).flags[touch.element().index] |= bit(mark);
    }
}

void PictureRecorder::capture(const Array& array, uint64_t block, int32_t floor) {
    using Slot = Shadow::Slot;
    Draft& draft = draftOf(array, block);
    ArrayPicture& drawn = draft.picture.emplace();
    drawn.id = array.id;
    drawn.name = array.name;
    drawn.space = array.space;
    drawn.block = block;
    drawn.type = std::make_unique<ElementType>(array.type);
    drawn.length = array.length();
    drawn.rowLength = array.extents.size() > 1 ? array.extents.back() : 0;
    const uint64_t size = array.type.size;
    const uint64_t count = std::min(drawn.length, mostElements);
    if (std::cmp_greater_equal(draft.lowestDrawn, mostElements / 2) &&
        draft.lowestDrawn != INT64_MAX) {
        drawn.first = std::min<uint64_t>(draft.lowestDrawn, drawn.length - count);
    }
    const Storage& storage = *array.storage;
    drawn.values.assign(storage.data() + drawn.first * size,
                        storage.data() + (drawn.first + count) * size);
    drawn.marks.resize(count);
    drawn.writerBlocks.resize(count);
    uint8_t anyMarks = 0;
    for (uint64_t place = 0; place < count; ++place) {
        const uint64_t offset = (drawn.first + place) * size;
        const auto latest = [&](Slot slot) { return storage.shadow.latest(slot, offset, size); };
        const auto writer = std::ranges::max(latest(Slot::Writer), latest(Slot::Updater), {},
                                             &Record<int32_t>::when);
        // A struct's padding is never set.
        const bool unset = std::ranges::any_of(array.type.fields, [&](const Field& field) {
            return !storage.allSet(offset + field.offset, 1);
        });
        drawn.marks[place] = (latest(Slot::Reader).when >= floor ? bit(Mark::Read) : 0) |
                             (writer.when >= floor ? bit(Mark::Written) : 0) |
                             (unset ? bit(Mark::Unset) : 0);
        drawn.writerBlocks[place] = writer.when >= floor ? writer.who >> threadBits : 0;
        anyMarks |= drawn.marks[place];
    }
    for (const auto& [index, flags] : draft.flags) {
        if (const uint64_t place = index - drawn.first; place < count) {
            drawn.marks[place] |= flags;
        }
    }
    drawn.read = draft.read || hasMark(anyMarks, Mark::Read);
    drawn.written = draft.written || hasMark(anyMarks, Mark::Written);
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
}

Picture PictureRecorder::take(uint32_t number, const Launch& summary) {
    picture.launchNumber = number;
    picture.launch = std::make_unique<Launch>(summary);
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
    inferRowLengths(picture);
    return std::move(picture);
}

}  // namespace warplens
