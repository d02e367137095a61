// One source text with the choices made for running it: a lesson, a file, a paste or a
// saved run.
#pragma once

#include "engine/model/model.h"

#include <QCoreApplication>
#include <QDateTime>
#include <QStringConverter>
#include <map>
#include <memory>
#include <optional>

namespace warplens {

struct Lesson;
struct Recording;

/// What a program is built and started with.
struct ProgramSettings {
    std::vector<std::string> arguments;
    /// Its stdin.
    std::string input;
    std::vector<std::string> includeFolders;

    bool operator==(const ProgramSettings&) const = default;
};

/// Only what the user or a lesson chose; the engine decides the rest.
struct RunSettings {
    std::string kernel;
    std::optional<Dim3> grid;
    std::optional<Dim3> block;
    std::optional<uint64_t> sharedBytes;
    /// In a whole program, the launch that the sizes above replace.
    uint32_t overriddenLaunch = 0;
    std::map<std::string, std::string> scalars;
    std::map<std::string, ArrayChoice> arrays;
    Order order = Order::Lockstep;
    uint64_t seed = 1;
    std::optional<Hold> hold;
    uint32_t gpus = 1;
    /// These four are as in a Request.
    std::map<std::string, std::string> constants;
    std::string referenceKernel;
    std::optional<double> tolerance;
    bool wantsSmall = false;
    ProgramSettings program;
    /// What the user has let the program read. It never comes from a file.
    std::vector<std::string> readable;

    [[nodiscard]] bool hasSizes() const { return grid || block || sharedBytes; }
    [[nodiscard]] Shape appliedTo(const Shape& shape) const;
    void clearSizes();
    /// Sizes and arguments mean nothing to another kernel, so they go.
    void chooseKernel(std::string name);
};

/// The settings that a saved run was made with.
RunSettings settingsOf(const Request& request);

struct Document {
    Q_DECLARE_TR_FUNCTIONS(Document)
public:
    QString title;
    /// Empty until it is saved.
    QString path;
    /// UTF-8.
    std::string text;
    std::string savedText;
    RunSettings settings;
    /// What Revert and Reset go back to.
    RunSettings firstSettings;
    /// Null unless the text is that of a lesson, at this place in its versions.
    std::shared_ptr<const Lesson> lesson;
    size_t version = 0;
    int64_t startTime = QDateTime::currentSecsSinceEpoch();
    /// As the file had them, so that saving changes only what the user changed.
    QStringConverter::Encoding encoding = QStringConverter::Utf8;
    bool hasByteOrderMark = false;
    /// The saved run that the text came from. Its file is never `path`.
    std::shared_ptr<const Recording> origin;
    /// The window shows that run, and none by the engine.
    bool isRecorded = false;

    [[nodiscard]] bool isBlank() const { return QByteArrayView(text).trimmed().isEmpty(); }
    [[nodiscard]] bool isModified() const { return text != savedText; }
    /// Something else has changed its file since it was opened or saved.
    [[nodiscard]] bool isOutdated() const;
    [[nodiscard]] Request request() const;
    /// Whether a finding lies in this text, and not in a header.
    [[nodiscard]] bool holds(const Finding& finding) const;

    void takeLesson(const std::shared_ptr<const Lesson>& owner, size_t place, bool keepsEdits);
    /// Takes the text and the settings of `origin`, and shows its run.
    void returnToRecording();
    /// From now on the engine runs it.
    void leaveRecording();

    /// Both give the reason of a failure, and nothing on success.
    [[nodiscard]] std::optional<QString> load(const QString& file);
    [[nodiscard]] std::optional<QString> save(const QString& file);

private:
    [[nodiscard]] std::optional<QString> loadRecording(const QString& file);
    [[nodiscard]] std::string sourcePath() const;
    void nameAfter(const QString& file);
};

}  // namespace warplens
