#include "gui/export/csv_writer.h"

#include "engine/model/regions.h"
#include "engine/model/values.h"
#include "gui/arrays/array_shelf.h"
#include "gui/state/workbench.h"

namespace warplens {
namespace {

constexpr uint64_t bytesPerPatch = uint64_t{64} << 20;
constexpr size_t bytesPerWrite = size_t{1} << 16;

std::string quoted(const std::string& text) {
    if (text.find_first_of(",\"\r\n") == std::string::npos) {
        return text;
    }
    return '"' + QString::fromStdString(text).replace('"', "\"\"").toStdString() + '"';
}

}  // namespace

CsvWriter::CsvWriter(const Workbench& bench, ArrayShelf& arrays, uint32_t place,
                     const QString& path, Done whenDone)
    : QObject(&arrays), workbench(bench), shelf(arrays), whole(bench.result().scene),
      scene(bench.scene()), array(scene->array(place)),
      rowLength(array.type->fields.size() == 1 ? shelf.foldOf(array).rowLength : 0), file(path),
      done(std::move(whenDone)) {
    QTimer::singleShot(0, this, &CsvWriter::start);
}

void CsvWriter::start() {
    const QString name = QString::fromStdString(array.name);
    const bool isCovered = array.marks.size() == array.length;
    if (array.type->fields.empty()) {
        finish(tr("The elements of %1 are not numbers.").arg(name));
    } else if (!isCovered && (!workbench.canReplay() || array.space == Space::Shared)) {
        finish(tr("Only a part of %1 is at hand. Run the source again, and then export it.")
                   .arg(name));
    } else if (!isCovered && scene->step() != nullptr) {
        finish(tr("%1 is too long to be exported at a step. Go to the launch's end.").arg(name));
    } else if (!file.open(QIODevice::WriteOnly)) {
        finish(tr("%1 cannot be written: %2").arg(file.fileName(), file.errorString()));
    } else {
        if (rowLength == 0) {
            pending = "index";
            for (const Field& field : array.type->fields) {
                pending += ',' + quoted(array.name + (field.name.empty() ? "" : ".") + field.name);
            }
            pending += '\n';
        }
        while (isCovered && written < array.length) {
            add(elementState(array, static_cast<int64_t>(written)));
        }
        fetchRest();
    }
}

void CsvWriter::fetchRest() {
    if (written == array.length) {
        file.write(pending.data(), std::ssize(pending));
        finish(file.commit()
                   ? std::nullopt
                   : std::optional(
                         tr("%1 cannot be written: %2").arg(file.fileName(), file.errorString())));
        return;
    }
    ArrayRegion region;
    region.array = array.id;
    region.top = written;
    region.rows = std::min(
        {array.length - written, mostPatchElements, divideUp(bytesPerPatch, array.type->size)});
    region.columns = 1;
    region.wantsWriters = false;
    shelf.fetch(region, [this, count = region.rows](const std::shared_ptr<const Patch>& patch) {
        if (!patch || patch->marks.size() != count || workbench.result().scene != whole) {
            finish(tr("The run changed or failed before all of %1 had come.")
                       .arg(QString::fromStdString(array.name)));
            return;
        }
        for (size_t place = 0; place < count; ++place) {
            add(elementState(array, *patch, place));
        }
        fetchRest();
    });
}

void CsvWriter::add(const ElementState& state) {
    const std::vector<Field>& fields = array.type->fields;
    if (rowLength == 0) {
        pending += std::to_string(written) + ',';
    }
    for (size_t at = 0; at < fields.size(); ++at) {
        // Only the first eight fields of a struct are known to be set one by one.
        const bool isSet = state.bytes != nullptr || (state.fields != nullptr && at < 8 &&
                                                      (state.unsetFields >> at & 1) == 0);
        pending += isSet ? scalarText(fields[at].scalar, state.fields + fields[at].offset) : "";
        pending += ',';
    }
    ++written;
    if (rowLength == 0 || written % rowLength == 0 || written == array.length) {
        pending.back() = '\n';
    }
    if (pending.size() >= bytesPerWrite) {
        file.write(pending.data(), std::ssize(pending));
        pending.clear();
    }
}

void CsvWriter::finish(const std::optional<QString>& problem) {
    deleteLater();
    done(problem);
}

}  // namespace warplens
