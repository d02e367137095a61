#include "engine/emulator/value_flow.h"

#include "engine/emulator/arithmetic.h"
#include "engine/emulator/exchanges.h"
#include "engine/emulator/memory_ops.h"

namespace warplens {

const Op* ValueFlow::run(Warp& warp, const Op* op, bool accesses) {
    static const std::array selects{arithmetic("select.i32"), arithmetic("select.i64")};
    const uint8_t* registers = warp.registers;
    const LaneMask lanes = warp.active;
    if (op->run == ops::exchange) {
        const Labels::Row& given = rows[registers + op->in[1]];
        eachLane(lanes, [&](uint32_t lane) { offered[warp.index][lane] = given[lane]; });
        return op->run(warp, op);
    }
    Labels::Row result{};
    if (op->run == selects[0] || op->run == selects[1]) {
        const auto* conditions = reinterpret_cast<const uint32_t*>(registers + op->in[0]);
        eachLane(lanes, [&](uint32_t lane) {
            const auto label = [&](size_t place) {
                return rows[registers + op->in.at(place)][lane];
            };
            // A choice with a constant, as && and || are, is a way to compute with the condition.
            result[lane] = labels.join(label(1) == 0 || label(2) == 0 ? label(0) : 0,
                                       label(conditions[lane] != 0 ? 1 : 2));
        });
    } else if (op->otherwise != nullptr) {
        const Labels::Row& conditions = rows[registers + op->in[0]];
        Labels::Row& own = decided[warp.index];
        eachLane(lanes,
                 [&](uint32_t lane) { own[lane] = labels.join(own[lane], conditions[lane]); });
    } else if (accesses && op->run != ops::copy && op->in[2] != 0) {
        result = rows[registers + op->in[2]];
        Labels::Row& own = decided[warp.index];
        eachLane(lanes, [&](uint32_t lane) {
            const uint32_t conditions = std::exchange(own[lane], 0);
            result[lane] = result[lane] != 0 ? result[lane] : conditions;
        });
    } else if (!accesses && op->out != 0) {
        for (const uint32_t in : op->in) {
            if (const auto row = in != 0 ? rows.find(registers + in) : rows.end();
                row != rows.end()) {
                eachLane(lanes, [&](uint32_t lane) {
                    result[lane] = labels.join(result[lane], row->second[lane]);
                });
            }
        }
    }
    labels.carried = result;
    const Op* next = op->run(warp, op);
    // Register 0 takes what nothing reads, and stands for missing operands.
    if (op->out != 0) {
        Labels::Row& out = rows[registers + op->out];
        eachLane(lanes, [&](uint32_t lane) { out[lane] = labels.carried[lane]; });
    }
    return next;
}

void ValueFlow::move(const uint8_t* from, const uint8_t* to, LaneMask lanes) {
    eachLane(lanes, [&](uint32_t lane) { rows[to][lane] = rows[from][lane]; });
}

void ValueFlow::deliver(const Warp& warp, const uint8_t* to, uint32_t lane, LaneMask sources) {
    uint32_t label = 0;
    eachLane(sources,
             [&](uint32_t source) { label = labels.join(label, offered[warp.index][source]); });
    rows[to][lane] = label;
}

}  // namespace warplens
