#include "engine/runtime/lone_kernel.h"

#include "engine/checks/untouched.h"
#include "engine/model/values.h"
#include "engine/runtime/lone_sizes.h"

#include <fmt/format.h>

#include <charconv>

namespace warplens {
namespace {

/// A rehearsal's arrays hold at most this many elements; what lies beyond is seen all the same.
constexpr uint64_t mostRehearsed = uint64_t{1} << 20;
/// An index beyond this is a mistake, not a wish for a longer array.
constexpr int64_t farthestWanted = int64_t{1} << 28;

bool parseScalar(Scalar scalar, std::string_view text, uint8_t* bytes) {
    if (scalar == Scalar::Bool) {
        *bytes = static_cast<uint8_t>(text == "true" || text == "1");
        return *bytes == 1 || text == "false" || text == "0";
    }
    if (scalar == Scalar::F32 && text.ends_with('f') && !text.ends_with("inf")) {
        text.remove_suffix(1);
    }
    return withScalarType(scalar, [&](auto value) {
        const auto [end, error] = std::from_chars(text.begin(), text.end(), value);
        std::memcpy(bytes, &value, sizeof value);
        return error == std::errc() && end == text.end();
    });
}

void fillArray(Storage& storage, const ElementType& type, Fill fill, std::mt19937_64 random) {
    if (fill == Fill::Zeros || fill == Fill::Unset) {
        return;
    }
    for (const Field& field : type.fields) {
        withScalarType(field.scalar, [&]<typename T>(T value) {
            for (uint64_t index = 0;
                 field.scalar != Scalar::Pointer && index < storage.size() / type.size; ++index) {
                const uint64_t number = fill == Fill::Random ? random() % 100 : index;
                const uint64_t fitted = field.scalar == Scalar::Bool ? number % 2 : number;
                value = static_cast<T>(fill == Fill::Ones ? 1 : fitted);
                std::memcpy(storage.data() + index * type.size + field.offset, &value,
                            sizeof value);
            }
        });
    }
}

/// Sees how far a kernel reaches into each array.
class Rehearsal : public Observer {
public:
    void began(const LaunchContext& context) override { launch = &context; }
    [[nodiscard]] bool watches(uint64_t /*block*/) const override { return true; }
    void touched(const Touch& touch, const uint8_t* /*value*/) override {
        const int64_t last = touch.array->indexAt(touch.offset + touch.bytes - 1);
        if (touch.array->allocation == nullptr && !touch.array->isDynamicShared) {
            return;
        }
        Use& use = uses[touch.array->isDynamicShared ? 0 : touch.array->address];
        if (last >= 0 && last < farthestWanted) {
            use.extent = std::max<uint64_t>(use.extent, last + 1);
        }
        if (seenSites.insert(touch.site).second) {
            use.isPerThread |=
                std::ranges::any_of(launch->facts->indexAt(touch.site).axes, &IndexPart::step);
        }
        (launch->siteOf(touch).kind == AccessKind::Read ? use.read : use.written) = true;
    }

    /// By address; 0 is dynamic shared memory.
    std::map<uint64_t, Use> uses;

private:
    const LaunchContext* launch = nullptr;
    std::set<uint32_t> seenSites;
};

class LoneKernel {
public:
    LoneKernel(const Request& asked, const Kernel& chosen, Launcher& gpus, Reporter& results)
        : request(asked), kernel(chosen), launcher(gpus), reporter(results),
          call{&chosen, asked.shape, std::vector<uint8_t>(chosen.argumentBytes)} {}

    void run() {
        checkNames(request.scalars, false);
        checkNames(request.arrays, true);
        chooseShapeAndScalars();
        chooseArrays();
        const std::vector<Allocation*> arrays = allocateArrays();
        setup.kernel = kernel.name;
        setup.shape = call.shape;
        setup.usesDynamicShared = kernel.dynamicShared.has_value();
        reporter.send(std::move(setup));

        const LaunchOutcome outcome = launcher.launch(call);
        if (outcome.refusal) {
            reporter.findings
                .add(kinds::invalidLaunch, Severity::Error, kernel.place, *outcome.refusal)
                .launch = 0;
        } else if (!outcome.fault) {
            for (Allocation* array : arrays) {
                noteUntouched(reporter.findings, *array, 0, array->size, {});
            }
        }
    }

private:
    template <typename Choice> void checkNames(const std::vector<Choice>& choices, bool pointers) {
        std::vector<std::string> names;
        for (const Input& input : kernel.inputs) {
            if (input.isPointer == pointers) {
                names.push_back(input.name);
            }
        }
        for (const Choice& choice : choices) {
            // The window keeps its choices while parameters are being renamed.
            if (std::ranges::find(names, choice.name) == names.end() && !request.wantsPicture) {
                reporter.refuse(fmt::format(
                    "{} has no {} parameter named {}; it has {}", kernel.name,
                    pointers ? "pointer" : "scalar", choice.name,
                    names.empty() ? "none" : fmt::format("{}", fmt::join(names, ", "))));
            }
        }
    }

    template <typename Choice>
    static const Choice* choiceFor(const std::vector<Choice>& choices, const Input& input) {
        const auto found = std::ranges::find(choices, input.name, &Choice::name);
        return found == choices.end() ? nullptr : &*found;
    }

    void chooseShapeAndScalars() {
        Shape& shape = call.shape;
        if (!request.blockSet) {
            shape.block = defaultBlock(kernel, launcher.program(0));
        }
        const uint64_t usual = request.gridSet ? uint64_t{shape.grid.x} * shape.block.x
                                               : defaultCount(kernel, shape.block);
        for (const Input& input : kernel.inputs) {
            Argument& argument = setup.arguments.emplace_back();
            argument.name = input.name;
            argument.isArray = input.isPointer;
            argument.type = std::make_unique<ElementType>(input.type);
            if (input.isPointer) {
                continue;
            }
            const Scalar scalar = input.type.fields[0].scalar;
            const ScalarChoice* choice = choiceFor(request.scalars, input);
            const std::string unchosen = scalar == Scalar::F32 || scalar == Scalar::F64 ? "2" : "1";
            argument.isCount = isCount(input);
            argument.value = argument.isCount
                                 ? std::to_string(std::min<uint64_t>(
                                       usual, (uint64_t{1} << (8 * input.type.size - 1)) - 1))
                                 : unchosen;
            argument.value = choice != nullptr ? choice->value : argument.value;
            uint8_t* bytes = &call.arguments[input.offset];
            if (!parseScalar(scalar, argument.value, bytes)) {
                reporter.refuse(fmt::format("{} has the type {}, which cannot hold '{}'",
                                            input.name, input.type.name, argument.value));
            }
            if (argument.isCount) {
                const auto count = static_cast<uint64_t>(
                    std::clamp<double>(elementNumber(input.type, bytes), 0, UINT32_MAX));
                counts.insert(isLength(input) ? counts.begin() : counts.end(), count);
            }
        }
        if (!request.gridSet) {
            uint64_t side = usual;
            if (!counts.empty()) {
                side = std::max<uint64_t>(
                    kernel.dimensions == 1 ? counts[0] : std::ranges::max(counts), 1);
            }
            const auto covering = [&](uint32_t threads, uint32_t dimension) {
                return dimension > kernel.dimensions || threads == 0
                           ? 1
                           : static_cast<uint32_t>((side + threads - 1) / threads);
            };
            shape.grid = {covering(shape.block.x, 1), covering(shape.block.y, 2),
                          covering(shape.block.z, 3)};
        }
    }

    void chooseArrays() {
        Shape& shape = call.shape;
        const bool choosesShared = !request.sharedSet;
        shape.sharedBytes =
            choosesShared && kernel.dynamicShared
                ? limits::sharedBytes - std::min(kernel.staticSharedBytes, limits::sharedBytes)
                : shape.sharedBytes * static_cast<uint64_t>(request.sharedSet);
        const uint64_t largestCount = counts.empty() ? 0 : std::ranges::max(counts);
        applyChoices([&](Argument& argument) {
            argument.count = std::min(4 * std::max(shape.threads(), largestCount), mostRehearsed);
            argument.fill = Fill::Iota;
        });
        Rehearsal rehearsal;
        const std::vector<Allocation*> arrays = allocateArrays();
        launcher.rehearse(call, rehearsal);
        auto array = arrays.begin();
        applyChoices([&](Argument& argument) {
            const Use use = rehearsal.uses[(*array)->address];
            launcher.allocations.release(**array++, {});
            argument.count = chooseLength(use, counts, shape);
            argument.fill = use.written && !use.read ? Fill::Zeros : Fill::Iota;
        });
        if (choosesShared && kernel.dynamicShared) {
            shape.sharedBytes = std::min(shape.sharedBytes, rehearsal.uses[0].extent *
                                                                kernel.dynamicShared->type.size);
        }
    }

    /// Lets `choose` set each array's count and fill, and then the user's choices over them.
    template <typename Choose> void applyChoices(const Choose& choose) {
        for (size_t place = 0; place < kernel.inputs.size(); ++place) {
            Argument& argument = setup.arguments[place];
            if (!argument.isArray) {
                continue;
            }
            choose(argument);
            if (const ArrayChoice* choice = choiceFor(request.arrays, kernel.inputs[place])) {
                argument.count = choice->count.value_or(argument.count);
                argument.fill = choice->fill != Fill::Automatic ? choice->fill : argument.fill;
            }
        }
    }

    std::vector<Allocation*> allocateArrays() {
        std::vector<Allocation*> arrays;
        for (size_t place = 0; place < kernel.inputs.size(); ++place) {
            const Input& input = kernel.inputs[place];
            const Argument& argument = setup.arguments[place];
            if (!input.isPointer) {
                continue;
            }
            if (argument.count > Allocations::largest / input.type.size) {
                reporter.refuse(
                    fmt::format("{} would need {} elements, and an array holds at most 4 GB",
                                input.name, argument.count));
            }
            Allocation& array = launcher.allocations.add(
                Allocation::Kind::Device, 0, argument.count * input.type.size,
                argument.fill == Fill::Unset ? Storage::Start::Unset : Storage::Start::Zeroed);
            fillArray(array.storage, input.type, argument.fill, std::mt19937_64(place));
            std::memcpy(&call.arguments[input.offset], &array.address, sizeof array.address);
            arrays.push_back(&array);
        }
        return arrays;
    }

    const Request& request;
    const Kernel& kernel;
    Launcher& launcher;
    Reporter& reporter;
    LaunchCall call;
    LoneSetup setup;
    std::vector<uint64_t> counts;
};

}  // namespace

void runLoneKernel(const Request& request, const std::string& symbol, Launcher& launcher,
                   Reporter& reporter) {
    const Kernel* kernel = launcher.program(0).kernel(symbol);
    if (kernel == nullptr) {
        reporter.refuse("The kernel is declared, but has no definition");
    }
    LoneKernel(request, *kernel, launcher, reporter).run();
}

}  // namespace warplens
