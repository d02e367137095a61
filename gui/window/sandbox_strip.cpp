#include "gui/window/sandbox_strip.h"

#include "gui/state/workbench.h"
#include "gui/theme/message.h"

#include <QFileDialog>
#include <QSaveFile>

namespace warplens {
namespace {

/// Gives the reason of a failure.
std::optional<QString> copyFile(const QString& from, const QString& to) {
    QFile input(from);
    if (!input.open(QIODevice::ReadOnly)) {
        return input.errorString();
    }
    QDir().mkpath(QFileInfo(to).path());
    QSaveFile output(to);
    bool isGoing = output.open(QIODevice::WriteOnly);
    while (isGoing && !input.atEnd()) {
        constexpr qint64 piece = 1 << 20;
        isGoing = output.write(input.read(piece)) > 0;
    }
    return isGoing && output.commit() ? std::nullopt : std::optional(output.errorString());
}

QString listOf(const QStringList& files) {
    constexpr qsizetype named = 4;
    const QString list = files.mid(0, named).join(", ");
    return files.size() <= named ? list
                                 : SandboxStrip::tr("%1 and %2 more")
                                       .arg(list, QString::number(files.size() - named));
}

}  // namespace

SandboxStrip::SandboxStrip(Workbench& bench, const QString& enginePath)
    : NoticeStrip("sandboxNotice"), workbench(bench) {
    fetching.setProgram(enginePath);
    fetching.setArguments({"--get-headers"});
    fetching.setProcessChannelMode(QProcess::MergedChannels);
    connect(&fetching, &QProcess::finished, this, [this](int code) {
        const QString said = QString::fromLocal8Bit(fetching.readAll()).trimmed();
        fetchFailure = code == 0 ? QString() : said.section('\n', -1);
        workbench.run();
    });
    connect(&workbench, &Workbench::changed, this, &SandboxStrip::refresh);
}

SandboxStrip::~SandboxStrip() {
    fetching.disconnect(this);
}

void SandboxStrip::refresh() {
    // A saved run tells of another day, and may be anyone's work.
    const auto shown = workbench.document().isRecorded ? nullptr : workbench.result().report;
    const Report none;
    const Report& report = shown ? *shown : none;
    const bool isHere = !workbench.computer().isRemote();
    const auto refused =
        std::ranges::find_if_not(report.findings, &std::string::empty, &Finding::deniedPath);
    if (report.lack == wire::Lack::Toolkit && isHere) {
        offerHeaders();
    } else if (!workbench.computer().isConfining) {
        tell(tr("The sandbox is off: programs run with all your rights."), tr("Use the sandbox"),
             [this] { setConfining(true); });
    } else if (report.lack == wire::Lack::Sandbox) {
        tell(tr("There is no sandbox on this computer. Without one, a program can read, change and "
                "send all that you can."),
             tr("Run without the sandbox"), [this] { setConfining(false); });
    } else if (refused != report.findings.end()) {
        offerReading(refused->deniedPath);
    } else if (report.status != Status::Running && !report.writtenFiles.empty()) {
        offerKeeping(report);
    } else {
        hide();
    }
}

void SandboxStrip::setConfining(bool wanted) {
    Computer computer = workbench.computer();
    computer.isConfining = wanted;
    workbench.useComputer(computer);
}

void SandboxStrip::offerHeaders() {
    if (fetching.state() != QProcess::NotRunning) {
        tell(tr("Getting CUDA's headers…"));
        return;
    }
    tell(fetchFailure.isEmpty() ? tr("warplens needs CUDA's headers, and can get them from "
                                     "NVIDIA's Python packages.")
                                : fetchFailure,
         tr("Get the headers"), [this] {
             fetching.start();
             refresh();
         });
}

void SandboxStrip::offerReading(const std::string& path) {
    tell(tr("The program wants to read %1, which is outside its folder.")
             .arg(QString::fromStdString(path)),
         tr("Let it read this"), [this, path] {
             workbench.changeSettings(
                 [&](RunSettings& settings) { settings.readable.push_back(path); });
         });
}

void SandboxStrip::offerKeeping(const Report& report) {
    QStringList files;
    for (const std::string& file : report.writtenFiles) {
        files << QString::fromStdString(file);
    }
    const QString scratch = QString::fromStdString(report.scratchFolder);
    if (const Computer& computer = workbench.computer(); computer.isRemote()) {
        tell(tr("The program wrote %1. Until the next run, see %2 on %3.")
                 .arg(listOf(files), scratch, computer.host));
    } else {
        tell(tr("The program wrote %1 in a scratch folder, which the next run clears.")
                 .arg(listOf(files)),
             tr("Keep files…"), [this, scratch, files] { keep(scratch, files); });
    }
}

void SandboxStrip::keep(const QString& scratch, const QStringList& files) {
    const QString folder = QFileDialog::getExistingDirectory(
        window(), tr("Keep the files in"), QFileInfo(workbench.document().path).path());
    if (folder.isEmpty()) {
        return;
    }
    QStringList taken;
    std::ranges::copy_if(files, std::back_inserter(taken),
                         [&](const QString& file) { return QDir(folder).exists(file); });
    if (!taken.isEmpty() &&
        ask(window(), tr("Replace %1?").arg(listOf(taken)), QMessageBox::Yes) != QMessageBox::Yes) {
        return;
    }
    for (const QString& file : files) {
        if (const auto failure = copyFile(scratch + '/' + file, folder + '/' + file)) {
            complain(window(), tr("%1 could not be kept.").arg(file), *failure);
            return;
        }
    }
}

}  // namespace warplens
