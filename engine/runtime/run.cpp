#include "engine/runtime/run.h"

#include "engine/fixes/fixes.h"
#include "engine/host/jit.h"
#include "engine/model/incomplete.h"
#include "engine/passes/markers.h"
#include "engine/runtime/lone_kernel.h"
#include "engine/runtime/refused_calls.h"
#include "engine/sandbox/call_filter.h"

#include <fmt/format.h>

#include <unistd.h>

namespace warplens {
namespace {

/// The per-thread default stream is asked for by these endings of the calls' names.
std::string_view withoutStreamSuffix(std::string_view symbol) {
    const bool hasOne = symbol.ends_with("_ptsz") || symbol.ends_with("_ptds");
    return symbol.substr(0, symbol.size() - (hasOne ? std::strlen("_ptsz") : 0));
}

void* addressOf(const std::string& symbol) {
    void* own = allCalls().find(withoutStreamSuffix(symbol));
    return own != nullptr ? own : systemSymbol(symbol);
}

/// Whether a program that has this call can have work overlap.
bool allowsOverlap(std::string_view call) {
    return std::ranges::any_of(std::array{"cudaStreamCreate", "cudaMallocManaged", "cudaMallocHost",
                                          "cudaHostAlloc", "cudaHostRegister"},
                               [&](const char* start) { return call.starts_with(start); });
}

void reportStackOverflow(Runtime& runtime) {
    const uint32_t site = runtime.sites.largestLocal();
    runtime.reporter.findings.add(
        kinds::hostCrash, Severity::Error,
        site != 0 ? runtime.sites.placeOf(site) : runtime.place(),
        wording::stackOverflow(runtime.sites.nameOf(site, 0), runtime.sites[site].variableBytes));
}

class Run : public ProcessEvents {
public:
    Run(const Request& asked, const Translation& device, int descriptor)
        : request(asked), reporter(asked.id, descriptor), launcher(asked, device, reporter) {
        listenToProcess(*this);
        if (request.wantsFixes && request.purpose == Purpose::Run && device.outline != nullptr) {
            reporter.findings.writeFixes = fixWriter(request.sources.front(), *device.outline);
        }
    }

    [[noreturn]] void alone(const std::string& symbol) {
        toEnd([&] {
            runLoneKernel(request, symbol, launcher, reporter);
            launcher.flushOutput();
        });
    }

    [[noreturn]] void whole(const Translation& host, const std::string& scratch) {
        std::vector<void*> entries;
        toEnd([&] {
            Runtime& own = runtime.emplace(request, host, launcher, reporter);
            Calls::context = &own;
            for (const std::string& symbol : host.imports) {
                own.hasPerThreadDefault |= withoutStreamSuffix(symbol) != symbol;
                own.tracksUses |= allowsOverlap(symbol);
            }
            own.tracksUses |= own.hasPerThreadDefault || request.gpus > 1;
            entries = linkObject(
                host.code,
                [&](const std::string& symbol) -> void* {
                    if (void* refused =
                            request.unconfined ? nullptr : refusedCalls().find(symbol)) {
                        return refused;
                    }
                    return symbol == hooks::site ? &own.threads.site : addressOf(symbol);
                },
                std::array<std::string_view, 2>{hooks::constructors, "main"});
            if (!request.unconfined) {
                watchFiles(own, scratch);
            }
            runMain(entries[0], entries[1]);
        });
    }

    void exited(int code) override {
        if (runtime) {
            runtime->timeline.await(runtime->timeline.submitted(-1));
            if (launcher.hasUnflushedOutput() && runtime->fault == cudaSuccess) {
                reporter.findings.add(kinds::missingSync, Severity::Warning,
                                      runtime->printingLaunch, wording::lostPrintout());
            }
            // A program that gives up is not expected to tidy up.
            const bool gaveUp = code != 0 || (!mainReturned && runtime->failures != 0);
            if (!gaveUp && runtime->fault == cudaSuccess) {
                reportLeaks();
            }
        }
        reporter.finish(Status::Finished, {}, code & 0xff);
    }

    void crashed(Crash crash, uint64_t address) override {
        if (!runtime || stackTop == 0 || launcher.isRunning()) {
            reporter.finish(Status::Crashed, "warplens itself failed. This is a fault in warplens, "
                                             "not in the program.");
        }
        const HostSite& site = runtime->sites[runtime->threads.site];
        const Buffer buffer = runtime->memory.locate(
            address, site.bytes != 0 ? runtime->sites.nameOf(runtime->threads.site, 0) : "");
        const auto report = [&](std::string_view kind, Words words) {
            reporter.findings.add(kind, Severity::Error, runtime->place(), std::move(words));
        };
        const bool followsFromError = reporter.findings.errorCount() != 0;
        if (crash != Crash::BadAddress) {
            if (crash != Crash::Abort || !followsFromError) {
                report(crash == Crash::Arithmetic ? kinds::divisionByZero : kinds::hostCrash,
                       wording::hostCrash(crash));
            }
        } else if (buffer.kind == Buffer::Kind::Device) {
            report(kinds::devicePointerOnHost, wording::deviceMemoryOnHost(buffer));
        } else if (stackTop - address < (1U << 30)) {
            reportStackOverflow(*runtime);
        } else if (!runtime->hasOverwrittenPointer) {
            const bool isNull = buffer.kind == Buffer::Kind::Null;
            report(isNull ? kinds::nullPointer : kinds::hostCrash,
                   isNull ? wording::hostNullPointer(buffer) : wording::hostCrash(crash));
        }
        if (buffer.kind != Buffer::Kind::Unknown && crash == Crash::BadAddress) {
            runtime->story.mistake({buffer, address, site.bytes}, false);
        }
        reporter.finish(Status::Crashed, "The program crashed.");
    }

    void stopRequested() override {
        if (!launcher.askToStop()) {
            const uint32_t line = runtime ? runtime->place().line : 0;
            reporter.finish(Status::Stopped,
                            line == 0 ? "" : fmt::format("The host was at line {}.", line));
        }
    }

private:
    [[noreturn]] void toEnd(const std::function<void()>& work) {
        try {
            launcher.chooseDevice();
            // Only now, since the driver opens a socket as it starts.
            if (!request.unconfined) {
                restrictCalls(usesGpu(request) ? Role::ProgramOnGpu : Role::Program);
            }
            work();
        } catch (const Incomplete& reason) {
            launcher.flushOutput();
            reporter.finish(reason.status, reason.what());
        } catch (const std::bad_alloc&) {
            reporter.finish(Status::Stopped, "This computer has too little memory for the run.");
        }
        reporter.finish(Status::Finished);
    }

    /// An exception that the program does not catch must end it as it would on its own.
    [[noreturn]] void runMain(void* construct, void* main) noexcept {
        std::vector<std::string> words{request.sources.front().path};
        words.insert(words.end(), request.programArguments.begin(), request.programArguments.end());
        std::vector<char*> arguments;
        arguments.reserve(words.size() + 1);
        for (std::string& word : words) {
            arguments.push_back(word.data());
        }
        arguments.push_back(nullptr);
        stackTop = reinterpret_cast<uint64_t>(__builtin_frame_address(0));
        reinterpret_cast<void (*)()>(construct)();
        const int code = reinterpret_cast<int (*)(int, char**, char**)>(main)(
            static_cast<int>(words.size()), arguments.data(), environ);
        mainReturned = true;
        std::exit(code);
    }

    void reportLeaks() {
        struct Leak {
            const Allocation* first = nullptr;
            uint64_t count = 0;
            uint64_t bytes = 0;
        };
        std::map<std::pair<std::string_view, uint32_t>, Leak> byLine;
        for (const auto& [address, allocation] : launcher.allocations) {
            const bool needsFreeing =
                allocation.kind == Allocation::Kind::Device ||
                (allocation.kind == Allocation::Kind::Managed && !allocation.type);
            if (needsFreeing && !allocation.freed && !allocation.isAbandoned) {
                Leak& leak = byLine[{allocation.made.file, allocation.made.line}];
                leak = {leak.first != nullptr ? leak.first : &allocation, leak.count + 1,
                        leak.bytes + allocation.size};
            }
        }
        for (const auto& [line, leak] : byLine) {
            reporter.findings
                .add(kinds::leak, Severity::Warning, leak.first->made,
                     wording::leak(*leak.first, leak.count, leak.bytes))
                .count = leak.count;
        }
    }

    const Request& request;
    Reporter reporter;
    Launcher launcher;
    std::optional<Runtime> runtime;
    uint64_t stackTop = 0;
    bool mainReturned = false;
};

}  // namespace

const Calls& allCalls() {
    // Never destroyed: the program's exit handlers still call.
    static const Calls& calls = *[] {
        auto all = std::make_unique<Calls>();
        for (const auto add :
             {addAllocationCalls, addBlasCalls, addCopyCalls, addDeviceCalls, addErrorCalls,
              addLaunchCalls, addStreamCalls, addLibraryCalls, addProbeCalls, addThreadCalls}) {
            add(*all);
        }
        return all.release();
    }();
    return calls;
}

bool isProvided(const std::string& symbol) {
    return addressOf(symbol) != nullptr || addressOf("__emutls_v." + symbol) != nullptr;
}

void runToEnd(const Request& request, const Translation& device, const Translation* host,
              const std::string& scratch, int descriptor) {
    Run run(request, device, descriptor);
    if (host == nullptr) {
        run.alone(device.loneSymbol);
    }
    run.whole(*host, scratch);
}

}  // namespace warplens
