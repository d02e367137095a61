#include "engine/emulator/library_ops.h"

#include "engine/emulator/device_printf.h"
#include "engine/emulator/lanes.h"
#include "engine/emulator/machine.h"

namespace warplens {
namespace {

/// From `address` to the end of its array, unchecked.
std::string_view bytesAt(Warp& warp, uint32_t lane, uint64_t address) {
    const Reach reach = warp.machine.memory.reach(warp, address);
    const uint64_t offset = address - reach.address;
    if (reach.array == nullptr || offset > reach.array->bytes) {
        return {};
    }
    const uint8_t* start = reach.data + offset + uint64_t{lane} * reach.laneStride;
    return {reinterpret_cast<const char*>(start), reach.array->bytes - offset};
}

std::string_view textAt(Warp& warp, uint32_t lane, uint64_t address) {
    const std::string_view bytes = bytesAt(warp, lane, address);
    return bytes.substr(0, bytes.find('\0'));
}

uint64_t operand(const Warp& warp, const Op& op, size_t place, uint32_t lane) {
    return lanesAt<uint64_t>(warp.registers, op.in[place])[lane];
}

LaneMask lanesWithZero(const Warp& warp, const Op& op) {
    return maskOf(readLanes<uint32_t>(warp, op.in[0]) == 0) & warp.active;
}

}  // namespace

const Op* ops::print(Warp& warp, const Op* op) {
    std::array<uint32_t, lanesPerWarp> counts{};
    eachLane(warp.active, [&](uint32_t lane) {
        const Printed printed =
            devicePrintf(textAt(warp, lane, operand(warp, *op, 0, lane)),
                         bytesAt(warp, lane, operand(warp, *op, 1, lane)),
                         [&](uint64_t text) { return textAt(warp, lane, text); });
        warp.machine.surroundings.print(printed.text);
        counts[lane] = printed.arguments;
    });
    writeLanes(warp, op->out, counts.data());
    return op + 1;
}

const Op* ops::failAssertion(Warp& warp, const Op* op) {
    eachLane(warp.active, [&](uint32_t lane) {
        warp.machine.checks.assertion(warp.at(lane, *op),
                                      textAt(warp, lane, operand(warp, *op, 0, lane)));
    });
    throw Fault{Fault::Kind::Assertion};
}

const Op* ops::trap(Warp& warp, const Op* op) {
    warp.machine.checks.assertion(warp.at(std::countr_zero(warp.active), *op),
                                  warp.machine.program.sites[op->site].name);
    throw Fault{Fault::Kind::Trap};
}

const Op* ops::allocate(Warp& warp, const Op* op) {
    Machine& machine = warp.machine;
    machine.checks.expectTurn();
    std::array<uint64_t, lanesPerWarp> addresses{};
    eachLane(warp.active, [&](uint32_t lane) {
        Program& program = machine.program;
        if (const uint64_t bytes = operand(warp, *op, 0, lane);
            bytes <= Allocations::largest && program.heapInUse + bytes <= program.heapLimit) {
            program.heapInUse += bytes;
            Allocation& allocation = machine.allocations.add(Allocation::Kind::Heap, machine.device,
                                                             bytes, Storage::Start::Unset);
            allocation.made = machine.program.sites[op->site].place;
            addresses[lane] = allocation.address;
        }
    });
    writeLanes(warp, op->out, addresses.data());
    return op + 1;
}

const Op* ops::release(Warp& warp, const Op* op) {
    Machine& machine = warp.machine;
    machine.checks.expectTurn();
    eachLane(warp.active, [&](uint32_t lane) {
        const uint64_t address = operand(warp, *op, 0, lane);
        if (address == 0) {
            return;
        }
        Allocation* allocation = machine.allocations.find(address);
        if (allocation == nullptr || allocation->address != address || allocation->freed ||
            allocation->kind != Allocation::Kind::Heap) {
            machine.checks.invalidFree(warp.at(lane, *op));
            throw Fault{Fault::Kind::Trap};
        }
        machine.program.heapInUse -= std::min(allocation->size, machine.program.heapInUse);
        machine.allocations.release(*allocation, machine.program.sites[op->site].place);
    });
    machine.memory.forgetLookups();
    return op + 1;
}

const Op* ops::checkUsed(Warp& warp, const Op* op) {
    eachLane(lanesWithZero(warp, *op),
             [&](uint32_t lane) { warp.machine.checks.unsetRead(warp.at(lane, *op)); });
    return op + 1;
}

const Op* ops::checkDivisor(Warp& warp, const Op* op) {
    eachLane(lanesWithZero(warp, *op),
             [&](uint32_t lane) { warp.machine.checks.divisionByZero(warp.at(lane, *op)); });
    return op + 1;
}

const Op* ops::assigned(Warp& warp, const Op* op) {
    if (warp.block.watched) {
        eachLane(warp.active, [&](uint32_t lane) {
            warp.machine.observer->assigned(warp.thread(lane), op->site,
                                            operand(warp, *op, 0, lane));
        });
    }
    return op + 1;
}

}  // namespace warplens
