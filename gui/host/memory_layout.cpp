#include "gui/host/memory_layout.h"

#include "gui/host/host_words.h"
#include "gui/theme/theme.h"

#include <algorithm>
#include <numeric>
#include <set>

namespace warplens {
namespace {

using theme::px;

constexpr size_t mostBoxes = 12;
constexpr size_t mostVariables = 16;
/// The regions that come before the GPUs'.
constexpr int hostRegion = -2;
constexpr int managedRegion = -1;

int regionOf(const HostBuffer& buffer) {
    if (buffer.kind == BufferKind::Device || buffer.kind == BufferKind::Symbol) {
        return static_cast<int>(buffer.device);
    }
    return buffer.kind == BufferKind::Managed ? managedRegion : hostRegion;
}

bool hasHappened(int32_t moment, size_t event) {
    return moment >= 0 && std::cmp_less_equal(moment, event);
}

const BufferUse* useOf(const HostEvent& event, uint32_t buffer) {
    const BufferUse* found = nullptr;
    for (const BufferUse& use : event.uses) {
        if (use.aim == Aim::Buffer && use.buffer == buffer &&
            (found == nullptr || use.misuse != Misuse::Fine)) {
            found = &use;
        }
    }
    return found;
}

/// For each pointer that ever points at a buffer, the first one.
std::map<uint32_t, uint32_t> firstTargets(const HostStory& story) {
    std::map<uint32_t, uint32_t> targets;
    for (const HostEvent& event : story.events) {
        for (const PointerChange& change : event.changes) {
            if (change.aim == Aim::Buffer) {
                targets.try_emplace(change.pointer, change.buffer);
            }
        }
    }
    return targets;
}

}  // namespace

MemoryLayout::MemoryLayout(const HostStory& story, size_t event, qreal width) {
    findVariables(story, event);
    placeBuffers(story, event, width);
    describeBuffers(story, event);
    placeVariables(story, width);
    placeActors(story, event);
}

void MemoryLayout::findVariables(const HostStory& story, size_t event) {
    std::map<uint32_t, Variable> all;
    for (size_t place = 0; place <= event; ++place) {
        for (const PointerChange& change : story.events[place].changes) {
            Variable& variable = all[change.pointer];
            variable.hasChanged = place == event && change.aim == Aim::Buffer;
            if (place == event && variable.aim.aim == Aim::Buffer) {
                variable.left = variable.aim.buffer;
            }
            variable.aim = change;
        }
    }
    std::set<std::string> usedNames;
    for (const HostEvent& any : story.events) {
        for (const BufferUse& use : any.uses) {
            usedNames.insert(use.name);
        }
    }
    const std::map<uint32_t, uint32_t> targets = firstTargets(story);
    for (auto& [place, variable] : all) {
        const HostPointer& pointer = story.pointers[place];
        const Aim aim = variable.aim.aim;
        if (aim == Aim::Gone || aim == Aim::Elsewhere ||
            !(targets.contains(place) || usedNames.contains(pointer.name))) {
            continue;
        }
        variable.name = QString::fromStdString(pointer.name);
        if (pointer.thread != 0) {
            variable.owner = tr("thread %1").arg(pointer.thread);
        } else if (!pointer.function.empty() && pointer.function != "main") {
            variable.owner = tr("in %1").arg(QString::fromStdString(pointer.function));
        }
        variable.isMisused =
            std::ranges::any_of(story.events[event].uses, [&](const BufferUse& use) {
                return use.misuse != Misuse::Fine && use.aim == aim &&
                       use.buffer == variable.aim.buffer &&
                       (aim == Aim::Buffer || use.name == pointer.name);
            });
        variables.push_back(variable);
    }
}

bool MemoryLayout::isPointedAt(uint32_t buffer) const {
    return std::ranges::any_of(variables, [&](const Variable& variable) {
        return variable.aim.aim == Aim::Buffer && variable.aim.buffer == buffer;
    });
}

std::vector<uint32_t> MemoryLayout::chooseBuffers(const HostStory& story, size_t event) {
    std::vector<uint32_t> chosen(story.buffers.size());
    std::iota(chosen.begin(), chosen.end(), 0);
    // Where all fit, those still to come keep their room, so that nothing moves between events.
    if (chosen.size() <= mostBoxes) {
        return chosen;
    }
    std::erase_if(chosen,
                  [&](uint32_t place) { return !hasHappened(story.buffers[place].madeAt, event); });
    std::ranges::sort(chosen, std::greater(), [&](uint32_t place) {
        return std::tuple(useOf(story.events[event], place) != nullptr, isPointedAt(place),
                          !hasHappened(story.buffers[place].freedAt, event), place);
    });
    buffersLeftOut = chosen.size() - std::min(chosen.size(), mostBoxes);
    chosen.resize(chosen.size() - buffersLeftOut);
    std::ranges::sort(chosen);
    return chosen;
}

void MemoryLayout::placeBuffers(const HostStory& story, size_t event, qreal width) {
    std::map<int, std::vector<uint32_t>> byRegion{{hostRegion, {}}};
    for (const uint32_t place : chooseBuffers(story, event)) {
        byRegion[regionOf(story.buffers[place])].push_back(place);
    }
    for (const HostEvent& any : story.events) {
        if (any.deed == HostDeed::Launch) {
            byRegion.try_emplace(static_cast<int>(any.device));
        }
    }
    const qreal left = width * 0.33;
    const qreal boxWidth = std::min<qreal>(width * 0.32, px(170));
    qreal top = px(4);
    for (const auto& [key, places] : byRegion) {
        Region region{key == hostRegion ? tr("Host") : tr("Managed: host and GPU")};
        if (key >= 0) {
            region = {HostWords::gpu(key), key};
        }
        qreal next = top + px(20);
        for (const uint32_t place : places) {
            boxes[place] = {QRectF(left + px(8), next, boxWidth, px(33)), regions.size()};
            next += px(38);
        }
        region.rect = QRectF(QPointF(left, top),
                             QPointF(width - px(4), std::max(next + px(2), top + px(54))));
        top = region.rect.bottom() + px(6);
        regions.push_back(region);
    }
    height = top + (buffersLeftOut != 0 ? px(16) : 0);
}

void MemoryLayout::describeBuffers(const HostStory& story, size_t event) {
    const HostEvent& own = story.events[event];
    const std::map<uint32_t, uint32_t> targets = firstTargets(story);
    for (auto& [place, box] : boxes) {
        const HostBuffer& buffer = story.buffers[place];
        const BufferUse* use = useOf(own, place);
        if (!hasHappened(buffer.madeAt, event)) {
            continue;
        }
        // Pointers come and go, so only memory that no pointer has had goes by a name.
        const bool isHeld = std::ranges::any_of(targets, [&](const auto& target) {
            return target.second == place || (buffer.kind == BufferKind::Device &&
                                              story.pointers[target.first].name == buffer.name);
        });
        const bool isNamed =
            !buffer.name.empty() && (!isHeld || buffer.kind == BufferKind::Variable);
        const bool isLost = isHeld && buffer.kind == BufferKind::Device && !isPointedAt(place);
        box.title = (isNamed ? QString::fromStdString(buffer.name) + " · " : QString()) +
                    HostWords::bytes(buffer.bytes);
        box.isFreed = hasHappened(buffer.freedAt, event);
        box.isFilled = hasHappened(buffer.filledAt, event);
        box.isUsed = use != nullptr;
        box.isMisused = use != nullptr && use->misuse != Misuse::Fine;
        box.state = box.isMisused ? HostWords::misuse(story, own, *use)
                                  : HostWords::state(buffer, static_cast<int32_t>(event), isLost);
    }
}

void MemoryLayout::placeVariables(const HostStory& story, qreal width) {
    std::erase_if(variables, [this](const Variable& variable) {
        return variable.aim.aim == Aim::Buffer && !boxes.contains(variable.aim.buffer);
    });
    // Each stands beside its first buffer, so arrows cross exactly where pointers have been
    // swapped.
    const std::map<uint32_t, uint32_t> targets = firstTargets(story);
    const auto level = [&](const Variable& variable) {
        const auto first = targets.find(variable.aim.pointer);
        auto box = first == targets.end() ? boxes.end() : boxes.find(first->second);
        box = box == boxes.end() && variable.aim.aim == Aim::Buffer
                  ? boxes.find(variable.aim.buffer)
                  : box;
        return std::pair(box == boxes.end() ? height - px(26) : box->second.rect.center().y(),
                         variable.aim.pointer);
    };
    std::ranges::sort(variables, {}, [](const Variable& variable) {
        return std::pair(!variable.isMisused && !variable.hasChanged, variable.aim.pointer);
    });
    variables.resize(std::min(variables.size(), mostVariables));
    std::ranges::sort(variables, {}, level);
    qreal free = px(4);
    for (Variable& variable : variables) {
        const qreal tall = px(variable.owner.isEmpty() ? 21 : 31);
        variable.rect = QRectF(px(4), std::max(free, level(variable).first - tall / 2),
                               std::min<qreal>(width * 0.21, px(130)), tall);
        free = variable.rect.bottom() + px(4);
    }
    height = std::max(height, free);
}

void MemoryLayout::addActor(const HostStory& story, size_t event, bool isEarlier) {
    const HostEvent& told = story.events[event];
    const bool isOnGpu = isEarlier || told.deed == HostDeed::Launch ||
                         (told.deed == HostDeed::Call && told.stream >= 0);
    const uint32_t device = told.stream >= 0 ? story.streams[told.stream].device : told.device;
    const auto home =
        std::ranges::find(regions, isOnGpu ? std::optional(device) : std::nullopt, &Region::device);
    Actor own{told.name.empty() ? tr("line %1").arg(told.line) : QString::fromStdString(told.name),
              event, isEarlier};
    if (isEarlier && told.deed == HostDeed::Copy) {
        own.name = tr("copy");
    }
    own.region = home == regions.end() ? 0 : home - regions.begin();
    for (const BufferUse& use : told.uses) {
        if (use.aim != Aim::Buffer && use.misuse != Misuse::Fine) {
            own.strays << HostWords::misuse(story, told, use);
        }
    }
    if (told.uses.empty() && !told.error.empty()) {
        own.strays << QString::fromStdString(told.error);
    }
    const QRectF around = regions[own.region].rect;
    const qreal wide = around.width() * 0.35;
    own.rect = QRectF(around.right() - wide - px(6), around.center().y() - px(6), wide, px(26));
    for (Actor& other : actors) {
        if (other.region == own.region) {
            other.rect.translate(0, px(12));
            own.rect.translate(0, -px(20));
        }
    }
    actors.push_back(own);
}

void MemoryLayout::placeActors(const HostStory& story, size_t event) {
    const HostEvent& own = story.events[event];
    const bool isBetweenBuffers =
        own.uses.size() > 1 && own.uses[0].aim == Aim::Buffer && own.uses[1].aim == Aim::Buffer;
    const bool isPassive = own.deed == HostDeed::Point || own.deed == HostDeed::Allocate ||
                           own.deed == HostDeed::End ||
                           (own.deed == HostDeed::Copy && isBetweenBuffers);
    if (own.deed == HostDeed::Launch || (own.uses.empty() ? !own.error.empty() : !isPassive)) {
        addActor(story, event, false);
    }
    const auto contested = std::ranges::find(own.uses, Misuse::InUse, &BufferUse::misuse);
    for (size_t earlier = contested != own.uses.end() ? event : 0; earlier-- > 0;) {
        const HostEvent& work = story.events[earlier];
        const BufferUse* use = useOf(work, contested->buffer);
        if (work.stream >= 0 && work.stream != own.stream &&
            !hasHappened(work.awaitedAt, event - 1) && use != nullptr &&
            (use->writes || contested->writes)) {
            addActor(story, earlier, true);
            return;
        }
    }
}

}  // namespace warplens
