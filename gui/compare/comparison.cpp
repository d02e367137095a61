#include "gui/compare/comparison.h"

#include "engine/model/values.h"
#include "gui/theme/words.h"

#include <algorithm>

namespace warplens {
namespace {

constexpr size_t namedElements = 3;
constexpr qsizetype namedFindings = 3;

ArrayPair pairUp(const ArrayPicture& one, const ArrayPicture& other) {
    ArrayPair pair;
    const uint64_t end = std::min(one.first + one.marks.size(), other.first + other.marks.size());
    for (auto index = static_cast<int64_t>(std::max(one.first, other.first));
         std::cmp_less(index, end); ++index) {
        const uint8_t* left = elementState(one, index).bytes;
        const uint8_t* right = elementState(other, index).bytes;
        Difference difference = left == right ? Difference::None : Difference::Real;
        if (left != nullptr && right != nullptr) {
            difference = differenceOf(*one.type, left, right);
        }
        ++pair.compared;
        if (difference != Difference::None) {
            pair.differing.emplace_back(index, difference);
        }
    }
    return pair;
}

}  // namespace

std::vector<ArrayPair> Comparison::pairs(const Scene& first, const Scene& second) {
    std::vector<ArrayPair> all;
    for (const uint32_t left : first.placesSeenFrom(0)) {
        for (const uint32_t right : second.placesSeenFrom(0)) {
            const ArrayPicture& one = first.array(left);
            const ArrayPicture& other = second.array(right);
            if (one.name == other.name && one.space == Space::Global &&
                other.space == Space::Global && one.type->name == other.type->name &&
                one.type->size == other.type->size && (one.written || other.written)) {
                all.emplace_back(pairUp(one, other)).places = {left, right};
            }
        }
    }
    return all;
}

QString Comparison::sentence(const Scene& first, const Scene& second, const ArrayPair& pair) {
    const ArrayPicture& one = first.array(pair.places[0]);
    const ArrayPicture& other = second.array(pair.places[1]);
    const QString name = QString::fromStdString(one.name);
    const bool isWhole = pair.compared == one.length && pair.compared == other.length;
    const QString compared = Words::counted(pair.compared, tr("element"), tr("elements"));
    const QString among = isWhole ? compared : tr("the %1 that both pictures hold").arg(compared);
    if (pair.differing.empty()) {
        return tr("%1 is the same in %2.").arg(name, isWhole ? tr("all %1").arg(among) : among);
    }
    const bool onlyRounds = std::ranges::all_of(
        pair.differing, [](const auto& entry) { return entry.second == Difference::Rounding; });
    const auto valueOf = [](const ArrayPicture& array, int64_t index) {
        const uint8_t* bytes = elementState(array, index).bytes;
        return bytes != nullptr ? QString::fromStdString(elementText(*array.type, bytes))
                                : tr("no value");
    };
    QStringList examples;
    for (const auto& [index, difference] : pair.differing) {
        if (std::cmp_less(examples.size(), namedElements) &&
            (onlyRounds || difference == Difference::Real)) {
            examples << QString("%1 %2 → %3")
                            .arg(Words::element(one, index), valueOf(one, index),
                                 valueOf(other, index));
        }
    }
    return (onlyRounds ? tr("%1 differs by rounding in %2 of %3: %4")
                       : tr("%1 differs in %2 of %3: %4"))
        .arg(name, Words::number(pair.differing.size()), among,
             examples.join(", ") +
                 (std::cmp_less(examples.size(), pair.differing.size()) ? ", …" : "."));
}

QStringList Comparison::setup(const PinnedRun& run) {
    const Request& request = run.request;
    QStringList facts;
    if (const auto& scene = run.result.scene) {
        facts << QString::fromStdString(scene->picture().launch->kernel) +
                     Words::brackets(scene->shape());
    }
    const auto addValue = [&](const std::string& name, const std::string& value) {
        facts << QString::fromStdString(name + " = " + value);
    };
    for (const Argument& argument :
         run.result.setup ? run.result.setup->arguments : std::vector<Argument>()) {
        if (!argument.isArray) {
            addValue(argument.name, argument.value);
        }
    }
    for (const ScalarChoice& constant : request.constants) {
        addValue(constant.name, constant.value);
    }
    for (const std::string& argument : request.programArguments) {
        facts << QString::fromStdString(argument);
    }
    const std::array orders{tr("lockstep"), tr("reverse order"), tr("thread by thread"),
                            tr("random order %1").arg(request.seed)};
    const std::string& card = run.result.lastRun->card;
    facts << (card.empty() ? orders.at(static_cast<size_t>(request.order))
                           : QString::fromStdString(card));
    if (request.gpus != 1) {
        facts << tr("%1 GPUs").arg(request.gpus);
    }
    return facts;
}

QStringList Comparison::outcome(const Report& report) {
    QStringList lines;
    for (const Finding& finding : report.findings) {
        if (finding.severity != Severity::Note) {
            lines << Words::capitalised(QString::fromStdString(finding.message));
        }
    }
    if (lines.size() > namedFindings) {
        const qsizetype rest = lines.size() - namedFindings + 1;
        lines.resize(namedFindings - 1);
        lines << tr("and %1 more").arg(rest);
    }
    if (lines.isEmpty() && report.status != Status::Finished) {
        lines << tr("The run is incomplete");
    }
    return lines;
}

}  // namespace warplens
