#include "gui/state/recording.h"

#include "engine/model/saved_run.h"
#include "gui/state/soundness.h"

#include <QFileInfo>
#include <algorithm>

namespace warplens {
namespace {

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
               return std::ranges::all_of(finding.offers, fit, &Offer::edits) &&
                      std::ranges::all_of(finding.fixes, fit, &Offer::edits);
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
        if (!isSound(answer.body)) {
            return damaged;
        }
        result.gather(answer.body);
    }
    request = std::move(*saved.request);
    if (request.sources.empty() || !isSound(request) || !result.outline || !result.report ||
        result.report->status == Status::Running) {
        return damaged;
    }
    result.source = request.sources.front().text;
    result.lastRun = result.report;
    path = QFileInfo(file).absoluteFilePath();
    return editsFit(result) ? std::nullopt : std::optional(damaged);
}

}  // namespace warplens
