// The hooks that the passes put into host code.
#include "engine/passes/markers.h"
#include "engine/runtime/runtime.h"

#include <fmt/format.h>

namespace warplens {
namespace {

/// An endless loop ends after this many rounds that each repeat an error.
constexpr uint64_t mostFaultyRounds = 20;

void countEndlessRound(Runtime& runtime) {
    const uint64_t errors = runtime.reporter.findings.errorCount();
    const uint64_t troubles = errors == 0 ? 0 : errors + runtime.failures;
    if (std::exchange(runtime.errorsAtLastRound, troubles) != troubles &&
        ++runtime.endlessRounds == mostFaultyRounds) {
        runtime.reporter.finish(Status::Stopped,
                                fmt::format("The loop around line {} never ends, and repeats the "
                                            "same error in every round.",
                                            runtime.place().line));
    }
    runtime.reporter.update();
}

void endIdleRound(Runtime& runtime) {
    if (runtime.threads.alive.size() > 1) {
        runtime.threads.yield();
        return;
    }
    runtime.reporter.findings.add(kinds::hang, Severity::Error, runtime.place(),
                                  wording::hostSpin());
    runtime.reporter.finish(Status::Stopped, "The program can never end.");
}

}  // namespace

void addProbeCalls(Calls& calls) {
    using Address = uint64_t;
    calls.add(hooks::read, [](Runtime& r, Address at, Address root, uint32_t site) {
        return r.memory.access<false>(at, root, site);
    });
    calls.add(hooks::write, [](Runtime& r, Address at, Address root, uint32_t site) {
        return r.memory.access<true>(at, root, site);
    });
    calls.add(hooks::readInLoop,
              [](Runtime& r, Address at, Address root, uint32_t site, Clearance* own) {
                  r.memory.clear(at, root, site, false, *own);
                  return r.memory.access<false>(at, root, site);
              });
    calls.add(hooks::writeInLoop,
              [](Runtime& r, Address at, Address root, uint32_t site, Clearance* own) {
                  r.memory.clear(at, root, site, true, *own);
                  return r.memory.access<true>(at, root, site);
              });
    calls.add(hooks::copy, [](Runtime& r, Address to, Address from, uint64_t bytes, uint32_t site) {
        r.memory.copy(to, from, bytes, site);
    });
    calls.add(hooks::fill, [](Runtime& r, Address to, int value, uint64_t bytes, uint32_t site) {
        r.memory.fill(to, value, bytes, site);
    });
    calls.add(hooks::lend, [](Runtime& r, Address start, uint64_t bytes, uint32_t site) {
        r.memory.lend(start, bytes, site);
    });
    calls.add(hooks::escape, [](Runtime& r, Address at) { r.memory.escape(at); });
    calls.add(hooks::declareGlobal, [](Runtime& r, Address start, uint64_t bytes, uint32_t site) {
        r.memory.declareGlobal({start, bytes, site});
    });
    calls.add(hooks::declareLocal, [](Runtime& r, Address start, uint64_t bytes, uint32_t site) {
        r.threads.current().locals.push_back({start, bytes, site});
    });
    calls.add(hooks::leave, [](Runtime& r, Address first) { r.memory.leave(first); });
    calls.add(hooks::point,
              [](Runtime& r, Address at, uint32_t site) { r.story.pointerSet(at, site); });
    calls.add(hooks::unpoint, [](Runtime& r, Address start, uint64_t bytes) {
        r.story.variableEnds(start, bytes);
    });
    calls.add(hooks::idleRound, [](Runtime& r) { endIdleRound(r); });
    calls.add(hooks::endlessRound, [](Runtime& r) { countEndlessRound(r); });
    calls.add(hooks::unsupported,
              [](Runtime& r, const char* name) { r.refuse(fmt::format("calls {}", name)); });
}

}  // namespace warplens
