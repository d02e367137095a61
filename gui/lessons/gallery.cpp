#include "gui/lessons/gallery.h"

#include "gui/lessons/course.h"
#include "gui/lessons/lesson_card.h"
#include "gui/lessons/thumbnails.h"
#include "gui/lessons/tutor.h"
#include "gui/theme/widgets.h"
#include "gui/theme/words.h"

#include <QComboBox>
#include <QKeyEvent>
#include <QLineEdit>
#include <QListWidget>
#include <QScrollBar>
#include <algorithm>

namespace warplens {
namespace {

QString allText(const Lesson& lesson) {
    QStringList parts{lesson.title, lesson.topic, lesson.summary};
    for (const LessonVersion& version : lesson.versions) {
        parts << QString::fromStdString(version.source + ' ' + version.finding);
    }
    for (const LessonStep& step : lesson.steps) {
        parts << step.text;
    }
    return parts.join(' ');
}

}  // namespace

Gallery::Gallery(Tutor& guide, const QString& enginePath, QWidget* window)
    : QDialog(window), tutor(guide), thumbnails(new Thumbnails(enginePath, this)),
      cards(new LessonCard(listed, *thumbnails, this)), search(named(new QLineEdit, "search")),
      topics(makeChoice("topic")), builtIn(makeButton(tr("Built-in lessons"), "builtInLessons")),
      list(named(new QListWidget, "lessonList")),
      count(named(makeLabel({}, "hint"), "lessonCount")) {
    setWindowTitle(tr("Lessons"));
    search->setAccessibleName(tr("Search the lessons"));
    search->setPlaceholderText(tr("Search titles, text and code"));
    search->setClearButtonEnabled(true);
    topics->setAccessibleName(tr("Topic"));
    fixWidth(search, 260);
    fixWidth(topics, 160);
    list->setAccessibleName(tr("Lessons"));
    list->setViewMode(QListView::IconMode);
    list->setMovement(QListView::Static);
    list->setResizeMode(QListView::Adjust);
    list->setVerticalScrollMode(QListView::ScrollPerPixel);
    list->setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOn);
    list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    list->verticalScrollBar()->setSingleStep(32);
    list->setMouseTracking(true);
    list->setItemDelegate(cards);
    QPushButton* open = makeButton(tr("Open a course…"), "openCourse");
    for (QPushButton* button : {open, builtIn}) {
        button->setAutoDefault(false);
    }
    auto* bar = withRole(new QFrame, "bar");
    bar->setLayout(makeRow({search, topics, count, nullptr, builtIn, open}));
    bar->layout()->setContentsMargins(10, 8, 10, 8);
    QVBoxLayout* column = makeColumn(this, {}, 0);
    column->addWidget(bar);
    column->addWidget(list);

    search->installEventFilter(this);
    list->viewport()->installEventFilter(this);
    connect(search, &QLineEdit::textChanged, this, &Gallery::filter);
    connect(search, &QLineEdit::returnPressed, this, [this] { choose(list->currentRow()); });
    connect(topics, &QComboBox::activated, this, &Gallery::filter);
    for (const auto chosen : {&QListView::clicked, &QListView::activated}) {
        connect(list, chosen, this, [this](const QModelIndex& index) { choose(index.row()); });
    }
    connect(open, &QPushButton::clicked, this, &Gallery::courseWanted);
    connect(builtIn, &QPushButton::clicked, this, [this] { tutor.setCourse(builtInCourse()); });
    connect(thumbnails, &Thumbnails::made, this, [this] { list->viewport()->update(); });
    connect(&tutor, &Tutor::courseChanged, this, &Gallery::listCourse);
    listCourse();
}

void Gallery::browse() {
    resize(parentWidget()->size() * 0.9);
    search->clear();
    topics->setCurrentIndex(0);
    filter();
    open();
    search->setFocus();
    if (const auto own = std::ranges::find(listed, tutor.lesson()); own != listed.end()) {
        list->setCurrentRow(static_cast<int>(own - listed.begin()));
    }
}

bool Gallery::eventFilter(QObject* watched, QEvent* event) {
    if (watched == list->viewport() && event->type() == QEvent::Resize) {
        // The list wraps a row that fills its width to the last pixel.
        cards->fitTo(list->viewport()->width() - 2);
    } else if (watched == search && event->type() == QEvent::KeyPress &&
               static_cast<QKeyEvent*>(event)->key() == Qt::Key_Down) {
        list->setFocus();
        return true;
    }
    return QDialog::eventFilter(watched, event);
}

void Gallery::hideEvent(QHideEvent* event) {
    thumbnails->dropWishes();
    QDialog::hideEvent(event);
}

void Gallery::listCourse() {
    list->clear();
    listed = tutor.course();
    QStringList names{tr("All topics")};
    for (const auto& lesson : listed) {
        auto* item = new QListWidgetItem(lesson->title, list);
        item->setData(Qt::AccessibleDescriptionRole, lesson->summary);
        if (!lesson->topic.isEmpty() && !names.contains(lesson->topic)) {
            names << lesson->topic;
        }
    }
    listItems(topics, names);
    topics->setCurrentIndex(0);
    builtIn->setHidden(listed.front()->isBuiltIn());
    filter();
}

void Gallery::filter() {
    const QStringList words = search->text().split(' ', Qt::SkipEmptyParts);
    const auto hasAll = [&](const QString& text) {
        return std::ranges::all_of(
            words, [&](const QString& word) { return text.contains(word, Qt::CaseInsensitive); });
    };
    std::vector<int> rows;
    for (int row = 0; row < list->count(); ++row) {
        const Lesson& lesson = *listed[row];
        const bool fits = (topics->currentIndex() == 0 || lesson.topic == topics->currentText()) &&
                          hasAll(allText(lesson));
        list->setRowHidden(row, !fits);
        if (fits) {
            rows.push_back(row);
        }
    }
    const auto best =
        std::ranges::max_element(rows, {}, [&](int row) { return hasAll(listed[row]->title); });
    list->setCurrentRow(best != rows.end() ? *best : -1);
    count->setText(rows.empty() ? tr("No lesson has all these words.")
                                : Words::counted(rows.size(), tr("lesson"), tr("lessons")));
    thumbnails->dropWishes();
    list->viewport()->update();
}

void Gallery::choose(int row) {
    if (row >= 0 && isVisible()) {
        accept();
        tutor.start(listed[row]);
    }
}

}  // namespace warplens
