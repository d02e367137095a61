#include "gui/state/engine_process.h"

#include "gui/state/soundness.h"

namespace warplens {
namespace {

/// ssh hands its command to a shell, which is to expand a leading "~/" and nothing else.
QString quotedForShell(const QString& path) {
    const qsizetype home = path.startsWith("~/") ? 2 : 0;
    return path.first(home) + '\'' + path.mid(home).replace('\'', R"('\'')") + '\'';
}

}  // namespace

EngineProcess::EngineProcess(QString program, QObject* parent)
    : QObject(parent), localProgram(std::move(program)), process(this) {
    connect(&process, &QProcess::readyReadStandardError, this, [this] {
        if (site.isRemote()) {
            noteComplaint(process.readAllStandardError());
        }
    });
    connect(&process, &QProcess::readyReadStandardOutput, this, &EngineProcess::readAnswers);
    connect(&process, &QProcess::finished, this, &EngineProcess::ended);
    // Queued, because start() can fail on the spot, in the middle of the caller's request.
    connect(
        &process, &QProcess::errorOccurred, this,
        [this](QProcess::ProcessError error) {
            if (error == QProcess::FailedToStart) {
                emit failed((site.isRemote() ? tr("%1 could not be started: %2")
                                             : tr("The engine, %1, could not be started: %2"))
                                .arg(process.program(), process.errorString()));
            }
        },
        Qt::QueuedConnection);
}

EngineProcess::~EngineProcess() {
    end();
}

void EngineProcess::moveTo(Computer other) {
    end();
    site = std::move(other);
}

void EngineProcess::send(const Request& request) {
    if (process.state() == QProcess::NotRunning) {
        start();
    }
    if (process.isWritable()) {
        process.write(QByteArray::fromStdString(encodeFrame(request)));
    }
}

void EngineProcess::start() {
    reader = {};
    hasAnswered = hasPrinted = false;
    complaint.clear();
    QStringList options{"--serve"};
    if (!site.isConfining) {
        options << "--no-sandbox";
    }
    if (site.isRemote()) {
        process.setProcessChannelMode(QProcess::SeparateChannels);
        // With no terminal to ask on, a question about a password or a host key must fail.
        process.start(qEnvironmentVariable("WARPLENS_SSH", "ssh"),
                      QStringList{"-T", "-o", "BatchMode=yes", "--", site.host,
                                  quotedForShell(site.checker)} +
                          options);
    } else {
        process.setProcessChannelMode(QProcess::ForwardedErrorChannel);
        process.start(localProgram, options);
    }
}

void EngineProcess::end() {
    const QSignalBlocker quiet(process);
    // The end of its input tells the server to end its children and leave.
    process.closeWriteChannel();
    if (!process.waitForFinished(500)) {
        process.kill();
        process.waitForFinished(500);
    }
}

void EngineProcess::readAnswers() {
    const QByteArray bytes = process.readAllStandardOutput();
    // Text, read as the length of the first frame, would have the reader wait for ever.
    if (site.isRemote() && !hasAnswered && !hasPrinted && bytes.size() > 3 && bytes[3] != '\0') {
        noteComplaint(tr("Logging in there prints text, which gets in the way: ").toUtf8() +
                      bytes.left(200));
        process.kill();
    }
    hasPrinted = true;
    reader.append({bytes.constData(), static_cast<size_t>(bytes.size())});
    try {
        while (auto answer = reader.next<Answer>()) {
            hasAnswered = true;
            if (isSound(answer->body)) {
                emit answered(*answer);
            }
        }
    } catch (const std::runtime_error&) {
        // Past a damaged frame the next one cannot be found.
        process.kill();
    }
}

void EngineProcess::noteComplaint(const QByteArray& text) {
    constexpr qsizetype longest = 2000;
    complaint = (complaint + text).right(longest);
}

void EngineProcess::ended() {
    if (site.isRemote()) {
        const QString what = hasAnswered ? tr("The connection to %1 has ended. F5 connects again.")
                                         : tr("The engine on %1 could not be reached.");
        emit failed((what.arg(site.host) + "\n\n" + QString::fromLocal8Bit(complaint).remove('\r'))
                        .trimmed());
        return;
    }
    // An engine that never answered would only die again, so it waits for the next request.
    if (!hasAnswered) {
        emit failed(tr("The engine, %1, ended without answering.").arg(process.program()));
        return;
    }
    start();
    emit failed(tr("The engine ended unexpectedly and has been restarted."));
}

}  // namespace warplens
