#include "engine/picture/array_reader.h"

#include "engine/model/regions.h"
#include "engine/model/stretches.h"

#include <algorithm>

namespace warplens {
namespace {

using Slot = Shadow::Slot;

constexpr size_t mostOutside = size_t{1} << 20;
/// Looking for the unwritten elements of a longer array would hold the picture up for seconds.
constexpr uint64_t longestSurveyed = uint64_t{1} << 27;

uint8_t bitIf(bool set, Mark mark) {
    return set ? static_cast<uint8_t>(mark) : 0;
}

}  // namespace

void Flags::add(const Array& array, int64_t index, Mark mark) {
    if (index >= 0 && std::cmp_less(index, array.length())) {
        if (!inside) {
            inside = zeroedPages(array.length(), Touching::Sparse);
        }
        inside.get()[index] |= bitIf(mark != Mark::Outside, mark);
        lowest = std::min(lowest, index);
        highest = std::max(highest, index);
    } else if (mark == Mark::Outside && distinctOutside < mostOutside && index != INT64_MAX) {
        outside.push_back(index);
        if (outside.size() > 2 * distinctOutside + coveredElements) {
            dropRepeats();
        }
    }
}

std::unique_ptr<Stretches> Flags::stretchesOf(Mark mark) const {
    StretchBuilder stretches;
    for (int64_t index = lowest; index <= highest; ++index) {
        if (hasMark(inside.get()[index], mark)) {
            stretches.add(index);
        }
    }
    return stretches.take();
}

std::unique_ptr<Stretches> Flags::takeOutside() {
    dropRepeats();
    StretchBuilder stretches;
    for (const int64_t index : std::exchange(outside, {})) {
        stretches.add(index);
    }
    return stretches.take();
}

void Flags::dropRepeats() {
    std::ranges::sort(outside);
    outside.erase(std::ranges::unique(outside).begin(), outside.end());
    distinctOutside = outside.size();
}

Record<int32_t> ArrayReader::writerOf(uint64_t index) const {
    const uint64_t size = array.type.size;
    return std::ranges::max(storage.shadow.latest(Slot::Writer, index * size, size),
                            storage.shadow.latest(Slot::Updater, index * size, size), {},
                            &Record<int32_t>::when);
}

bool ArrayReader::isUnset(uint64_t index, const Field& field) const {
    const uint8_t* states = storage.states();
    return states != nullptr && states[index * array.type.size + field.offset] == 0;
}

bool ArrayReader::isUnset(uint64_t index) const {
    // A struct's padding is never set.
    return std::ranges::any_of(array.type.fields,
                               [&](const Field& field) { return isUnset(index, field); });
}

ArrayReader::Element ArrayReader::at(uint64_t index) const {
    const uint64_t size = array.type.size;
    const Record<int32_t> writer = writerOf(index);
    const bool read = storage.shadow.latest(Slot::Reader, index * size, size).when >= floor ||
                      (array.readMarks != nullptr && array.readMarks->hasAny(index * size, size));
    const bool unset = isUnset(index);
    Element element;
    element.marks = bitIf(read, Mark::Read) | bitIf(writer.when >= floor, Mark::Written) |
                    bitIf(unset, Mark::Unset) | flags.at(index);
    element.writerBlock = writer.when >= floor ? writer.who >> threadBits : 0;
    for (size_t field = 0; unset && field < std::min<size_t>(array.type.fields.size(), 8);
         ++field) {
        element.unsetFields |= isUnset(index, array.type.fields[field]) ? 1U << field : 0;
    }
    return element;
}

void ArrayReader::cover(ArrayPicture& picture) const {
    const uint64_t size = array.type.size;
    const uint64_t count = std::min(picture.length - picture.first, coveredElements);
    picture.values.assign(storage.data() + picture.first * size,
                          storage.data() + (picture.first + count) * size);
    picture.marks.resize(count);
    picture.writerBlocks.resize(count);
    picture.unsetFields.resize(array.type.fields.size() > 1 ? count : 0);
    for (uint64_t place = 0; place < count; ++place) {
        const Element element = at(picture.first + place);
        picture.marks[place] = element.marks;
        picture.writerBlocks[place] = element.writerBlock;
        if (!picture.unsetFields.empty()) {
            picture.unsetFields[place] = element.unsetFields;
        }
        picture.read = picture.read || hasMark(element.marks, Mark::Read);
        picture.written = picture.written || hasMark(element.marks, Mark::Written);
    }
}

void ArrayReader::append(Patch& patch, uint64_t index, bool withWriter) const {
    const uint64_t size = array.type.size;
    Element element{.marks = static_cast<uint8_t>(Mark::Unset)};
    if (index < array.length()) {
        element = at(index);
        const uint8_t* bytes = storage.data() + index * size;
        patch.values.insert(patch.values.end(), bytes, bytes + size);
    } else {
        patch.values.resize(patch.values.size() + size);
    }
    patch.marks.push_back(element.marks);
    if (withWriter) {
        patch.writerBlocks.push_back(element.writerBlock);
    }
}

Patch ArrayReader::patchOf(const ArrayRegion& region) const {
    Patch patch;
    patch.region = std::make_unique<ArrayRegion>(region);
    if (std::max({region.rows, region.columns, uint64_t{region.group}}) > mostPatchElements ||
        region.rows * region.columns > mostPatchElements / std::max(region.group, 1U)) {
        return patch;
    }
    for (uint64_t row = 0; row < region.rows; ++row) {
        const uint64_t start = (region.top + row * region.step) * region.rowLength;
        for (uint64_t column = 0; column < region.columns; ++column) {
            const uint64_t first = start + (region.left + column * region.step) * region.group;
            for (uint64_t index = first; index < first + region.group; ++index) {
                append(patch, index, region.wantsWriters);
            }
        }
    }
    return patch;
}

Patch ArrayReader::patchOf(std::vector<int64_t> indices) const {
    Patch patch;
    for (const int64_t index : indices) {
        append(patch, index, true);
    }
    patch.indices = std::move(indices);
    return patch;
}

void ArrayReader::survey(ArrayPicture& picture) const {
    Overview& overview = *picture.overview;
    overview.races = flags.stretchesOf(Mark::Race);
    overview.readUnset = flags.stretchesOf(Mark::ReadUnset);

    const bool mayBeWritten = storage.shadow.has(Slot::Writer) || storage.shadow.has(Slot::Updater);
    if ((mayBeWritten || storage.states() != nullptr) && picture.length <= longestSurveyed) {
        StretchBuilder unwritten;
        StretchBuilder unset;
        for (uint64_t index = 0; index < picture.length; ++index) {
            if (mayBeWritten && writerOf(index).when >= floor) {
                picture.written = true;
            } else {
                unwritten.add(static_cast<int64_t>(index));
                if (!picture.written && isUnset(index)) {
                    unset.add(static_cast<int64_t>(index));
                }
            }
        }
        overview.neverWritten = picture.written ? unwritten.take() : unset.take();
    }

    ArrayRegion whole;
    whole.array = array.id;
    whole.rowLength = whole.columns =
        picture.rowLength != 0 ? picture.rowLength : squareRowLength(picture.length);
    whole.rows = divideUp(picture.length, whole.rowLength);
    whole.wantsWriters = picture.written;
    overview.sample = std::make_unique<Patch>(patchOf(thinned(whole, coveredElements)));
}

}  // namespace warplens
