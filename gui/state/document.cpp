#include "gui/state/document.h"

#include <QFileInfo>
#include <QSaveFile>

namespace warplens {

Shape RunSettings::appliedTo(const Shape& shape) const {
    return {grid.value_or(shape.grid), block.value_or(shape.block),
            sharedBytes.value_or(shape.sharedBytes)};
}

void RunSettings::clearSizes() {
    grid.reset();
    block.reset();
    sharedBytes.reset();
}

void RunSettings::chooseKernel(std::string name) {
    kernel = std::move(name);
    overriddenLaunch = 0;
    clearSizes();
    scalars.clear();
    arrays.clear();
}

Request Document::request() const {
    Request request;
    SourceFile& source = request.sources.emplace_back();
    source.path = sourcePath();
    source.text = text;
    request.kernel = settings.kernel;
    request.shape = settings.appliedTo({});
    request.gridSet = settings.grid.has_value();
    request.blockSet = settings.block.has_value();
    request.sharedSet = settings.sharedBytes.has_value();
    request.overriddenLaunch = settings.overriddenLaunch;
    for (const auto& [name, value] : settings.scalars) {
        ScalarChoice& choice = request.scalars.emplace_back();
        choice.name = name;
        choice.value = value;
    }
    for (const auto& [name, choice] : settings.arrays) {
        request.arrays.emplace_back(choice).name = name;
    }
    request.order = settings.order;
    request.seed = settings.seed;
    request.gpus = settings.gpus;
    request.startTime = startTime;
    request.wantsPicture = true;
    return request;
}

bool Document::holds(const Finding& finding) const {
    return finding.line != 0 && (finding.file.empty() || finding.file == sourcePath());
}

std::optional<QString> Document::load(const QString& file) {
    QFile input(file);
    if (!input.open(QIODevice::ReadOnly)) {
        return input.errorString();
    }
    constexpr qint64 largest = qint64{16} << 20;
    const QByteArray bytes = input.read(largest + 1);
    if (bytes.size() > largest) {
        return tr("It is larger than 16 MB.");
    }
    const auto marked = QStringConverter::encodingForData(bytes);
    QStringDecoder decoder(marked.value_or(QStringConverter::Utf8),
                           QStringConverter::Flag::Stateless);
    const QString decoded = decoder.decode(bytes);
    if (decoder.hasError() || decoded.contains(QChar::Null)) {
        return tr("It is not UTF-8 or UTF-16 text. Save it as UTF-8 in another editor, or copy "
                  "its text from there and paste it here.");
    }
    encoding = marked.value_or(QStringConverter::Utf8);
    hasByteOrderMark = marked.has_value();
    text = decoded.toStdString();
    savedText = text;
    nameAfter(file);
    return std::nullopt;
}

std::optional<QString> Document::save(const QString& file) {
    QStringEncoder encoder(encoding, hasByteOrderMark ? QStringConverter::Flag::WriteBom
                                                      : QStringConverter::Flag::Default);
    const QByteArray bytes = encoder.encode(QString::fromStdString(text));
    QSaveFile output(file);
    if (!output.open(QIODevice::WriteOnly) || output.write(bytes) < 0 || !output.commit()) {
        return output.errorString();
    }
    savedText = text;
    nameAfter(file);
    return std::nullopt;
}

std::string Document::sourcePath() const {
    return path.isEmpty() ? "source.cu" : path.toStdString();
}

void Document::nameAfter(const QString& file) {
    const QFileInfo info(file);
    path = info.absoluteFilePath();
    title = info.fileName();
    example.reset();
}

}  // namespace warplens
