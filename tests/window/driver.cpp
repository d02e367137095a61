#include "tests/window/driver.h"

#include "gui/findings/finding_card.h"
#include "gui/lessons/exercise_row.h"
#include "gui/lessons/tutor.h"
#include "gui/theme/theme.h"

#include <QAbstractItemView>
#include <QApplication>
#include <QCheckBox>
#include <QClipboard>
#include <QComboBox>
#include <QDir>
#include <QLabel>
#include <QMenu>
#include <QMenuBar>
#include <QPushButton>
#include <QSpinBox>
#include <QTabBar>

namespace warplens {
namespace {

void require(bool condition, const QString& what) {
    if (!condition) {
        throw std::runtime_error(what.toStdString());
    }
}

}  // namespace

Driver::Driver(const QString& file, Start start)
    : window(WARPLENS_ENGINE, file.isEmpty() ? file : sourcePath(file)) {
    theme::setAppearance({});
    window.show();
    require(QTest::qWaitForWindowActive(&window), "the window did not open");
    if (start == Start::Settled) {
        settle();
    }
}

QString Driver::sourcePath(const QString& file) {
    return QDir(WARPLENS_SOURCES).filePath(file);
}

void Driver::waitUntil(const std::function<bool()>& condition) {
    // Only a guard against hanging: no test depends on how long anything takes.
    require(QTest::qWaitFor(condition, 120'000), "the awaited state never came");
}

void Driver::settle() {
    QTest::qWait(1);
    waitUntil([this] { return workbench().isSettled() && window.tutor().isSettled(); });
    QTest::qWait(1);
}

bool Driver::shows(const QString& name) {
    return std::ranges::any_of(window.findChildren<QWidget*>(name), &QWidget::isVisible);
}

QString Driver::text(const QString& label) {
    return find<QLabel>(label).text();
}

int Driver::number(const QString& name) {
    return field(name).property("value").toInt();
}

void Driver::click(const QString& name) {
    click(find(name));
}

void Driver::click(QWidget& widget, QPoint point) {
    QTest::mouseClick(&widget, Qt::LeftButton, {}, point);
    settle();
}

void Driver::clickCell(CellId cell) {
    const QRect rect = map().reveal(cell);
    require(rect.isValid(), "the map lacks the cell");
    click(*map().viewport(), rect.center());
}

void Driver::clickCheckBox(const QString& textPart) {
    const auto boxes = window.findChildren<QCheckBox*>();
    const auto box = std::ranges::find_if(
        boxes, [&](const QCheckBox* candidate) { return candidate->text().contains(textPart); });
    require(box != boxes.end(), "no checkbox says " + textPart);
    click(**box, {6, (*box)->height() / 2});
}

void Driver::clickTab(int place) {
    auto& tabs = find<QTabBar>();
    click(tabs, tabs.tabRect(place).center());
}

void Driver::press(QWidget& widget, Qt::Key key, Qt::KeyboardModifiers modifiers) {
    widget.setFocus();
    QTest::keyClick(&widget, key, modifiers);
    settle();
}

void Driver::enter(const QString& name, const QString& value) {
    QWidget& target = field(name);
    target.setFocus();
    QTest::keyClick(&target, Qt::Key_A, Qt::ControlModifier);
    QTest::keyClicks(&target, value);
    press(target, Qt::Key_Return);
}

void Driver::choose(const QString& comboBox, const QString& textPart) {
    auto& box = find<QComboBox>(comboBox);
    const int row = box.findText(textPart, Qt::MatchContains);
    require(row >= 0, comboBox + " does not offer " + textPart);
    QTest::mouseClick(&box, Qt::LeftButton, {}, {box.width() - 8, box.height() / 2});
    waitUntil([&] { return box.view()->isVisible(); });
    QTest::keyClick(box.view(), Qt::Key_Home);
    for (int step = 0; step < row; ++step) {
        QTest::keyClick(box.view(), Qt::Key_Down);
    }
    QTest::keyClick(box.view(), Qt::Key_Return);
    settle();
}

void Driver::chooseInMenu(const QString& button, const QString& textPart) {
    QMenuBar& bar = *window.menuBar();
    auto* inBar = bar.findChild<QMenu*>(button);
    QMenu* menu = inBar != nullptr ? inBar : find<QPushButton>(button).menu();
    bool offered = false;
    // The click that opens a menu returns only once the menu has closed.
    QTimer::singleShot(0, menu, [&] {
        for (QAction* action : menu->actions()) {
            if (!offered && action->iconText().contains(textPart)) {
                offered = true;
                QTest::mouseClick(menu, Qt::LeftButton, {}, menu->actionGeometry(action).center());
            }
        }
        menu->close();
    });
    if (inBar != nullptr) {
        click(bar, bar.actionGeometry(menu->menuAction()).center());
    } else {
        click(button);
    }
    require(offered, button + " does not offer " + textPart);
}

void Driver::openLesson(const QString& titlePart, size_t step) {
    const Course& course = window.tutor().course();
    const auto lesson = std::ranges::find_if(
        course, [&](const auto& own) { return own->title.contains(titlePart); });
    require(lesson != course.end(), "no lesson is about " + titlePart);
    window.tutor().start(*lesson, step);
    settle();
}

QString Driver::checkRepair() {
    click("check");
    waitUntil([this] { return !find<ExerciseRow>().isChecking(); });
    return text("feedback");
}

void Driver::typeAt(int line, int column, const QString& keys) {
    editor().setCursorPosition(line - 1, column - 1);
    QTest::keyClicks(&editor(), keys);
    settle();
}

void Driver::pasteOverAll(const QString& source) {
    QApplication::clipboard()->setText(source);
    press(editor(), Qt::Key_A, Qt::ControlModifier);
    press(editor(), Qt::Key_V, Qt::ControlModifier);
}

const Scene& Driver::scene() {
    require(map().shownScene() != nullptr, "nothing is drawn");
    return *map().shownScene();
}

QStringList Driver::findingKinds() {
    QStringList kinds;
    for (const FindingCard* card : window.findChildren<FindingCard*>()) {
        if (card->isVisible()) {
            kinds << card->objectName();
        }
    }
    return kinds;
}

CellId Driver::element(const std::string& array, int64_t index) {
    const auto& arrays = scene().picture().arrays;
    const auto found = std::ranges::find(arrays, array, &ArrayPicture::name);
    require(found != arrays.end(), "no array is named " + QString::fromStdString(array));
    return {static_cast<uint32_t>(found - arrays.begin()), index};
}

QString Driver::value(const std::string& array, int64_t index) {
    return cellText(scene(), element(array, index), 20);
}

Look Driver::look(CellId cell) {
    require(map().mapLayout().find(cell) != nullptr, "the map lacks the cell");
    return cellStyle(scene(), cell).look;
}

QWidget& Driver::field(const QString& name) {
    QWidget& named = find(name);
    auto* box = named.findChild<QSpinBox*>();
    return box != nullptr ? *box : named;
}

}  // namespace warplens
