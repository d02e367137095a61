#include "gui/state/examples.h"

#include <QFile>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

// A static library's resources are linked only when named, and Qt wants that outside namespaces.
static void linkResources() {  // NOLINT(misc-use-anonymous-namespace)
    Q_INIT_RESOURCE(examples);
}

namespace warplens {
namespace {

QByteArray readResource(const QString& name) {
    QFile file(":/examples/" + name);
    return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
}

std::optional<Dim3> readExtent(const QJsonValue& value) {
    if (!value.isArray()) {
        return std::nullopt;
    }
    const auto axis = [&](int at) { return static_cast<uint32_t>(value[at].toInt(1)); };
    return Dim3{axis(0), axis(1), axis(2)};
}

Fill readFill(const QString& name) {
    for (const Fill fill : wire::EnumValuesFill()) {
        if (name.compare(wire::EnumNameFill(fill), Qt::CaseInsensitive) == 0) {
            return fill;
        }
    }
    return Fill::Automatic;
}

RunSettings readSettings(const QJsonValue& entry) {
    RunSettings settings;
    settings.grid = readExtent(entry["grid"]);
    settings.block = readExtent(entry["block"]);
    for (const QString& name : entry["scalars"].toObject().keys()) {
        settings.scalars[name.toStdString()] =
            entry["scalars"][name].toVariant().toString().toStdString();
    }
    for (const QString& name : entry["arrays"].toObject().keys()) {
        const QJsonValue array = entry["arrays"][name];
        ArrayChoice& choice = settings.arrays[name.toStdString()];
        choice.fill = readFill(array["fill"].toString());
        if (array["length"].isDouble()) {
            choice.count = array["length"].toInteger();
        }
    }
    return settings;
}

}  // namespace

std::string Example::source(bool fixed) const {
    return readResource(name + (fixed ? "/fixed.cu" : "/mistake.cu")).toStdString();
}

std::vector<Example> loadExamples() {
    linkResources();
    const QJsonArray entries = QJsonDocument::fromJson(readResource("examples.json")).array();
    std::vector<Example> examples;
    for (const QJsonValue entry : entries) {
        examples.push_back({entry["name"].toString(), entry["title"].toString(),
                            entry["teaching"].toString(), entry["finding"].toString().toStdString(),
                            readSettings(entry)});
    }
    return examples;
}

}  // namespace warplens
