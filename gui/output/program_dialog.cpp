#include "gui/output/program_dialog.h"

#include "gui/launch/gpu_chooser.h"
#include "gui/state/workbench.h"
#include "gui/theme/theme.h"
#include "gui/theme/widgets.h"

#include <QDir>
#include <QFileDialog>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QProcess>
#include <QSpinBox>

namespace warplens {
namespace {

QPlainTextEdit* makeLines(const QString& name, const QString& placeholder, int height) {
    auto* field = named(withRole(new QPlainTextEdit, "card"), name);
    field->setPlaceholderText(placeholder);
    field->setTabChangesFocus(true);
    field->setLineWrapMode(QPlainTextEdit::NoWrap);
    field->setFixedHeight(theme::px(height));
    return field;
}

}  // namespace

ProgramDialog::ProgramDialog(Workbench& bench, QWidget* parent)
    : QDialog(parent), workbench(bench), arguments(named(new QLineEdit, "programArguments")),
      input(makeLines("programInput", tr("What the program reads from stdin"), 90)),
      folders(makeLines("includeFolders", tr("One on each line"), 56)),
      gpus(makeSpinBox("gpuCount", 1, GpuChooser::mostGpus)),
      problem(named(makeParagraph({}, "caution"), "programProblem")) {
    setObjectName("programDialog");
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(tr("Arguments and input"));
    setMinimumWidth(theme::px(460));
    const RunSettings& settings = workbench.document().settings;
    arguments->setText(argumentLine(settings.program.arguments));
    arguments->setPlaceholderText(tr("1024 \"two words\""));
    input->setPlainText(QString::fromStdString(settings.program.input));
    for (const std::string& folder : settings.program.includeFolders) {
        folders->appendPlainText(QString::fromStdString(folder));
    }
    gpus->setValue(clampToInt(settings.gpus));
    problem->hide();

    QPushButton* browse = makeButton(tr("Add a folder…"), "addFolder", "link");
    QPushButton* cancel = makeButton(tr("Cancel"), "cancel");
    QPushButton* run = makeButton(tr("Run"), "runProgram");
    browse->setVisible(!workbench.computer().isRemote());
    browse->setAutoDefault(false);
    QVBoxLayout* column = makeColumn(this, {16, 14, 16, 14}, 5);
    const auto addField = [column](const QString& title, QWidget* field,
                                   QWidget* beside = nullptr) {
        field->setAccessibleName(title);
        column->addLayout(makeRow({makeLabel(title, "heading"), nullptr, beside}));
        column->addWidget(field);
    };
    addField(tr("Arguments"), arguments);
    addField(tr("Input"), input);
    addField(tr("Include folders"), folders, browse);
    addField(tr("GPUs"), gpus);
    column->addWidget(problem);
    column->addLayout(makeRow({nullptr, cancel, run}));
    run->setDefault(true);
    connect(browse, &QPushButton::clicked, this, &ProgramDialog::chooseFolder);
    connect(cancel, &QPushButton::clicked, this, &QDialog::reject);
    connect(run, &QPushButton::clicked, this, &ProgramDialog::apply);
}

QString ProgramDialog::argumentLine(const std::vector<std::string>& all) {
    QStringList words;
    for (const std::string& argument : all) {
        const QString word = QString::fromStdString(argument).replace('"', R"(""")");
        words << (std::ranges::any_of(word, [](QChar c) { return c.isSpace(); }) ? '"' + word + '"'
                                                                                 : word);
    }
    return words.join(' ');
}

void ProgramDialog::chooseFolder() {
    const QString folder = QFileDialog::getExistingDirectory(this, tr("Add an include folder"));
    if (!folder.isEmpty()) {
        folders->appendPlainText(folder);
    }
}

void ProgramDialog::apply() {
    ProgramSettings program;
    for (const QString& argument : QProcess::splitCommand(arguments->text())) {
        program.arguments.push_back(argument.toStdString());
    }
    program.input = input->toPlainText().toStdString();
    const QDir home = QFileInfo(workbench.document().path).absoluteDir();
    for (const QString& line : folders->toPlainText().split('\n')) {
        QString folder = line.trimmed();
        if (folder.isEmpty()) {
            continue;
        }
        if (!workbench.computer().isRemote()) {
            folder = QDir::cleanPath(folder.startsWith("~/") ? QDir::homePath() + folder.mid(1)
                                                             : home.absoluteFilePath(folder));
            if (!QFileInfo(folder).isDir()) {
                showText(problem, tr("There is no folder %1.").arg(folder));
                return;
            }
        }
        program.includeFolders.push_back(folder.toStdString());
    }
    gpus->interpretText();
    workbench.changeSettings([&](RunSettings& settings) {
        settings.program = program;
        settings.gpus = gpus->value();
    });
    accept();
}

}  // namespace warplens
