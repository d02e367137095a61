#include "engine/emulator/launch_memory.h"

#include "engine/checks/index_causes.h"
#include "engine/checks/naming.h"
#include "engine/emulator/machine.h"

namespace warplens {
namespace {

/// Offsets from a null pointer stay below this.
constexpr uint64_t nullRange = uint64_t{1} << 22;

/// How the host address that the kernel knows by `name` came to it.
Stray wayFromHost(const Kernel& kernel, const std::string& name) {
    if (name.ends_with(".this")) {
        return Stray::CapturedThis;
    }
    const auto input = std::ranges::find(kernel.inputs, name, &Input::name);
    if (input != kernel.inputs.end() && input->isReference) {
        return Stray::Reference;
    }
    return name.find_first_of(".[") != std::string::npos ? Stray::InsideCopy : Stray::Host;
}

}  // namespace

LaunchMemory::LaunchMemory(Machine& owner)
    : machine(owner), argumentStorage(owner.arguments.data(), owner.arguments.size()) {
    arguments.name = "the kernel's arguments";
    arguments.hidden = true;
    arguments.space = Space::Constant;
    arguments.bytes = argumentStorage.size();
    arguments.address = windows::address(windows::Kind::Parameter, 0);
    arguments.storage = &argumentStorage;
    arguments.checksRaces = false;
    if (machine.origin != nullptr) {
        // The arrays are the origin's, and from here on nothing may move their bytes.
        for (const Array& array : machine.origin->memory.arrays) {
            std::ignore = array.storage->data();
        }
        return;
    }
    for (const Input& input : machine.kernel.inputs) {
        Allocation* allocation =
            input.isPointer ? machine.allocations.find(pointerIn(input)) : nullptr;
        if (allocation != nullptr && !allocation->freed) {
            if (Array& array = bind(*allocation, &input); input.mayBeWritten) {
                array.checksRaces = true;
                array.readMarks.reset();
            }
        }
    }
}

uint64_t LaunchMemory::pointerIn(const Input& input) const {
    uint64_t pointer = 0;
    std::memcpy(&pointer, argumentStorage.data() + input.offset, sizeof pointer);
    return pointer;
}

Array& LaunchMemory::bind(Allocation& allocation, const Input* input) {
    if (machine.origin != nullptr) {
        const auto& bound = machine.origin->memory.byAllocation;
        const auto found = bound.find(&allocation);
        if (found == bound.end() || found->second->type.name.empty()) {
            throw NeedsItsTurn();
        }
        return *found->second;
    }
    Array*& known = byAllocation[&allocation];
    if (known != nullptr && known->address == allocation.address) {
        return *known;
    }
    Array& array = arrays.emplace_back();
    known = &array;
    const bool isConstant = allocation.kind == Allocation::Kind::Constant;
    // Indices count from the allocation's start, which a parameter's name would belie.
    const bool namesIt =
        input != nullptr && (pointerIn(*input) == allocation.address || allocation.name.empty());
    array.name = namesIt ? input->name : allocation.name;
    array.hidden = array.name.empty() && allocation.type.has_value();
    if (array.name.empty()) {
        array.name = "memory";
    }
    if (allocation.type) {
        array.type = *allocation.type;
        array.extents = allocation.extents;
        array.isSingle = array.extents.empty();
    } else if (input != nullptr) {
        array.type = input->type;
        if (!input->innerExtents.empty()) {
            uint64_t rows = allocation.size / array.type.size;
            for (const uint64_t extent : input->innerExtents) {
                rows /= std::max<uint64_t>(extent, 1);
            }
            array.extents = input->innerExtents;
            array.extents.insert(array.extents.begin(), rows);
        }
    }
    array.bytes = allocation.size;
    array.place = allocation.made;
    array.id = nextId++;
    array.space = isConstant ? Space::Constant : Space::Global;
    array.address = allocation.address;
    array.storage = &allocation.storage;
    array.allocation = &allocation;
    array.checksRaces = !isConstant && (machine.kernel.writesAnywhere || allocation.type);
    if (machine.observer != nullptr && !array.checksRaces) {
        array.readMarks = std::make_shared<ReadMarks>();
    }
    allocation.storage.settle();
    if (machine.observer != nullptr) {
        machine.observer->bound(array);
    }
    return array;
}

Array* LaunchMemory::global(uint64_t root) {
    auto& [lastRoot, lastArray] = recent[root * 0x9e3779b97f4a7c15 >> 58];
    if (lastRoot == root) {
        return lastArray;
    }
    Allocation* allocation = machine.allocations.find(root);
    if (allocation == nullptr || allocation->freed ||
        !(allocation->hostCanTouch() ||
          machine.surroundings.canReach(machine.device, allocation->device))) {
        return nullptr;
    }
    lastRoot = root;
    return lastArray = &bind(*allocation, nullptr);
}

SharedArray& LaunchMemory::shared(Block& block, uint32_t index) {
    if (index >= block.shared.size()) {
        block.shared.resize(index + 1);
    }
    std::unique_ptr<SharedArray>& array = block.shared[index];
    if (array == nullptr) {
        // Arrays are numbered as they are first touched.
        if (machine.origin != nullptr && !machine.origin->memory.sharedIds.contains(index)) {
            throw NeedsItsTurn();
        }
        array = std::make_unique<SharedArray>();
        Declaration& declaration = *array;
        declaration = machine.program.sharedArrays[index];
        if (index == windows::dynamicSharedIndex) {
            declaration = machine.kernel.dynamicShared.value_or(Declaration{"shared"});
            array->bytes = machine.launch.shape.sharedBytes;
            array->isDynamicShared = true;
        }
        array->isSingle = !array->isDynamicShared && array->extents.empty();
        const auto [id, isNew] = sharedIds.try_emplace(index, nextId);
        nextId += static_cast<uint32_t>(isNew);
        array->id = id->second;
        array->space = Space::Shared;
        array->address = windows::address(windows::Kind::Shared, index);
        array->own = Storage(array->bytes, Storage::Start::Unset);
        array->storage = &array->own;
    }
    return *array;
}

Reach LaunchMemory::reach(Warp& warp, uint64_t root) {
    const uint32_t index = windows::indexOf(root);
    Array* array = nullptr;
    int32_t floor = machine.floor;
    switch (windows::kindOf(root)) {
    case windows::Kind::Global:
        array = global(root);
        break;
    case windows::Kind::Shared:
        floor = warp.block.start;
        if (index < warp.block.shared.size() && warp.block.shared[index] != nullptr) {
            array = warp.block.shared[index].get();
        } else if (index < machine.program.sharedArrays.size()) {
            array = &shared(warp.block, index);
        }
        break;
    case windows::Kind::Parameter:
        array = &arguments;
        break;
    case windows::Kind::Local:
        if (index < machine.program.localArrays.size()) {
            LocalArray& local = machine.program.localArrays[index];
            const uint32_t base = windows::stackBaseOf(root);
            const uint32_t start = base + local.frameOffset;
            if (start + local.bytes <= machine.stackBytes) {
                return {&local,
                        windows::address(windows::Kind::Local, index, base),
                        warp.stack.data() + start,
                        warp.stack.states() + start,
                        nullptr,
                        machine.stackBytes};
            }
        }
        break;
    default:
        break;
    }
    if (array == nullptr) {
        return {};
    }
    if (machine.draft != nullptr && array->checksRaces && array->space == Space::Global) {
        return {.array = array, .address = array->address, .draft = machine.draft};
    }
    Storage& storage = *array->storage;
    return {array,
            array->address,
            storage.data(),
            storage.states(),
            array->checksRaces ? &storage.shadow : nullptr,
            0,
            floor,
            machine.keepsFootprints ? array->allocation : nullptr};
}

std::string LaunchMemory::holderOf(uint64_t pointer) const {
    for (const Array& array : arrays) {
        for (const Field& field : array.type.fields) {
            const bool mayHold = field.scalar == Scalar::Pointer && !array.allocation->freed;
            for (uint64_t index = 0; mayHold && index < array.length(); ++index) {
                const uint64_t offset = index * array.type.size;
                if (std::memcmp(array.storage->data() + offset + field.offset, &pointer,
                                sizeof pointer) == 0) {
                    return elementName(array, static_cast<int64_t>(offset)) +
                           (field.name.empty() ? "" : "." + field.name);
                }
            }
        }
    }
    return {};
}

void LaunchMemory::fault(const Touch& touch, uint64_t root) {
    machine.checks.expectTurn();
    const Allocation* allocation = machine.allocations.find(root);
    Stray why = root < nullRange ? Stray::Null : Stray::Host;
    std::string name;
    if (allocation != nullptr) {
        why = allocation->freed ? Stray::Freed : Stray::OtherDevice;
        name = allocation->name;
    }
    if (const auto names = machine.launch.facts->namesOf(root); !names.empty()) {
        name = names.front();
    } else if (why == Stray::Host) {
        name = holderOf(root);
    }
    if (root == windows::unsetPointer) {
        why = Stray::Unset;
    } else if (why == Stray::Host) {
        why = machine.program.isPlaceholder(root) ? Stray::Placeholder
                                                  : wayFromHost(machine.kernel, name);
    }
    machine.checks.strayPointer(touch, why, name, allocation);
    throw Fault{Fault::Kind::IllegalAddress};
}

void LaunchMemory::finish() {
    std::vector<const Array*> present;
    for (const Array& array : arrays) {
        if (array.allocation->freed) {
            continue;
        }
        present.push_back(&array);
        for (Footprint* footprint :
             {&array.allocation->writes, &array.allocation->updates, &array.allocation->reads}) {
            if (ByteRanges ranges = footprint->take(); !ranges.empty()) {
                machine.surroundings.used(array, machine.program.sites[footprint->site],
                                          std::move(ranges));
            }
        }
        if (array.storeSite >= 0) {
            const Site& store = machine.program.sites[array.storeSite];
            if (!store.inLibrary) {
                machine.checks.stored(array);
                array.allocation->lastWriter = {machine.launch.number,
                                                array.id,
                                                array.name,
                                                array.type.size,
                                                store.place,
                                                machine.launch.kernel,
                                                machine.launch.place,
                                                [launch = machine.launch, array](uint64_t offset) {
                                                    return causes::ofGap(launch, array.storeSite,
                                                                         array,
                                                                         offset / array.type.size);
                                                }};
            }
        }
    }
    if (machine.observer != nullptr) {
        machine.observer->ended(present, machine.floor);
    }
}

}  // namespace warplens
