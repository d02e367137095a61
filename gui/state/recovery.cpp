#include "gui/state/recovery.h"

#include "gui/state/workbench.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QSaveFile>
#include <QUuid>

namespace warplens {
namespace {

constexpr int pauseMilliseconds = 400;

QJsonObject toJson(const Document& document) {
    return {{"title", document.title},
            {"path", document.path},
            {"text", QString::fromStdString(document.text)},
            {"savedText", QString::fromStdString(document.savedText)},
            {"encoding", QStringConverter::nameForEncoding(document.encoding)},
            {"byteOrderMark", document.hasByteOrderMark}};
}

Document fromJson(const QJsonObject& json) {
    Document document;
    document.title = json["title"].toString();
    document.path = json["path"].toString();
    document.text = json["text"].toString().toStdString();
    document.savedText = json["savedText"].toString().toStdString();
    document.encoding = QStringConverter::encodingForName(json["encoding"].toString().toLatin1())
                            .value_or(QStringConverter::Utf8);
    document.hasByteOrderMark = json["byteOrderMark"].toBool();
    return document;
}

QString lockOf(const QString& file) {
    return file + ".lock";
}

bool take(QLockFile& lock) {
    // A lock is stale only once its process is gone, however old it is.
    lock.setStaleLockTime(0);
    return lock.tryLock();
}

}  // namespace

Recovery::Recovery(Workbench& bench, const QString& path, QObject* parent)
    : QObject(parent), workbench(bench), folder(path),
      file(folder.filePath(QUuid::createUuid().toString(QUuid::Id128) + ".json")),
      lock(lockOf(file)) {
    pause.setSingleShot(true);
    pause.setInterval(pauseMilliseconds);
    connect(&pause, &QTimer::timeout, this, &Recovery::store);
    connect(&workbench, &Workbench::changed, this, [this] {
        if (!pause.isActive()) {
            pause.start();
        }
    });
}

Recovery::~Recovery() {
    QFile::remove(file);
}

QString Recovery::usualFolder() {
    const QString state = qEnvironmentVariable("XDG_STATE_HOME");
    return (state.startsWith('/') ? state : QDir::homePath() + "/.local/state") +
           "/warplens/unsaved";
}

QStringList Recovery::adopt() {
    QStringList titles;
    for (const QFileInfo& entry :
         folder.entryInfoList({"*.json"}, QDir::Files, QDir::Time | QDir::Reversed)) {
        QLockFile theirs(lockOf(entry.filePath()));
        QFile left(entry.filePath());
        if (!take(theirs) || !left.open(QIODevice::ReadOnly)) {
            continue;
        }
        const QJsonArray documents = QJsonDocument::fromJson(left.readAll()).array();
        for (const auto& json : documents) {
            Document document = fromJson(json.toObject());
            titles << document.title;
            workbench.restore(std::move(document));
        }
        // A damaged file is left for a person to look into.
        if (!documents.isEmpty() && store()) {
            left.remove();
        }
    }
    return titles;
}

bool Recovery::store() {
    QJsonArray documents;
    for (const Document& document : workbench.documents()) {
        if (document.isModified() && !document.isBlank()) {
            documents << toJson(document);
        }
    }
    const QByteArray bytes = documents.isEmpty() ? QByteArray() : QJsonDocument(documents).toJson();
    QString reason;
    if (bytes.isEmpty() && !stored.isEmpty()) {
        QFile::remove(file);
    } else if (bytes != stored) {
        folder.mkpath(".");
        QFile::setPermissions(folder.path(),
                              QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner);
        if (!lock.isLocked()) {
            take(lock);
        }
        QSaveFile output(file);
        if (!output.open(QIODevice::WriteOnly) || output.write(bytes) < 0 || !output.commit()) {
            reason = output.errorString();
        }
    }
    if (reason.isEmpty()) {
        stored = bytes;
    }
    if (std::exchange(failure, reason) != reason) {
        emit failureChanged(reason);
    }
    return reason.isEmpty();
}

}  // namespace warplens
