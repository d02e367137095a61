// The checker as a child process: requests go down its stdin, answers come up its stdout.
// On another computer the child is ssh, or the program that WARPLENS_SSH names.
#pragma once

#include "engine/model/frames.h"
#include "gui/state/computer.h"

#include <QProcess>

namespace warplens {

class EngineProcess : public QObject {
    Q_OBJECT
public:
    explicit EngineProcess(QString program, QObject* parent = nullptr);
    ~EngineProcess() override;

    [[nodiscard]] const Computer& computer() const { return site; }
    /// Ends the process without a signal; all open requests are lost.
    void moveTo(Computer other);
    /// Starts the process if it is not running. Never waits.
    void send(const Request& request);

signals:
    /// The receiver may move the body away.
    void answered(warplens::Answer& answer);
    /// All open requests are lost.
    void failed(const QString& reason);

private:
    void start();
    void end();
    void readAnswers();
    void noteComplaint(const QByteArray& text);
    void ended();

    QString localProgram;
    Computer site;
    QProcess process;
    FrameReader reader;
    /// The end of what ssh wrote to stderr.
    QByteArray complaint;
    bool hasPrinted = false;
    bool hasAnswered = false;
};

}  // namespace warplens
