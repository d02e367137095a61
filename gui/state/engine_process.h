// The checker as a child process: requests go down its stdin, answers come up its stdout.
#pragma once

#include "engine/model/frames.h"

#include <QProcess>

namespace warplens {

class EngineProcess : public QObject {
    Q_OBJECT
public:
    explicit EngineProcess(const QString& program, QObject* parent = nullptr);
    ~EngineProcess() override;

    /// Starts the process if it is not running. Never waits.
    void send(const Request& request);

signals:
    /// The receiver may move the body away.
    void answered(warplens::Answer& answer);
    /// All open requests are lost.
    void failed(const QString& reason);

private:
    void start();
    void readAnswers();
    void ended();

    QProcess process;
    FrameReader reader;
    bool hasAnswered = false;
};

}  // namespace warplens
