#include "gui/state/document.h"

#include "gui/lessons/course.h"
#include "gui/state/recording.h"

#include <QFileInfo>
#include <QSaveFile>

namespace warplens {

RunSettings settingsOf(const Request& request) {
    RunSettings settings;
    settings.kernel = request.kernel;
    if (request.gridSet) {
        settings.grid = request.shape.grid;
    }
    if (request.blockSet) {
        settings.block = request.shape.block;
    }
    if (request.sharedSet) {
        settings.sharedBytes = request.shape.sharedBytes;
    }
    settings.overriddenLaunch = request.overriddenLaunch;
    for (const ScalarChoice& choice : request.scalars) {
        settings.scalars[choice.name] = choice.value;
    }
    for (const ArrayChoice& choice : request.arrays) {
        settings.arrays[choice.name] = choice;
    }
    settings.order = request.order;
    settings.seed = request.seed;
    settings.gpus = request.gpus;
    for (const ScalarChoice& choice : request.constants) {
        settings.constants[choice.name] = choice.value;
    }
    settings.referenceKernel = request.referenceKernel;
    settings.tolerance = request.tolerance;
    settings.wantsSmall = request.wantsSmall;
    settings.program = {request.programArguments, request.input, request.includeDirs};
    return settings;
}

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
    referenceKernel.clear();
    wantsSmall = false;
    hold.reset();
}

Request Document::request() const {
    Request request;
    if (origin) {
        // What the program needs to compile and run, and the window has no controls for.
        const Request& saved = origin->request;
        request.sources = saved.sources;
        request.defines = saved.defines;
        request.standard = saved.standard;
    }
    SourceFile& source = origin ? request.sources.front() : request.sources.emplace_back();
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
    for (const auto& [name, value] : settings.constants) {
        request.constants.push_back({{}, name, value});
    }
    request.referenceKernel = settings.referenceKernel;
    request.tolerance = settings.tolerance.value_or(request.tolerance);
    request.wantsSmall = settings.wantsSmall;
    if (settings.hold) {
        request.hold = std::make_unique<Hold>(*settings.hold);
    }
    request.startTime = startTime;
    request.programArguments = settings.program.arguments;
    request.readable = settings.readable;
    request.input = settings.program.input;
    request.includeDirs = settings.program.includeFolders;
    request.wantsPicture = request.wantsFixes = request.wantsHostStory = true;
    return request;
}

bool Document::isOutdated() const {
    Document onDisk;
    return QFileInfo(path).isFile() && (onDisk.load(path) || onDisk.text != savedText);
}

bool Document::holds(const Finding& finding) const {
    return finding.line != 0 && (finding.file.empty() || finding.file == sourcePath());
}

void Document::takeLesson(const std::shared_ptr<const Lesson>& owner, size_t place,
                          bool keepsEdits) {
    lesson = owner;
    version = place;
    title = lesson->title;
    savedText = lesson->versions[place].source;
    origin = lesson->versions[place].recording;
    isRecorded = false;
    if (!keepsEdits) {
        text = savedText;
        if (origin) {
            returnToRecording();
        }
    }
}

void Document::returnToRecording() {
    text = savedText = origin->result.source;
    settings = settingsOf(origin->request);
    title = lesson ? lesson->title : QFileInfo(origin->path).fileName();
    path.clear();
    isRecorded = true;
}

void Document::leaveRecording() {
    if (std::exchange(isRecorded, false) && path.isEmpty() && !lesson) {
        title = QFileInfo(QString::fromStdString(sourcePath())).fileName();
    }
}

std::optional<QString> Document::load(const QString& file) {
    if (Recording::isIn(file) || file.endsWith(".wlrun")) {
        return loadRecording(file);
    }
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
    isRecorded = false;
    text = decoded.toStdString();
    savedText = text;
    nameAfter(file);
    return std::nullopt;
}

std::optional<QString> Document::save(const QString& file) {
    if (Recording::isIn(file) || file.endsWith(".wlrun")) {
        return tr("That name is a saved run's, and only the source is saved here. Choose a name "
                  "that ends in .cu.");
    }
    if (namesLessons(file)) {
        return tr("That name is a lesson's or a folder's, and only the source is saved here. "
                  "Choose a name that ends in .cu.");
    }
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

std::optional<QString> Document::loadRecording(const QString& file) {
    Recording recording;
    auto failure = recording.load(file);
    if (!failure) {
        origin = share(recording);
        returnToRecording();
    }
    return failure;
}

std::string Document::sourcePath() const {
    if (origin && (isRecorded || path.isEmpty())) {
        return origin->request.sources.front().path;
    }
    return path.isEmpty() ? "source.cu" : path.toStdString();
}

void Document::nameAfter(const QString& file) {
    const QFileInfo info(file);
    path = info.absoluteFilePath();
    title = info.fileName();
    lesson.reset();
    firstSettings = {};
}

}  // namespace warplens
