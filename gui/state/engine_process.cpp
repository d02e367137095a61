#include "gui/state/engine_process.h"

namespace warplens {

EngineProcess::EngineProcess(const QString& program, QObject* parent)
    : QObject(parent), process(this) {
    process.setProgram(program);
    process.setArguments({"--serve"});
    process.setProcessChannelMode(QProcess::ForwardedErrorChannel);
    connect(&process, &QProcess::readyReadStandardOutput, this, &EngineProcess::readAnswers);
    connect(&process, &QProcess::finished, this, &EngineProcess::ended);
    // Queued, because start() can fail on the spot, in the middle of the caller's request.
    connect(
        &process, &QProcess::errorOccurred, this,
        [this](QProcess::ProcessError error) {
            if (error == QProcess::FailedToStart) {
                emit failed(tr("The engine, %1, could not be started: %2")
                                .arg(process.program(), process.errorString()));
            }
        },
        Qt::QueuedConnection);
}

EngineProcess::~EngineProcess() {
    process.disconnect(this);
    // The end of its input tells the server to end its children and leave.
    process.closeWriteChannel();
    if (!process.waitForFinished(500)) {
        process.kill();
        process.waitForFinished(500);
    }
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
    hasAnswered = false;
    process.start();
}

void EngineProcess::readAnswers() {
    const QByteArray bytes = process.readAllStandardOutput();
    reader.append({bytes.constData(), static_cast<size_t>(bytes.size())});
    try {
        while (auto answer = reader.next<Answer>()) {
            hasAnswered = true;
            emit answered(*answer);
        }
    } catch (const std::runtime_error&) {
        // Past a damaged frame the next one cannot be found.
        process.kill();
    }
}

void EngineProcess::ended() {
    // An engine that never answered would only die again, so it waits for the next request.
    if (!hasAnswered) {
        emit failed(tr("The engine, %1, ended without answering.").arg(process.program()));
        return;
    }
    start();
    emit failed(tr("The engine ended unexpectedly and has been restarted."));
}

}  // namespace warplens
