#include "engine/steps/lineage.h"

#include "engine/checks/naming.h"
#include "engine/model/values.h"

#include <algorithm>

namespace warplens {
namespace {

constexpr size_t mostValues = size_t{1} << 20;
constexpr size_t mostNodes = size_t{1} << 23;

/// Calls `visit` with the offset and the type of each scalar of the array that the touch meets.
template <typename Visit> void eachScalar(const Touch& touch, Visit visit) {
    const Array& array = *touch.array;
    const int64_t end = touch.offset + touch.bytes;
    for (int64_t index = array.indexAt(touch.offset); index <= array.indexAt(end - 1); ++index) {
        for (const Field& field : array.type.fields) {
            const int64_t start = index * array.type.size + field.offset;
            const int64_t after = start + static_cast<int64_t>(scalarSize(field.scalar));
            if (start < end && after > touch.offset && std::cmp_less_equal(after, array.bytes)) {
                visit(start, field.scalar);
            }
        }
    }
}

/// The latest store or update of this byte in the launch that `floor` opens.
std::optional<Record<int32_t>> lastChange(const Array& array, int64_t offset, int32_t floor) {
    const Shadow& shadow = array.storage->shadow;
    const auto latest = std::ranges::max(shadow.latest(Shadow::Slot::Writer, offset, 1),
                                         shadow.latest(Shadow::Slot::Updater, offset, 1), {},
                                         &Record<int32_t>::when);
    return latest.when >= floor ? std::optional(latest) : std::nullopt;
}

}  // namespace

Lineage::Lineage(const Request& asked, StepClock& steps) : Inquiry(asked, steps) {
    block = request.viewedThread.block;
}

uint32_t Lineage::join(uint32_t one, uint32_t other) {
    if (one == 0 || other == 0 || one == other) {
        return std::max(one, other);
    }
    isCut = isCut || nodes.size() >= mostNodes;
    if (isCut) {
        return one;
    }
    nodes.push_back({one, other});
    return nodes.size() - 1;
}

uint32_t Lineage::add(Value value) {
    nodes.push_back({static_cast<uint32_t>(values.size())});
    values.push_back(std::move(value));
    return nodes.size() - 1;
}

uint32_t Lineage::found(const Touch& touch, int64_t offset, std::string text) {
    const Array& array = *touch.array;
    Value value{OriginKind::Input, array.id, offset, std::move(text)};
    if (!array.storage->allSet(offset, 1)) {
        value.kind = OriginKind::Unset;
        value.text.clear();
    } else if (const auto change = lastChange(array, offset, clock.floorOf(array.space, block))) {
        value.kind = OriginKind::OtherBlock;
        value.thread = threadOfRecord(change->who, block);
        value.site = change->site;
    }
    return add(std::move(value));
}

void Lineage::passThrough(const Touch& touch, AccessKind kind) {
    constexpr int64_t word = 4;
    uint32_t& own = carried[touch.thread.thread % lanesPerWarp];
    const uint32_t thread = touch.array->space == Space::Local ? touch.thread.thread : 0;
    for (int64_t at = touch.offset / word; at <= (touch.offset + touch.bytes - 1) / word; ++at) {
        uint32_t& held = passing[{touch.array, thread, at}];
        if (kind != AccessKind::Write) {
            own = join(own, held);
        }
        if (kind != AccessKind::Read) {
            held = own;
        }
    }
}

void Lineage::readOutside(const Touch& touch) {
    const Array& array = *touch.array;
    if (!isNamed(array) || launch->siteOf(touch).kind != AccessKind::Read) {
        return;
    }
    arrays.try_emplace(array.id, array);
    // A wide access may begin inside.
    const int64_t offset = touch.offset < 0 ? touch.offset : touch.offset + touch.bytes - 1;
    uint32_t& label = present[{array.id, offset}];
    label = label != 0 ? label : add({OriginKind::Unset, array.id, offset});
    uint32_t& own = carried[touch.thread.thread % lanesPerWarp];
    own = join(own, label);
}

void Lineage::flagged(const Touch& touch, Mark mark) {
    // By the time of `touched`, an update has set the element.
    if (mark == Mark::ReadUnset && watches(touch.thread.block) && isNamed(*touch.array) &&
        launch->siteOf(touch).kind == AccessKind::Atomic) {
        arrays.try_emplace(touch.array->id, *touch.array);
        uint32_t& label = present[{touch.array->id, touch.offset}];
        label = label != 0 ? label : add({OriginKind::Unset, touch.array->id, touch.offset});
    }
}

void Lineage::touched(const Touch& touch, const uint8_t* bytes) {
    isCut = isCut || values.size() + passing.size() >= mostValues;
    if (isCut) {
        clock.stopAfter(clock.now());
        return;
    }
    if (bytes == nullptr) {
        readOutside(touch);
        return;
    }
    const Array& array = *touch.array;
    const Site& site = launch->siteOf(touch);
    const AccessKind kind = site.onlyLoads ? AccessKind::Read : site.kind;
    if (!isNamed(array)) {
        passThrough(touch, kind);
        return;
    }
    arrays.try_emplace(array.id, array);
    uint32_t& own = carried[touch.thread.thread % lanesPerWarp];
    const uint32_t stored = own;
    bool isFirst = true;
    eachScalar(touch, [&](int64_t offset, Scalar scalar) {
        std::string text = scalarText(scalar, array.storage->data() + offset);
        uint32_t& label = present[{array.id, offset}];
        if (kind == AccessKind::Read) {
            // Another block may have changed it meanwhile.
            const Value* known = label != 0 ? &values[nodes[label].first] : nullptr;
            if (known == nullptr || (known->text != text && known->kind != OriginKind::Unset)) {
                label = found(touch, offset, std::move(text));
            }
            own = join(own, label);
            return;
        }
        const bool updates = kind == AccessKind::Atomic;
        own = updates ? label : own;
        label = add({OriginKind::Written, array.id, offset, std::move(text), touch.thread,
                     touch.site, clock.now(), updates ? join(label, stored) : stored});
        wrote(nodes[label].first, std::exchange(isFirst, false));
    });
}

void Lineage::blockEnded(uint64_t /*which*/, std::span<const Array* const> /*sharedArrays*/,
                         int32_t /*floor*/) {
    clock.stopAfter(clock.now());
}

std::vector<uint32_t> Lineage::sourcesOf(const Value& value, size_t most) {
    ++visits;
    std::vector<uint32_t> sources;
    for (std::vector<uint32_t> open{value.label}; !open.empty() && sources.size() < most;) {
        const uint32_t label = open.back();
        open.pop_back();
        Node& node = nodes[label];
        if (label == 0 || std::exchange(node.visit, visits) == visits) {
            continue;
        }
        if (node.second == 0) {
            sources.push_back(node.first);
        } else {
            open.insert(open.end(), {node.second, node.first});
        }
    }
    return sources;
}

ElementRef Lineage::elementOf(const Value& value) const {
    return Touch{request.viewedThread, 0, &arrays.at(value.array), value.offset}.element();
}

std::string Lineage::nameOf(const Value& value) const {
    return touchedName({{}, 0, &arrays.at(value.array), value.offset, 1});
}

}  // namespace warplens
