#include "engine/runtime/launcher.h"

#include "engine/emulator/launch_facts.h"
#include "engine/emulator/meter.h"
#include "engine/gpu/trial.h"
#include "engine/model/incomplete.h"
#include "engine/model/values.h"
#include "engine/picture/patch_recorder.h"
#include "engine/picture/picture_recorder.h"
#include "engine/picture/story_recorder.h"
#include "engine/steps/inquiry.h"

#include <fmt/format.h>
#include <fstream>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Bitcode/BitcodeReader.h>
#include <llvm/IR/LLVMContext.h>
#include <llvm/IR/Module.h>

namespace warplens {
namespace {

/// The size of a GPU's printf buffer.
constexpr size_t mostUnflushed = size_t{1} << 20;
constexpr uint64_t pollsPerRehearsal = 20'000;
constexpr uint32_t sampledLaunches = 4;
/// A launch with this many threads is listed before it runs.
constexpr uint64_t worthAnnouncing = 1 << 20;

std::map<std::string, std::string> scalarInputs(const LaunchCall& call) {
    std::map<std::string, std::string> values;
    for (const Input& input : call.kernel->inputs) {
        if (!input.isPointer && input.name.find('.') != std::string::npos) {
            values[input.name] = elementText(input.type, &call.arguments[input.offset]);
        }
    }
    return values;
}

}  // namespace

int architectureOf(const Request& request) {
    return request.arch.empty() ? 80 : std::stoi(request.arch.substr(std::strlen("sm_")));
}

struct Launcher::Code {
    llvm::LLVMContext context;
    std::unique_ptr<llvm::Module> module;
};

Launcher::Launcher(const Request& asked, const Translation& compiled, Reporter& results)
    : request(asked), translation(compiled), reporter(results), code(std::make_unique<Code>()) {
    const llvm::MemoryBufferRef bitcode(llvm::toStringRef(translation.code), "device");
    code->module = llvm::cantFail(llvm::parseBitcodeFile(bitcode, code->context));
}

Launcher::~Launcher() = default;

void Launcher::chooseDevice() {
    if (request.onGpu || request.purpose == Purpose::Trial) {
        reporter.setAside("The GPU is starting.");
        reporter.setCard(realGpu.emplace().card().name);
        reporter.setAside({});
    }
}

Program& Launcher::program(int device) {
    Program& loaded =
        programs.try_emplace(device, *code->module, translation.userFiles, allocations, device)
            .first->second;
    loaded.tracesSteps = countsSteps(request) || (request.hold != nullptr && !request.onGpu);
    loaded.tracesVariables = request.purpose == Purpose::Thread || countsSteps(request);
    loaded.countsLines = request.purpose == Purpose::Profile;
    return loaded;
}

void Launcher::applyOverride(Shape& shape, uint64_t number) const {
    if (number == request.overriddenLaunch) {
        shape.grid = request.gridSet ? request.shape.grid : shape.grid;
        shape.block = request.blockSet ? request.shape.block : shape.block;
        shape.sharedBytes = request.sharedSet ? request.shape.sharedBytes : shape.sharedBytes;
    }
}

LaunchContext Launcher::contextOf(const LaunchCall& call, uint64_t number) {
    const Program& loaded = program(call.device);
    return {static_cast<uint32_t>(number),
            call.kernel->name,
            call.place,
            call.shape,
            &loaded.sites,
            launchFacts(loaded, *call.kernel, call.shape, call.arguments)};
}

LaunchPlan Launcher::planOf(LaunchCall& call, const LaunchContext& context, Observer* observer) {
    return {
        program(call.device), *call.kernel, context,  call.arguments,          call.device,
        request.order,        request.seed, observer, call.tellUse != nullptr, call.isCooperative};
}

void Launcher::execute(LaunchCall& call, const LaunchPlan& plan, Findings& findings,
                       const std::function<void(Machine&)>& body) {
    const std::unique_ptr<Launcher, void (*)(Launcher*)> whileRunning(
        this, [](Launcher* self) { self->current = nullptr; });
    current = &plan.launch;
    currentCall = &call;
    Machine machine(plan, allocations, findings, *this);
    body ? machine.run(body) : machine.run();
    poll(plan.launch.shape.grid.count(), call.place);
}

void Launcher::answerTrial(LaunchCall& call, const LaunchContext& context) {
    const Card card = realGpu ? realGpu->card() : Card();
    if (!refuses(call)) {
        call.tellUse = nullptr;
        reporter.send(
            gpu::runTrial(planOf(call, context, nullptr), allocations, card, request.repeats,
                          [&](Observer& observer) { return emulateQuietly(call, observer); }));
    }
    reporter.finish(Status::Finished);
}

void Launcher::writePtx(const LaunchPlan& plan) {
    if (request.ptxFolder.empty() || !writtenKernels.insert(&plan.kernel).second) {
        return;
    }
    const int architecture = architectureOf(request);
    const auto [checked, watched] = gpu::checkedPtx(plan, architecture);
    const auto [optimised, debug] = gpu::uncheckedPtx(plan, architecture);
    for (const auto& [build, ptx] : {std::pair{"checked", &checked},
                                     {"watched", &watched},
                                     {"optimised", &optimised},
                                     {"debug", &debug}}) {
        const std::string path =
            fmt::format("{}/{}-{}.ptx", request.ptxFolder, plan.launch.number + 1, build);
        if (!(std::ofstream(path) << *ptx << std::flush)) {
            reporter.refuse("cannot write " + path);
        }
    }
}

std::unique_ptr<Meter> Launcher::meterFor(const Kernel& kernel, uint64_t number) {
    if (request.purpose == Purpose::Profile && number == request.viewedLaunch) {
        return std::make_unique<Meter>(Meter::Extent::Whole);
    }
    // The other orders take a warp apart, or its lanes may not meet again as a GPU's do.
    const bool wantsNotes = request.purpose == Purpose::Run && request.order == Order::Lockstep &&
                            !realGpu && request.hold == nullptr &&
                            ++launchesOfKernel[&kernel] <= sampledLaunches;
    return wantsNotes ? std::make_unique<Meter>(Meter::Extent::Sample) : nullptr;
}

bool Launcher::refuses(const LaunchCall& call) const {
    Shape shape = call.shape;
    applyOverride(shape, reporter.launchCount());
    return launchProblem(call.kernel->name, shape, call.kernel->staticSharedBytes, call.sharedLimit,
                         call.kernel->mostThreads)
        .has_value();
}

LaunchOutcome Launcher::launch(LaunchCall& call) {
    const Kernel& kernel = *call.kernel;
    const uint64_t number = reporter.launchCount();
    Launch summary;
    summary.kernel = kernel.name;
    summary.line = call.place.line != 0 ? call.place.line : kernel.place.line;
    summary.writtenShape = call.shape;
    applyOverride(call.shape, number);
    summary.shape = call.shape;
    summary.dimensions = kernel.dimensions;
    summary.inLibrary = kernel.place.line == 0;
    summary.usesDynamicShared = kernel.dynamicShared.has_value();

    std::optional<PictureRecorder> picture;
    std::optional<StoryRecorder> story;
    std::optional<PatchRecorder> patch;
    std::optional<StepClock> clock;
    std::unique_ptr<Inquiry> inquiry;
    if (number == request.viewedLaunch && countsSteps(request)) {
        clock.emplace(request.steppedBlocks).stopAfter(request.lastStep.value_or(UINT64_MAX));
        inquiry = makeInquiry(request, *clock, reporter.findings);
    }
    Observer* observer = inquiry.get();
    if (number == request.viewedLaunch && request.purpose == Purpose::Thread) {
        observer =
            &story.emplace(translation, request, clock ? &*clock : nullptr, scalarInputs(call));
    } else if (number == request.viewedLaunch && request.purpose == Purpose::Patch) {
        observer = &patch.emplace(request);
    } else if (number == request.viewedLaunch && inquiry == nullptr &&
               (request.wantsPicture || request.purpose == Purpose::Picture)) {
        observer =
            &picture.emplace(request, kernel.staticSharedBytes != 0 || summary.usesDynamicShared);
    }

    const LaunchContext context = contextOf(call, number);
    if (number == request.viewedLaunch && request.purpose == Purpose::Trial) {
        answerTrial(call, context);
    }
    LaunchOutcome outcome{launchProblem(kernel.name, call.shape, kernel.staticSharedBytes,
                                        call.sharedLimit, kernel.mostThreads)};
    std::exception_ptr interruption;
    summary.ran = !outcome.refusal;
    reporter.addLaunch(summary);
    const std::unique_ptr<Meter> meter = meterFor(kernel, number);
    const uint64_t errorsBefore = meter ? reporter.findings.errorCount() : 0;
    LaunchPlan plan = planOf(call, context, observer);
    plan.meter = meter.get();
    plan.clock = clock ? &*clock : nullptr;
    if (request.hold != nullptr && request.hold->launch == number && !realGpu) {
        plan.hold = request.hold.get();
    }
    writePtx(plan);
    const bool usesGpu = summary.ran && realGpu;
    if (usesGpu && !realGpu->hasCompiled(plan)) {
        reporter.setAside(kernel.name + " is being compiled for the GPU.");
        realGpu->compile(plan);
        reporter.setAside({});
    }
    const auto body = usesGpu ? realGpu->prepare(plan, allocations, *this) : nullptr;
    if (call.shape.threads() >= worthAnnouncing) {
        reporter.update();
    }
    const auto start = std::chrono::steady_clock::now();
    try {
        if (summary.ran) {
            execute(call, plan, reporter.findings, body);
        }
    } catch (const Fault& fault) {
        outcome.fault = fault;
    } catch (const Incomplete&) {
        interruption = std::current_exception();
    }
    summary.milliseconds =
        std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
    reporter.setDuration(number, summary.milliseconds);

    if (meter && request.purpose == Purpose::Profile) {
        Profile profile = meter->profile(context, plan.program);
        profile.staticSharedBytes = kernel.staticSharedBytes;
        reporter.send(std::move(profile));
        reporter.finish(Status::Finished);
    }
    if (meter && !interruption && reporter.findings.errorCount() == errorsBefore) {
        meter->note(reporter.findings, context, plan.program);
    }
    if (picture) {
        Picture drawn = picture->take(context.number, summary);
        drawn.endedEarly = outcome.fault || interruption;
        reporter.send(std::move(drawn));
    } else if (inquiry != nullptr) {
        std::visit([&](auto found) { reporter.send(std::move(found)); }, inquiry->answer());
    } else if (story) {
        reporter.send(story->take(context.number));
    } else if (patch) {
        reporter.send(patch->take());
    }
    if (observer != nullptr && request.purpose != Purpose::Run) {
        reporter.finish(Status::Finished);
    }
    if (interruption) {
        std::rethrow_exception(interruption);
    }
    reporter.update();
    return outcome;
}

bool Launcher::emulateQuietly(LaunchCall& call, Observer& observer) {
    Findings unheard;
    bool cameToEnd = false;
    lastPoll = polls + pollsPerRehearsal;
    try {
        execute(call, planOf(call, contextOf(call, 0), &observer), unheard);
        cameToEnd = true;
    } catch (const Fault&) {  // NOLINT(bugprone-empty-catch): the real launch will meet it again
    } catch (const Incomplete&) {  // NOLINT(bugprone-empty-catch): likewise
    }
    lastPoll.reset();
    printed.clear();
    return cameToEnd;
}

void Launcher::rehearse(LaunchCall& call, Observer& observer) {
    const Kernel& kernel = *call.kernel;
    if (!launchProblem(kernel.name, call.shape, kernel.staticSharedBytes, call.sharedLimit)) {
        emulateQuietly(call, observer);
        program(call.device).resetVariables();
    }
}

void Launcher::print(std::string_view text) {
    printed += text;
    if (printed.size() > mostUnflushed && !lastPoll) {
        flushOutput();
    }
}

void Launcher::flushOutput() {
    std::fwrite(printed.data(), 1, printed.size(), stdout);
    printed.clear();
}

bool Launcher::canReach(int device, int owner) const {
    return device == owner || peers.contains({device, owner});
}

bool Launcher::awaitOthers() {
    const LaunchCall* call = currentCall;
    if (call->awaitOthers == nullptr) {
        return false;
    }
    const LaunchContext* context = current.exchange(nullptr);
    const bool changed = call->awaitOthers();
    current = context;
    currentCall = call;
    return changed;
}

void Launcher::used(const Array& array, const Site& site, ByteRanges ranges) {
    currentCall->tellUse(*array.allocation, array.name, site, std::move(ranges));
}

bool Launcher::askToStop() {
    stopAsked = true;
    return current != nullptr;
}

void Launcher::poll(uint64_t blocksDone, Place place) {
    if (++polls == lastPoll || stopAsked) {
        const LaunchContext& launch = *current;
        throw Incomplete(Status::Stopped,
                         fmt::format("{} was at line {}, with {} of its {} blocks done.",
                                     launch.kernel, place.line, blocksDone,
                                     launch.shape.grid.count()));
    }
    if (polls % 32 == 0) {
        if (!lastPoll) {
            reporter.setProgress(current.load()->kernel, blocksDone,
                                 current.load()->shape.grid.count());
        }
        reporter.update();
    }
}

}  // namespace warplens
