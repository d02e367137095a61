#include "gui/lessons/repair_check.h"

#include "engine/model/values.h"
#include "gui/lessons/pinning.h"
#include "gui/state/background_runs.h"
#include "gui/theme/words.h"

#include <algorithm>

namespace warplens {
namespace {

constexpr double secondsForEach = 10;
constexpr int orderCount = static_cast<int>(Order::MAX) + 1;

Dim3 scaled(Dim3 size, uint32_t factor, int dimensions) {
    return {size.x * factor, dimensions > 1 ? size.y * factor : size.y,
            dimensions > 2 ? size.z * factor : size.z};
}

bool agree(const ElementType& type, const uint8_t* own, const uint8_t* wanted) {
    if (own == nullptr || wanted == nullptr) {
        return own == wanted;
    }
    return std::ranges::all_of(type.fields, [&](const Field& field) {
        if (std::equal(own + field.offset, own + field.offset + scalarSize(field.scalar),
                       wanted + field.offset)) {
            return true;
        }
        // Floats that are added in another order round otherwise.
        const ElementType scalar = scalarType(field.scalar);
        const double right = elementNumber(scalar, wanted + field.offset);
        return (field.scalar == Scalar::F32 || field.scalar == Scalar::F64) &&
               std::abs(elementNumber(scalar, own + field.offset) - right) <=
                   Request{}.tolerance * std::abs(right);
    });
}

QString firstDifference(const Scene& own, const Scene& wanted) {
    for (const ArrayPicture& right : wanted.picture().arrays) {
        if (right.space != Space::Global || !right.written) {
            continue;
        }
        const auto array = std::ranges::find(own.picture().arrays, right.name, &ArrayPicture::name);
        if (array == own.picture().arrays.end() || array->type->name != right.type->name ||
            array->type->size != right.type->size) {
            return RepairCheck::tr("The kernel must write the array %1, of %2")
                .arg(QString::fromStdString(right.name), QString::fromStdString(right.type->name));
        }
        for (size_t at = 0; at < right.marks.size(); ++at) {
            const auto index = static_cast<int64_t>(right.first + at);
            if (!agree(*right.type, elementState(*array, index).bytes,
                       elementState(right, index).bytes)) {
                return RepairCheck::tr("%1, but in the solution %2")
                    .arg(Words::elementWithValue(*array, index),
                         Words::elementWithValue(right, index));
            }
        }
    }
    return {};
}

Request requestFor(const Document& document, uint32_t launch) {
    Request request = document.request();
    request.viewedLaunch = launch;
    request.timeoutSeconds = secondsForEach;
    request.wantsFixes = request.wantsHostStory = false;
    return request;
}

}  // namespace

RepairCheck::RepairCheck(BackgroundRuns& side, QObject* parent) : QObject(parent), runs(side) {}

void RepairCheck::start(const Lesson& lesson, const LessonStep& step, std::string source) {
    cancel();
    solution.text = lesson.versions[step.solution].source;
    attempt.text = std::move(source);
    attempt.startTime = solution.startTime;
    taughtKind = lesson.versions[step.version].finding;
    launch = std::max(step.launch, 1U) - 1;
    sizesPassed = 0;
    trials.push_back({step.settings});
    for (const RunSettings& settings : step.trials) {
        trials.push_back({settings});
    }
    runSolution();
}

void RepairCheck::cancel() {
    runs.cancel(this);
    trials.clear();
}

void RepairCheck::runSolution() {
    solution.settings = trials.front().settings;
    solution.settings.order = Order::Lockstep;
    runs.run(requestFor(solution, launch), this,
             [this](const RunResult& result) { takeSolution(result); });
}

void RepairCheck::takeSolution(const RunResult& result) {
    expected = result;
    if (const QString complaint = complaintAbout(result); !complaint.isEmpty()) {
        if (trials.front().isGiven) {
            finish(false, tr("The lesson's own solution fails, so nothing can be checked. %1.")
                              .arg(complaint));
        } else {
            goOn();
        }
        return;
    }
    if (sizesPassed == 0 && result.setup) {
        addAwkwardSizes(*result.setup);
    }
    // Sizes guessed from the attempt would be kind to a wrong one.
    attempt.settings =
        result.setup ? withWholeSetup(solution.settings, *result.setup) : solution.settings;
    runAttempt();
}

void RepairCheck::runAttempt() {
    runs.run(requestFor(attempt, launch), this,
             [this](const RunResult& result) { takeAttempt(result); });
}

void RepairCheck::takeAttempt(const RunResult& result) {
    if (const QString complaint = complaintAbout(result); !complaint.isEmpty()) {
        if (result.report->status == Status::CompileError ||
            result.report->status == Status::BadUsage) {
            finish(false, tr("It does not run: %1.").arg(complaint));
        } else {
            finish(false, tr("Not yet. %1%2.").arg(describeTrial(), complaint), attempt.settings);
        }
    } else if (attempt.settings.order != Order::MAX) {
        attempt.settings.order = static_cast<Order>(static_cast<int>(attempt.settings.order) + 1);
        runAttempt();
    } else {
        ++sizesPassed;
        goOn();
    }
}

void RepairCheck::addAwkwardSizes(const LoneSetup& setup) {
    struct Growth {
        uint32_t grid;
        uint32_t block;
        /// Taken off the first count, and twice off the second, so that no block divides them.
        int64_t shortfall;
    };
    const int dimensions = std::max(setup.shape.grid.dimensions(), setup.shape.block.dimensions());
    for (const Growth growth : {Growth{3, 1, 1}, {1, 2, 3}, {5, 1, 0}}) {
        RunSettings settings = solution.settings;
        settings.grid = scaled(setup.shape.grid, growth.grid, dimensions);
        settings.block = scaled(setup.shape.block, growth.block, dimensions);
        settings.sharedBytes =
            setup.shape.sharedBytes * settings.block->count() / setup.shape.block.count();
        int64_t shortfall = 0;
        for (const Argument& argument : setup.arguments) {
            if (argument.isCount) {
                shortfall += growth.shortfall;
                const int64_t grown =
                    int64_t{QByteArrayView(argument.value).toInt()} * growth.grid * growth.block;
                settings.scalars[argument.name] =
                    std::to_string(std::max<int64_t>(1, grown - shortfall));
            }
        }
        trials.push_back({settings, false});
    }
}

void RepairCheck::goOn() {
    trials.pop_front();
    if (trials.empty()) {
        finish(true, tr("Right: clean and correct at %1, each in %2 orders.")
                         .arg(Words::counted(sizesPassed, tr("size"), tr("sizes")))
                         .arg(orderCount));
    } else {
        runSolution();
    }
}

void RepairCheck::finish(bool passed, const QString& verdict, std::optional<RunSettings> failing) {
    trials.clear();
    emit finished(passed, verdict, failing ? &*failing : nullptr);
}

QString RepairCheck::complaintAbout(const RunResult& result) const {
    const auto finding = std::ranges::find_if(result.report->findings, [this](const Finding& own) {
        return own.severity != Severity::Note || own.kind == taughtKind;
    });
    if (finding != result.report->findings.end()) {
        return QString::fromStdString(finding->message);
    }
    if (result.report->status != Status::Finished) {
        return result.report->reason.empty() ? tr("The run is incomplete")
                                             : QString::fromStdString(result.report->reason);
    }
    if (expected.scene && !result.scene) {
        return tr("The kernel is not launched");
    }
    if (!expected.setup) {
        // A whole program may reach its result by other launches and arrays.
        return result.output == expected.output
                   ? QString()
                   : tr("The program does not print what the solution prints");
    }
    return expected.scene ? firstDifference(*result.scene, *expected.scene) : QString();
}

QString RepairCheck::describeTrial() const {
    const RunSettings& settings = attempt.settings;
    QStringList parts;
    if (expected.setup) {
        parts << Words::brackets(expected.setup->shape);
    }
    for (const auto* values : {&settings.scalars, &settings.constants}) {
        for (const auto& [name, value] : *values) {
            parts << QString("%1 = %2").arg(QString::fromStdString(name),
                                            QString::fromStdString(value));
        }
    }
    if (settings.order != Order::Lockstep) {
        parts << tr("another order");
    }
    return parts.isEmpty() ? QString() : tr("With %1: ").arg(parts.join(", "));
}

}  // namespace warplens
