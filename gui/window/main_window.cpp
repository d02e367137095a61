#include "gui/window/main_window.h"

#include "gui/arrays/array_panel.h"
#include "gui/arrays/array_shelf.h"
#include "gui/compare/compare_panel.h"
#include "gui/editor/find_bar.h"
#include "gui/editor/source_editor.h"
#include "gui/export/export_actions.h"
#include "gui/findings/findings_panel.h"
#include "gui/fixes/fix_finder.h"
#include "gui/host/host_panel.h"
#include "gui/inspector/origins_page.h"
#include "gui/launch/arguments_panel.h"
#include "gui/launch/constants_panel.h"
#include "gui/launch/launch_panel.h"
#include "gui/lessons/curtain.h"
#include "gui/lessons/exercise_row.h"
#include "gui/lessons/lesson_commands.h"
#include "gui/lessons/lesson_strip.h"
#include "gui/lessons/tutor.h"
#include "gui/map/map_panel.h"
#include "gui/orders/orders_page.h"
#include "gui/performance/performance_panel.h"
#include "gui/rounds/rounds_page.h"
#include "gui/sync/sync_panel.h"
#include "gui/theme/theme.h"
#include "gui/theme/widgets.h"
#include "gui/time/time_bar.h"
#include "gui/window/commands.h"
#include "gui/window/computer_bar.h"
#include "gui/window/control_columns.h"
#include "gui/window/detail_tabs.h"
#include "gui/window/file_actions.h"
#include "gui/window/preferences.h"
#include "gui/window/recovery_strip.h"
#include "gui/window/sandbox_strip.h"
#include "gui/window/stage.h"
#include "gui/window/top_bar.h"
#include "gui/window/usual_commands.h"

#include <QCloseEvent>
#include <QMenu>
#include <QMimeData>
#include <QSplitter>

namespace warplens {
namespace {

/// Its picture shows best what the window is for.
constexpr size_t openingLesson = 2;

/// A part of a splitter: its size in a window of the default size, and its share of any more.
struct Part {
    QWidget* widget;
    int size;
    int stretch;
};

QSplitter* split(Qt::Orientation orientation, const char* role, Part first, Part second) {
    auto* splitter = withRole(new QSplitter(orientation), role);
    splitter->setHandleWidth(*role == '\0' ? 1 : 8);
    splitter->setChildrenCollapsible(false);
    for (const Part& part : {first, second}) {
        splitter->addWidget(part.widget);
        splitter->setStretchFactor(splitter->count() - 1, part.stretch);
    }
    splitter->setSizes({first.size, second.size});
    return splitter;
}

/// While `details` wants room, the splitter's second part gets at least `share` of the whole.
void lendRoom(QSplitter* splitter, DetailTabs* details, double share) {
    QObject::connect(details, &DetailTabs::roomWanted, splitter,
                     [splitter, share, before = QList<int>()](bool wanted) mutable {
                         // While presenting, the parts are hidden or elsewhere.
                         if (splitter->count() < 2 || splitter->sizes().contains(0)) {
                             before.clear();
                             return;
                         }
                         if (!wanted) {
                             if (!before.isEmpty()) {
                                 splitter->setSizes(before);
                             }
                             return;
                         }
                         before = splitter->sizes();
                         const int whole = before.first() + before.last();
                         const int second = std::max(before.last(), qRound(whole * share));
                         splitter->setSizes({whole - second, second});
                     });
}

QWidget* wrapped(QWidget* content, const char* role, const QMargins& margins) {
    auto* frame = withRole(new QFrame, role);
    makeColumn(frame, margins, 0)->addWidget(content);
    return frame;
}

}  // namespace

MainWindow::MainWindow(const QString& enginePath, const QString& file)
    : bench(enginePath), guide(new Tutor(bench, this)), files(new FileActions(bench, this)),
      preferences(new Preferences(bench, *this)) {
    theme::apply(*this);
    setWindowIcon(QIcon(":/icons/warplens.svg"));
    setAcceptDrops(true);
    resize(1366, 768);

    QWidget* source = makeSourceSide();
    const int sourceWidth = source->findChild<SourceEditor*>()->sizeHint().width();
    auto* content = new QWidget;
    QVBoxLayout* column = makeColumn(content, {}, 0);
    column->addWidget(new TopBar(bench));
    auto* computer = new ComputerBar(bench);
    connect(files, &FileActions::anotherComputerWanted, computer, &ComputerBar::askForComputer);
    column->addWidget(computer);
    // The strip shows and hides by itself; its frame keeps it from an audience.
    QWidget* recovery = wrapped(new RecoveryStrip(bench), "", {});
    column->addWidget(recovery);
    column->addWidget(new SandboxStrip(bench, enginePath));
    column->addWidget(new LessonStrip(bench, *guide));
    panels.columns = named(split(Qt::Horizontal, "", {source, sourceWidth, 0},
                                 {makeResultSide(), width() - sourceWidth, 1}),
                           "columns");
    column->addWidget(panels.columns, 1);
    setCentralWidget(content);
    addUsualCommands(*this, bench, *panels.editor);
    addLecturing(enginePath);
    connect(presenter, &Presenter::presentingChanged, recovery, &QWidget::setHidden);
    buildMenuBar(*this);
    files->listDocumentsIn(findChild<QMenu*>("file"));

    connect(&bench, &Workbench::changed, this,
            [this] { setWindowTitle(tr("%1 – warplens").arg(bench.document().title)); });
    if (file.isEmpty() || !files->open(file)) {
        guide->start(guide->course().at(openingLesson));
    }
    findChild<SourceEditor*>()->setFocus();
}

MainWindow::~MainWindow() {
    // The panels refer to the workbench, which as a member would go before them.
    delete takeCentralWidget();
}

void MainWindow::remember() {
    preferences->restore();
}

void MainWindow::closeEvent(QCloseEvent* event) {
    event->setAccepted(files->mayQuit());
    if (event->isAccepted()) {
        presenter->setPresenting(false);
        preferences->store();
    }
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
    const QMimeData* dragged = event->mimeData();
    if (dragged->hasUrls() ? dragged->urls().value(0).isLocalFile() : dragged->hasText()) {
        event->setDropAction(Qt::CopyAction);
        event->accept();
    }
}

void MainWindow::dropEvent(QDropEvent* event) {
    const QMimeData* dropped = event->mimeData();
    if (dropped->hasUrls()) {
        files->open(dropped->urls().value(0).toLocalFile());
    } else {
        bench.newDocument();
        bench.replaceProgram(dropped->text().toStdString());
    }
    event->setDropAction(Qt::CopyAction);
    event->accept();
}

void MainWindow::addLecturing(const QString& enginePath) {
    auto* bar = findChild<TopBar*>();
    auto* lessons = new LessonCommands(bench, *guide, enginePath, this);
    presenter = new Presenter(bench, *guide, panels, *this);
    connect(bar, &TopBar::galleryWanted, lessons, &LessonCommands::showGallery);
    connect(bar, &TopBar::revealWanted, guide, &Tutor::hideOrReveal);
    connect(bar, &TopBar::presentWanted, presenter, &Presenter::toggle);
    connect(presenter, &Presenter::presentingChanged, bar, &TopBar::setPresenting);
    connect(findChild<ExerciseRow*>(), &ExerciseRow::repairPassed, findChild<FixFinder*>(),
            &FixFinder::noteRepair);
    connect(lessons, &LessonCommands::openWanted, files, &FileActions::open);
    connect(preferences, &Preferences::openWanted, files, &FileActions::open);
}

QWidget* MainWindow::makeSourceSide() {
    panels.controls = new ControlColumns({new LaunchPanel(bench), new ArgumentsPanel(bench)},
                                         {new ConstantsPanel(bench), new SyncPanel(bench)});
    panels.editor = named(new SourceEditor(bench), "source");
    QWidget* sheet = wrapped(panels.editor, "sheet", {0, 6, 0, 0});
    sheet->layout()->addWidget(new FindBar(*panels.editor));
    panels.sourceSide = named(
        split(Qt::Vertical, "", {sheet, 464, 1}, {named(panels.controls, "controls"), 240, 0}),
        "sourceSide");
    return panels.sourceSide;
}

QWidget* MainWindow::makeResultSide() {
    auto* details = new DetailTabs(bench);
    panels.findings =
        Curtain::around(wrapped(named(new FindingsPanel(bench), "findings"), "card", {3, 3, 3, 3}),
                        bench, Hidden::Findings);
    panels.details = Curtain::around(details, bench, Hidden::Results);
    QSplitter* below =
        split(Qt::Horizontal, "desk", {panels.findings, 340, 1}, {panels.details, 420, 1});
    auto* stage = new Stage(bench);
    auto* shelf = new ArrayShelf(bench, this);
    auto* arrays = new ArrayPanel(bench, *shelf);
    new ExportActions(bench, *shelf, this);
    stage->addPage(new MapPanel(bench, *shelf), tr("Map"));
    stage->addPage(arrays, tr("Whole arrays"), [arrays] { return arrays->isOffered(); });
    auto* rounds = new RoundsPage(bench);
    stage->addPage(rounds, tr("Rounds"), [rounds] { return rounds->isOffered(); });
    auto* orders = new OrdersPage(bench);
    stage->addPage(orders, tr("Both orders"), [orders] { return orders->isOffered(); });
    auto* origins = new OriginsPage(bench);
    stage->addPage(origins, tr("Origins"), [origins] { return origins->isOffered(); });
    stage->addPage(new HostPanel(bench), tr("Host"),
                   [this] { return HostPanel::isOffered(bench); });
    stage->addPage(new PerformancePanel(bench), tr("Performance"),
                   [this] { return PerformancePanel::isOffered(bench); });
    stage->addPage(new ComparePanel(bench, *shelf), tr("Compare"),
                   [this] { return ComparePanel::isOffered(bench); });
    stage->addFooter(new TimeBar(bench));
    QSplitter* side = split(Qt::Vertical, "desk", {stage, 444, 1}, {below, 254, 1});
    panels.below = named(below, "below");
    panels.resultSide = named(side, "resultSide");
    lendRoom(below, details, 0.66);
    lendRoom(side, details, 0.68);
    return wrapped(side, "desk", {8, 8, 8, 8});
}

}  // namespace warplens
