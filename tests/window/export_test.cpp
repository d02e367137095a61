// Views as pictures and arrays as tables, from the menus and from the command line.
#include "tests/window/driver.h"

#include "gui/export/view_picture.h"
#include "gui/export/views.h"

#include <QApplication>
#include <QClipboard>
#include <QFileDialog>
#include <QLineEdit>
#include <QMenu>
#include <QMenuBar>
#include <QMimeData>
#include <QProcess>
#include <QTemporaryDir>
#include <QXmlStreamReader>

namespace warplens {
namespace {

QByteArray bytesOf(const QString& path) {
    QFile file(path);
    return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
}

/// Empty where the SVG is not well formed.
QStringList textsOf(const QByteArray& svg) {
    QStringList texts;
    QXmlStreamReader reader(svg);
    while (!reader.atEnd()) {
        if (reader.readNext() == QXmlStreamReader::StartElement && reader.name() == u"text") {
            texts << reader.readElementText().trimmed();
        }
    }
    return reader.hasError() ? QStringList() : texts;
}

/// Pastes the path into the file dialog that `open` leads to, for as long as that stays open.
void saveAs(Driver& user, const QString& path, const std::function<void()>& open) {
    bool answered = false;
    QTimer watch;
    QObject::connect(&watch, &QTimer::timeout, [&] {
        auto* dialog = qobject_cast<QFileDialog*>(QApplication::activeModalWidget());
        if (dialog != nullptr && dialog->isActiveWindow()) {
            auto* name = dialog->findChild<QLineEdit*>("fileNameEdit");
            QApplication::clipboard()->setText(path);
            name->selectAll();
            QTest::keyClick(name, Qt::Key_V, Qt::ControlModifier);
            QTest::keyClick(name, Qt::Key_Return);
            answered = true;
        }
    });
    watch.start(5);
    open();
    Driver::waitUntil([&] { return answered; });
    user.window.activateWindow();
    Driver::waitUntil([&] { return user.window.isActiveWindow(); });
    user.settle();
}

void chooseInSubmenu(Driver& user, const QString& name, const QString& entry) {
    QMenuBar& bar = *user.window.menuBar();
    auto* file = bar.findChild<QMenu*>("file");
    auto* submenu = user.window.findChild<QMenu*>(name);
    QTest::mouseClick(&bar, Qt::LeftButton, {}, bar.actionGeometry(file->menuAction()).center());
    const auto leadsThere = [&](const QAction* action) { return action->menu() == submenu; };
    const QList<QAction*> entries = file->actions();
    QTest::mouseClick(file, Qt::LeftButton, {},
                      file->actionGeometry(*std::ranges::find_if(entries, leadsThere)).center());
    Driver::waitUntil([&] { return submenu->isVisible(); });
    for (QAction* action : submenu->actions()) {
        if (action->text() == entry) {
            QTest::mouseClick(submenu, Qt::LeftButton, {},
                              submenu->actionGeometry(action).center());
            return;
        }
    }
    throw std::runtime_error("the menu lacks " + entry.toStdString());
}

class ExportTest : public QObject {
    Q_OBJECT
    QTemporaryDir folder;

    struct Outcome {
        int status = 0;
        QString complaint;
    };

    Outcome runWithoutDisplay(const QStringList& arguments) {
        QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
        for (const char* name : {"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"}) {
            environment.remove(name);
        }
        QProcess process;
        process.setProcessEnvironment(environment);
        process.setWorkingDirectory(folder.path());
        process.start(WARPLENS_WINDOW, arguments);
        process.waitForFinished(-1);
        return {process.exitStatus() == QProcess::NormalExit ? process.exitCode() : -1,
                process.readAllStandardError()};
    }

private slots:
    void theMapIsExportedInEachFormat() {
        Driver user;
        const QSize size = user.map().size();
        for (const char* name : {"map.svg", "map.pdf", "bare"}) {
            saveAs(user, folder.filePath(name),
                   [&] { QTest::keyClick(&user.editor(), Qt::Key_E, Qt::ControlModifier); });
        }
        const QStringList texts = textsOf(bytesOf(folder.filePath("map.svg")));
        QVERIFY(texts.contains("block 1") && texts.contains("out") && texts.contains("race"));
        QVERIFY(!texts.contains("Rows…"));
        QVERIFY(!bytesOf(folder.filePath("map.svg")).contains("<image"));
        // A name with no ending takes the format of the export before.
        for (const char* name : {"map.pdf", "bare.pdf"}) {
            const QByteArray pdf = bytesOf(folder.filePath(name));
            QVERIFY(pdf.startsWith("%PDF") && pdf.contains("/FontFile2"));
        }
        QCOMPARE(user.map().size(), size);
    }

    void aViewThatIsBehindComesToTheFront() {
        Driver user;
        const QString path = folder.filePath("plot.svg");
        saveAs(user, path, [&] { chooseInSubmenu(user, "exportViews", "Values"); });
        QVERIFY(textsOf(bytesOf(path)).contains("index"));
        QVERIFY(user.shows("valuePlot"));
    }

    void aViewIsCopied() {
        Driver user;
        QApplication::clipboard()->clear();
        user.press(user.map(), Qt::Key_C, Qt::ControlModifier | Qt::ShiftModifier);
        QCOMPARE(QApplication::clipboard()->image().width(), 2 * user.map().width());

        chooseInSubmenu(user, "copyViews", "Findings");
        const QByteArray svg = QApplication::clipboard()->mimeData()->data("image/svg+xml");
        // The card's last paragraph has to be scrolled to on the screen.
        QVERIFY(textsOf(svg).join(' ').contains("real GPU"));
    }

    void everyViewKeepsTheUsersTextAsText() {
        Driver user;
        user.pasteOverAll(
            "#include <cstdio>\n__global__ void mark(int* a) { a[threadIdx.x] = 1; }\n"
            "int main() { // </text> & \x01\n    int* a;\n    cudaMalloc(&a, 8);\n"
            "    mark<<<1, 3>>>(a);\n    printf(\"<b>&amp; \\x02\\x1b\\n\");\n}\n");
        const QString path = folder.filePath("view.svg");
        for (const NamedView& view : viewsOf(user.window)) {
            user.workbench().showView(view.name);
            user.settle();
            QCOMPARE(ViewPicture::save(*view.widget, path), std::nullopt);
            const QStringList texts = textsOf(bytesOf(path));
            QVERIFY2(!texts.isEmpty(), qPrintable(view.name));
            QVERIFY(view.name != "output" || texts.join(' ').contains("<b>&amp;"));
        }
    }

    void aWrongEndingIsRefused() {
        Driver user;
        const QString path = folder.filePath("map.cu");
        QVERIFY(ViewPicture::save(user.map(), path).value_or("").contains(".svg"));
        QVERIFY(!QFile::exists(path));
    }

    void arraysBecomeTables() {
        Driver user("shapes.cu");
        const auto tableOf = [&](const QString& array) {
            const QString path = folder.filePath(array + ".csv");
            saveAs(user, path, [&] { chooseInSubmenu(user, "exportArrays", array); });
            Driver::waitUntil([&] { return QFile::exists(path); });
            return bytesOf(path).split('\n');
        };
        const QList<QByteArray> particles = tableOf("particles");
        QCOMPARE(particles[0], "index,particles.position,particles.speed,particles.steps");
        QCOMPARE(particles[2], "1,1.5,,7");
        user.choose("launch", "fillVolume");
        QCOMPARE(tableOf("volume")[3], "100,101,102,103");
    }

    void theCommandLineNeedsNoDisplay() {
        const QString source = Driver::sourcePath("shapes.cu");
        QCOMPARE(runWithoutDisplay({source, "--export", "slide.png", "--size", "640x360"}).status,
                 0);
        QCOMPARE(QImage(folder.filePath("slide.png")).width(), 1280);
        QCOMPARE(runWithoutDisplay({source, "--export=tiles.svg", "--launch", "3"}).status, 0);
        QVERIFY(textsOf(bytesOf(folder.filePath("tiles.svg"))).contains("tile"));
    }

    void exportedFindingsHaveTheirFixes() {
        const QString source = Driver::sourcePath("swapped_terms.cu");
        QCOMPARE(runWithoutDisplay({source, "--export", "cards.svg", "--view", "findings"}).status,
                 0);
        QVERIFY(textsOf(bytesOf(folder.filePath("cards.svg"))).join(' ').contains("Tried"));
    }

    void aLongArrayIsExportedWhole() {
        QFile source(folder.filePath("long.cu"));
        QVERIFY(source.open(QIODevice::WriteOnly));
        source.write("__global__ void set(int* a) { a[threadIdx.x * 30000] = 5; }\n"
                     "int main() { int* a; cudaMalloc(&a, 400000); set<<<1, 4>>>(a); }\n");
        source.close();
        QCOMPARE(runWithoutDisplay({"long.cu", "--export", "a.csv", "--array", "a"}).status, 0);
        const QList<QByteArray> lines = bytesOf(folder.filePath("a.csv")).split('\n');
        QCOMPARE(lines.size(), 100'002);
        QCOMPARE(lines[90'001], "90000,5");
        QCOMPARE(lines[90'002], "90001,");
    }

    void theCommandLineSaysWhatIsWrong_data() {
        QTest::addColumn<QStringList>("arguments");
        QTest::addColumn<QString>("complaint");
        const QString source = Driver::sourcePath("swapped_terms.cu");
        const auto row = [](const char* complaint, const QStringList& arguments) {
            QTest::newRow(complaint) << arguments << complaint;
        };
        row("has to end in", {source, "--export", "kept.gif"});
        row("needs a file", {"--export", "kept.png"});
        row("absent.cu", {"absent.cu", "--export", "kept.png"});
        row("does not run", {Driver::sourcePath("fragment.cu"), "--export", "kept.png"});
        row("It has: map", {source, "--export", "kept.png", "--view", "nothing"});
        row("one of: marks", {source, "--export", "kept.png", "--array", "nothing"});
        row("the run has 2", {source, "--export", "kept.png", "--launch", "3"});
        row("--size", {source, "--export", "kept.png", "--size", "large"});
        row("cannot be written", {source, "--export", "absent/kept.png"});
    }

    void theCommandLineSaysWhatIsWrong() {
        QFETCH(const QStringList, arguments);
        QFETCH(const QString, complaint);
        QFile earlier(folder.filePath("kept.png"));
        QVERIFY(earlier.open(QIODevice::WriteOnly));
        earlier.write("earlier");
        earlier.close();
        const Outcome outcome = runWithoutDisplay(arguments);
        QCOMPARE(outcome.status, 1);
        QVERIFY2(outcome.complaint.contains(complaint), qPrintable(outcome.complaint));
        QCOMPARE(bytesOf(earlier.fileName()), "earlier");
    }
};

}  // namespace
}  // namespace warplens

QTEST_MAIN(warplens::ExportTest)
#include "export_test.moc"
