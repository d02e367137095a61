#include "gui/lessons/lesson_commands.h"

#include "gui/lessons/gallery.h"
#include "gui/lessons/lesson_author.h"
#include "gui/lessons/tutor.h"
#include "gui/state/workbench.h"
#include "gui/window/commands.h"

#include <QFileDialog>

namespace warplens {

LessonCommands::LessonCommands(Workbench& bench, Tutor& guide, QString engine, QWidget* owner)
    : QObject(owner), tutor(guide), enginePath(std::move(engine)), window(owner) {
    const auto add = [this](int group, const QString& text, const QKeySequence& key,
                            const std::function<void()>& run) {
        return addCommand(this, Menu::Lesson, text, key, run, group);
    };
    auto* author = new LessonAuthor(bench, guide, owner);
    add(0, tr("&Lessons…"), Qt::CTRL | Qt::Key_L, [this] { showGallery(); });
    add(0, tr("Open a &course…"), {}, [this] { chooseCourse(); });
    const QList<QAction*> inLessons{
        add(1, tr("&Next step"), Qt::ALT | Qt::Key_Right, [this] { tutor.forward(); }),
        add(1, tr("&Previous step"), Qt::ALT | Qt::Key_Left, [this] { tutor.back(); }),
        add(1, tr("Other &version"), Qt::Key_F3,
            [&bench] {
                const Document& document = bench.document();
                bench.showVersion((document.version + 1) % document.lesson->versions.size());
            }),
        add(1, tr("&Restore the lesson"), Qt::Key_F4, [this] { tutor.restore(); })};
    add(2, tr("&Hide or reveal the results"), Qt::Key_F2, [this] { tutor.hideOrReveal(); });
    add(3, tr("&Save as lesson…"), {}, [author] { author->saveAsLesson(); });
    add(3, tr("&Add this view as a step…"), Qt::CTRL | Qt::Key_K, [author] { author->addStep(); });
    connect(&bench, &Workbench::changed, this, [&bench, inLessons] {
        for (QAction* command : inLessons) {
            command->setEnabled(bench.document().lesson != nullptr);
        }
    });
}

void LessonCommands::showGallery() {
    if (gallery == nullptr) {
        gallery = new Gallery(tutor, enginePath, window);
        connect(gallery, &Gallery::courseWanted, this, &LessonCommands::chooseCourse);
    }
    gallery->browse();
}

void LessonCommands::chooseCourse() {
    QWidget* front = gallery != nullptr && gallery->isVisible() ? gallery : window;
    const QString folder = QFileDialog::getExistingDirectory(front, tr("Open a course"));
    if (!folder.isEmpty()) {
        emit openWanted(folder);
    }
}

}  // namespace warplens
