#include "gui/window/presenter.h"

#include "gui/editor/code_view.h"
#include "gui/lessons/tutor.h"
#include "gui/state/stepper.h"
#include "gui/state/workbench.h"
#include "gui/theme/theme.h"
#include "gui/window/commands.h"

#include <QApplication>
#include <QKeyEvent>
#include <QMainWindow>
#include <QMenuBar>
#include <QSplitter>
#include <algorithm>

namespace warplens {
namespace {

/// The window is zoomed until it is this large in unzoomed pixels.
constexpr QSizeF slide(853, 480);

bool needsArrows(const QWidget* widget) {
    return widget != nullptr &&
           std::ranges::any_of(std::array{"QsciScintilla", "QLineEdit", "QPlainTextEdit",
                                          "QAbstractSpinBox", "QAbstractSlider", "QComboBox"},
                               [widget](const char* kind) { return widget->inherits(kind); });
}

}  // namespace

Presenter::Presenter(Workbench& bench, Tutor& guide, const Panels& parts, QMainWindow& owner)
    : QObject(&owner), workbench(bench), tutor(guide), panels(parts), window(owner) {
    QAction* present =
        addCommand(this, Menu::View, tr("&Present"), Qt::Key_F11, [this] { toggle(); }, 0);
    present->setCheckable(true);
    connect(this, &Presenter::presentingChanged, present, &QAction::setChecked);
    addSwitch(panels.controls, tr("&Controls"), Qt::Key_1);
    addSwitch(panels.findings, tr("&Findings"), Qt::Key_2);
    addSwitch(panels.details, tr("D&etails"), Qt::Key_3);

    connect(&workbench, &Workbench::viewWanted, this, [this](const QString& name) {
        if (panels.details->findChild<QWidget*>(name) != nullptr) {
            showPanel(panels.details, true);
        }
    });
    connect(&tutor, &Tutor::stepBegan, this, [this] {
        if (before) {
            showPanel(panels.findings, true);
            window.setFocus();
        }
    });
    connect(&workbench, &Workbench::changed, this, &Presenter::followSelection);
    connect(&workbench, &Workbench::documentSwitched, this, &Presenter::shareRoom,
            Qt::QueuedConnection);
    connect(&workbench, &Workbench::stepped, this, &Presenter::showTime);
    theme::onChange(this, [this] { QTimer::singleShot(0, this, &Presenter::shareRoom); });
}

void Presenter::setPresenting(bool wanted) {
    if (wanted == before.has_value()) {
        return;
    }
    if (const std::optional<Desk> desk = std::exchange(before, std::nullopt)) {
        leave(*desk);
    } else {
        enter();
    }
    showTime();
    emit presentingChanged(wanted);
}

bool Presenter::eventFilter(QObject* watched, QEvent* event) {
    if (watched == &window && event->type() == QEvent::Resize) {
        QTimer::singleShot(0, this, &Presenter::zoomToFit);
    }
    const auto* widget =
        event->type() == QEvent::KeyPress ? qobject_cast<QWidget*>(watched) : nullptr;
    return widget != nullptr && widget->window() == &window &&
           QApplication::activePopupWidget() == nullptr && takeKey(*static_cast<QKeyEvent*>(event));
}

void Presenter::enter() {
    Desk desk{theme::appearance().zoom, window.windowState()};
    for (QWidget* panel : switches.keys()) {
        if (!panel->isHidden()) {
            desk.shown << panel;
        }
    }
    for (const QSplitter* splitter : splitters()) {
        desk.sizes << splitter->sizes();
    }
    before = desk;
    panels.sourceSide->addWidget(panels.below);
    panels.below->setContentsMargins(6, 6, 6, 6);
    showPanel(panels.findings, true);
    window.menuBar()->hide();
    // Or large type could make the window larger than the screen.
    window.setMinimumSize(1, 1);
    window.setWindowState(desk.state | Qt::WindowFullScreen);
    window.setFocus();
    qApp->installEventFilter(this);
    QTimer::singleShot(0, this, &Presenter::zoomToFit);
}

void Presenter::leave(const Desk& desk) {
    qApp->removeEventFilter(this);
    theme::setAppearance({theme::appearance().dark, desk.zoom});
    panels.resultSide->addWidget(panels.below);
    panels.below->setContentsMargins({});
    for (QWidget* panel : switches.keys()) {
        showPanel(panel, desk.shown.contains(panel));
    }
    window.menuBar()->show();
    window.setWindowState(desk.state);
    for (qsizetype place = 0; place < desk.sizes.size(); ++place) {
        splitters().at(place)->setSizes(desk.sizes[place]);
    }
}

void Presenter::addSwitch(QWidget* panel, const QString& text, Qt::Key key) {
    QAction* command = addCommand(
        this, Menu::View, text, Qt::CTRL | key,
        [this, panel] { showPanel(panel, panel->isHidden()); }, 2);
    command->setCheckable(true);
    command->setChecked(true);
    switches[panel] = command;
}

void Presenter::showPanel(QWidget* panel, bool shown) {
    for (const auto& [other, command] : switches.asKeyValueRange()) {
        if (other == panel || before) {
            other->setVisible(shown && other == panel);
            command->setChecked(shown && other == panel);
        }
    }
    panels.below->setHidden(panels.findings->isHidden() && panels.details->isHidden());
    shareRoom();
}

void Presenter::followSelection() {
    const Focus& focus = workbench.focus();
    const bool clicked = focus.click != 0 && std::exchange(lastClick, focus.click) != focus.click;
    const RunResult& result = workbench.result();
    if (std::exchange(hidden, workbench.hidden()) != workbench.hidden()) {
        shareRoom();
    }
    if (!before || !panels.controls->isHidden()) {
        return;
    }
    if (result.report != result.lastRun || (clicked && focus.finding)) {
        showPanel(panels.findings, true);
    } else if (clicked && workbench.hidden() != Hidden::Results) {
        const bool onCell = focus.threads.size() + focus.elements.size() == 1;
        showPanel(onCell ? panels.details : panels.findings, true);
    }
}

void Presenter::showTime() {
    auto* bar = window.findChild<QWidget*>("timeBar");
    bar->setHidden(before && !workbench.stepper().target() && !workbench.stepper().isPlaying());
    bar->findChild<QWidget*>("speed")->setHidden(before.has_value());
}

void Presenter::zoomToFit() {
    if (before) {
        const double fitting =
            std::min(window.width() / slide.width(), window.height() / slide.height());
        theme::setAppearance(
            {theme::appearance().dark, std::max(1.0, qRound(fitting * 20) / 20.0)});
        shareRoom();
    }
}

void Presenter::shareRoom() {
    if (!before) {
        return;
    }
    const int width = panels.columns->width();
    const int left = std::min(width * 51 / 100, theme::px(432));
    panels.columns->setSizes({left, width - left});
    const int height = panels.sourceSide->height();
    const int text = panels.editor->textHeight(0) * panels.editor->lines() + theme::px(10);
    const int besideDetails =
        panels.details->findChild<QWidget*>("hardware")->isVisible() ? 36 : 50;
    const int besideFindings = workbench.hidden() == Hidden::Nothing ? 62 : 84;
    const int source =
        std::clamp(text, height / 4,
                   height * (panels.findings->isHidden() ? besideDetails : besideFindings) / 100);
    panels.sourceSide->setSizes({source, height - source, height - source});
}

bool Presenter::takeKey(const QKeyEvent& key) {
    const bool editing = needsArrows(window.focusWidget());
    const auto is = [&](Qt::Key always, Qt::Key arrow, Qt::Key otherArrow) {
        return key.key() == always || (!editing && (key.key() == arrow || key.key() == otherArrow));
    };
    if ((key.modifiers() & ~Qt::KeypadModifier) != 0) {
        return false;
    }
    if (is(Qt::Key_PageDown, Qt::Key_Right, Qt::Key_Down)) {
        tutor.forward();
    } else if (is(Qt::Key_PageUp, Qt::Key_Left, Qt::Key_Up)) {
        tutor.back();
    } else if (key.key() != Qt::Key_Escape) {
        return false;
    } else if (editing) {
        window.setFocus();
    } else {
        setPresenting(false);
    }
    return true;
}

QList<QSplitter*> Presenter::splitters() const {
    return {panels.columns, panels.sourceSide, panels.resultSide, panels.below};
}

}  // namespace warplens
