#include "gui/time/time_bar.h"

#include "gui/state/stepper.h"
#include "gui/state/workbench.h"
#include "gui/theme/widgets.h"
#include "gui/theme/words.h"
#include "gui/time/glyph_button.h"
#include "gui/time/scrubber.h"
#include "gui/window/commands.h"

#include <QComboBox>
#include <bit>

namespace warplens {

using Glyph = GlyphButton::Glyph;

TimeBar::TimeBar(Workbench& bench)
    : workbench(bench), play(new GlyphButton(Glyph::Play, "play")),
      strides(named(new QComboBox, "stride")), speeds(named(new QComboBox, "speed")),
      told(named(makeLabel({}, "hint"), "stepCaption")) {
    setObjectName("timeBar");
    Stepper* stepper = &workbench.stepper();
    QHBoxLayout* row = makeRow({}, 3);
    const auto add = [&](GlyphButton* button, const QString& text, const QKeySequence& keys,
                         const std::function<void()>& run) {
        button->setAccessibleName(text);
        button->setToolTip(tr("%1 (%2)").arg(text, keys.toString(QKeySequence::NativeText)));
        button->setAutoRepeat(button->objectName().startsWith("step"));
        connect(button, &QPushButton::clicked, this, run);
        addAction(addCommand(this, Menu::Run, text, keys, run));
        row->addWidget(button);
    };
    add(new GlyphButton(Glyph::Start, "toStart"), tr("Before the first step"),
        Qt::SHIFT | Qt::Key_F7, [stepper] {
            stepper->pause();
            stepper->goTo(0);
        });
    add(new GlyphButton(Glyph::Back, "stepBack"), tr("Step back"), Qt::Key_F7,
        [this] { stride(true); });
    add(play, tr("Play or pause"), Qt::Key_F9, [this] { togglePlaying(); });
    add(new GlyphButton(Glyph::Forward, "stepForward"), tr("Step forward"), Qt::Key_F8,
        [this] { stride(false); });
    add(new GlyphButton(Glyph::End, "toEnd"), tr("The whole launch"), Qt::SHIFT | Qt::Key_F8,
        [stepper] { stepper->leave(); });

    // In the order of the enumeration.
    strides->addItems(
        {tr("by line"), tr("by warp"), tr("by barrier"), tr("by block"), tr("by thread")});
    strides->setAccessibleName(tr("How far a step goes"));
    strides->setToolTip(
        tr("How far a step goes. “By thread” goes to the selected thread's next line."));
    for (const int perSecond : {1, 2, 5, 15, 60}) {
        speeds->addItem(tr("%1/s").arg(perSecond), perSecond);
    }
    speeds->setCurrentIndex(1);
    speeds->setAccessibleName(tr("Steps a second"));
    speeds->setToolTip(speeds->accessibleName());
    row->addSpacing(3);
    for (QComboBox* box : {strides, speeds}) {
        connect(box, &QComboBox::currentIndexChanged, this, [this, stepper] {
            stepper->setPace(chosenStride(), speeds->currentData().toInt());
        });
        row->addWidget(box);
    }

    told->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    told->setIndent(7);
    QVBoxLayout* column = makeColumn(nullptr, {3, 0, 0, 0}, 0);
    column->addWidget(new Scrubber(workbench));
    column->addWidget(told);
    row->addLayout(column, 1);
    row->setContentsMargins(6, 2, 4, 1);
    setLayout(row);
    connect(&workbench, &Workbench::changed, this, &TimeBar::refresh);
    connect(&workbench, &Workbench::stepped, this, &TimeBar::refresh);
}

Stride TimeBar::chosenStride() const {
    return static_cast<Stride>(strides->currentIndex());
}

void TimeBar::stride(bool backward) {
    workbench.stepper().pause();
    workbench.stepper().go(chosenStride(), backward);
}

void TimeBar::togglePlaying() {
    Stepper& stepper = workbench.stepper();
    stepper.isPlaying() ? stepper.pause() : stepper.play();
}

void TimeBar::refresh() {
    const Stepper& stepper = workbench.stepper();
    const bool canStep = stepper.obstacle().isEmpty();
    setEnabled(canStep);
    for (QAction* command : actions()) {
        command->setEnabled(canStep);
    }
    play->setGlyph(stepper.isPlaying() ? Glyph::Pause : Glyph::Play);
    told->setText(canStep ? caption() : stepper.obstacle());
}

QString TimeBar::caption() const {
    const Stepper& stepper = workbench.stepper();
    const Steps* steps = stepper.steps();
    const std::optional<uint64_t> position = stepper.position();
    if (!stepper.complaint().isEmpty()) {
        return stepper.complaint();
    }
    if (steps == nullptr) {
        return stepper.isWaiting() ? tr("Counting the steps…") : tr("The whole launch");
    }
    const QString count = Words::counted(steps->count, tr("step"), tr("steps"));
    if (const Step* step = stepper.step(); step != nullptr && position) {
        return tr("%1 of %2 · %3")
            .arg(Words::number(*position), Words::number(steps->count), describe(*step));
    }
    return position ? tr("Before the first of %1").arg(count)
                    : tr("The whole launch: %1").arg(count);
}

QString TimeBar::describe(const Step& step) const {
    const Shape& shape = workbench.scene()->shape();
    if (ends(step, StepEnd::Elsewhere)) {
        return tr("Blocks that are not drawn run.");
    }
    const QString block = Words::block(shape.grid, step.block());
    if (ends(step, StepEnd::Barrier)) {
        return workbench.stepper().waitingThreads().size() > 1
                   ? tr("The threads of %1 wait at different barriers.").arg(block)
                   : tr("The barrier opens for %1.").arg(block);
    }
    const uint32_t first = step.warp() * lanesPerWarp;
    const auto lanes = static_cast<uint64_t>(std::popcount(step.lanes()));
    const uint64_t threads = std::min<uint64_t>(shape.block.count() - first, lanesPerWarp);
    QString who =
        shape.block.count() > lanesPerWarp ? tr("%1 of %2").arg(Words::warp(first), block) : block;
    QString part =
        lanes < threads ? tr(", with %1 of %2 lanes").arg(lanes).arg(threads) : QString();
    if (lanes == 1) {
        who = Words::thread(shape, {step.block(), first + std::countr_zero(step.lanes())});
        part.clear();
    }
    QString sentence = tr("%1 runs line %2%3.");
    if (step.line() == 0) {
        return Words::capitalised(tr("%1 runs a library's code%2.").arg(who, part));
    }
    if ((step.waiting() & step.lanes()) != 0) {
        sentence = tr("%1 waits on line %2%3.");
    }
    return Words::capitalised(sentence.arg(who, QString::number(step.line()), part));
}

}  // namespace warplens
