#include "gui/state/recording.h"

#include "engine/model/saved_run.h"
#include "engine/model/values.h"

#include <QFileInfo>
#include <algorithm>

namespace warplens {
namespace {

// The verifier vouches for the buffer's structure. These vouch for the numbers that views index by.

bool isSound(const ElementType& type) {
    return type.size != 0 && std::ranges::all_of(type.fields, [&](const Field& field) {
               return field.offset + scalarSize(field.scalar) <= type.size;
           });
}

bool isSound(const Picture& picture) {
    constexpr uint64_t mostDrawnThreads = uint64_t{1} << 20;
    const Shape& shape = picture.launch->shape;
    const uint64_t threads = shape.block.count();
    const bool drawable =
        picture.blocks.empty() ||
        (threads != 0 && threads <= mostDrawnThreads / picture.blocks.size() &&
         std::ranges::is_sorted(picture.blocks) && picture.blocks.back() < shape.grid.count());
    return drawable && std::ranges::all_of(picture.arrays, [](const ArrayPicture& array) {
               return isSound(*array.type);
           });
}

bool isSound(const Trial& trial) {
    const auto valueBytes = [](const TrialValues& own) { return own.values.size(); };
    const auto referenceBytes = [](const TrialArray& array) { return array.reference.size(); };
    for (const TrialBuild& build : trial.builds) {
        for (const TrialOutcome& outcome : build.outcomes) {
            if (!std::ranges::equal(outcome.arrays, trial.arrays, {}, valueBytes, referenceBytes)) {
                return false;
            }
        }
    }
    return std::ranges::all_of(trial.arrays,
                               [](const TrialArray& array) { return isSound(*array.type); });
}

bool fits(const std::vector<TextEdit>& edits, const std::string& text) {
    uint64_t end = 0;
    for (const TextEdit& edit : edits) {
        if (edit.offset < end) {
            return false;
        }
        end = uint64_t{edit.offset} + edit.length;
    }
    return end <= text.size();
}

bool editsFit(const RunResult& result) {
    const auto fit = [&](const std::vector<TextEdit>& edits) { return fits(edits, result.source); };
    return std::ranges::all_of(result.outline->syncPoints, fit, &SyncPoint::toggle) &&
           std::ranges::all_of(result.outline->barrierSlots, fit, &BarrierSlot::insert) &&
           std::ranges::all_of(result.report->findings, [&](const Finding& finding) {
               return std::ranges::all_of(finding.offers, fit, &Offer::edits);
           });
}

}  // namespace

bool Recording::isIn(const QString& file) {
    constexpr qsizetype header = 8;
    QFile input(file);
    // Peeking into a pipe would take the bytes from whoever reads it next.
    if (!QFileInfo(file).isFile() || !input.open(QIODevice::ReadOnly)) {
        return false;
    }
    const QByteArray start = input.read(header);
    // The offset before the identifier is small, which tells it from a text such as "int WLRN".
    return start.size() == header && start.contains('\0') &&
           wire::SavedRunBufferHasIdentifier(start.constData());
}

std::optional<QString> Recording::load(const QString& file) {
    QFile input(file);
    if (!input.open(QIODevice::ReadOnly)) {
        return input.errorString();
    }
    if (input.size() > qint64{1} << 30) {
        return tr("It is larger than 1 GB.");
    }
    QString damaged = tr("This saved run is damaged or incomplete. Copy or save it again.");
    const QByteArray bytes = input.readAll();
    flatbuffers::Verifier verifier(reinterpret_cast<const uint8_t*>(bytes.constData()),
                                   bytes.size());
    if (!wire::VerifySavedRunBuffer(verifier)) {
        return damaged;
    }
    const wire::SavedRun* root = wire::GetSavedRun(bytes.constData());
    if (root->format() > savedRunFormat) {
        return tr("A newer warplens saved this run, in format %1. This one reads up to format %2.")
            .arg(root->format())
            .arg(savedRunFormat);
    }
    SavedRun saved;
    root->UnPackTo(&saved);
    for (Answer& answer : saved.answers) {
        const Picture* picture = answer.body.AsPicture();
        const Trial* trial = answer.body.AsTrial();
        if ((picture != nullptr && !isSound(*picture)) || (trial != nullptr && !isSound(*trial))) {
            return damaged;
        }
        result.gather(answer.body);
    }
    request = std::move(*saved.request);
    if (request.sources.empty() || !result.outline || !result.report ||
        result.report->status == Status::Running) {
        return damaged;
    }
    result.source = request.sources.front().text;
    result.lastRun = result.report;
    path = QFileInfo(file).absoluteFilePath();
    return editsFit(result) ? std::nullopt : std::optional(damaged);
}

}  // namespace warplens
